"""The tastes of the random players."""

from simulator.engine.moves import kind_of
from simulator.games.my_village.rules.moves import Kind, number_of
from tests.simulator.games.tastes import player_with, varied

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
    tastes, long_shots = varied(rng, Kind, PLAIN_TASTES | rng.choice(PROJECTS)), rng.choice([1, 3])
    return player_with(rng, tastes, lambda move: long_shots if _is_long_shot(move) else 1)


def _is_long_shot(move):
    return kind_of(move) == Kind.WHITE_BANNERS and number_of(move) in (2, 12)
