"""Random players with strong tastes, who get to corners of the game that even ones never see."""

from collections import Counter

from simulator.core.moves import kind_of
from simulator.games.my_village.moves import Kind, number_of

PLAIN_TASTES = {Kind.END: 0.05, Kind.DECLINE: 0.3, Kind.FORFEIT_HAND: 0.2, Kind.PAY_FIELD_PLOW: 5}
PROJECTS = (
    {},
    {Kind.TRAVEL: 300, Kind.CRAFT: 5, Kind.CHURCH: 20},
    {Kind.MONK: 100, Kind.CHURCH: 100},
    {Kind.STEWARD: 3, Kind.CRAFT: 30, Kind.WHITE_BANNERS: 10},
    {Kind.FIELD: 20, Kind.COUNCIL: 50, Kind.CRAFT: 10, Kind.WHITE_BANNERS: 20, Kind.PLOW: 5},
    {Kind.MEETING_PLACE: 100, Kind.STEWARD: 3, Kind.CRAFT: 10, Kind.WHITE_BANNERS: 10},
)


def new_player(rng):
    """A function that picks a move: first a kind of move by taste, then one of that kind."""
    tastes = PLAIN_TASTES | rng.choice(PROJECTS)
    tastes = {kind: tastes.get(kind, 1) * rng.lognormvariate(0, 0.7) for kind in Kind}
    long_shots = rng.choice([1, 3])

    def choose(moves):
        kinds = [kind_of(move) for move in moves]
        counts = Counter(kinds)
        weights = [
            tastes[kind] / counts[kind] * (long_shots if _is_long_shot(move) else 1)
            for move, kind in zip(moves, kinds, strict=True)
        ]
        return rng.choices(moves, weights)[0]

    return choose


def _is_long_shot(move):
    return kind_of(move) == Kind.WHITE_BANNERS and number_of(move) in (2, 12)
