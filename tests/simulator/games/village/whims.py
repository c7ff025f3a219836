"""Random players with strong tastes, who get to corners of the game that even ones never see."""

from collections import Counter

from simulator.core.moves import kind_of, subject_of
from simulator.games.village import names
from simulator.games.village.moves import Kind

PLAIN_TASTES = {Kind.PASS: 0.1, Kind.RECALL: 0.3, Kind.WELL: 0.3}
WAGONS = {(kind, names.WAGON): 30 for kind in (Kind.BUY, Kind.PRODUCE, Kind.GOOD)}


def _spaces(**tastes):
    return {
        (kind, names.SPACES.index(space)): taste
        for space, taste in tastes.items()
        for kind in (Kind.TAKE, Kind.CHOOSE)
    }


PROJECTS = (
    {},
    {**_spaces(travel=10, crafts=10), **WAGONS, Kind.BUY: 10, Kind.WELL: 3},
    {**_spaces(council=50), Kind.COUNCIL: 10, Kind.WELL: 3, (Kind.PRIVILEGE, 3): 5},
    {**_spaces(church=5, harvest=10, family=3), Kind.PICK: 3},
    {**_spaces(crafts=10, harvest=3, market=5), Kind.PRODUCE: 10, Kind.BUY: 10, Kind.WELL: 1},
)


def new_player(rng):
    """A function that picks a move: first a kind of move by taste, then one of that kind."""
    project = PLAIN_TASTES | rng.choice(PROJECTS)
    tastes = {kind: project.get(kind, 1) * rng.lognormvariate(0, 0.7) for kind in Kind}

    def choose(moves):
        kinds = [kind_of(move) for move in moves]
        counts = Counter(kinds)
        weights = [
            tastes[kind] / counts[kind] * project.get((kind, subject_of(move)), 1)
            for move, kind in zip(moves, kinds, strict=True)
        ]
        return rng.choices(moves, weights)[0]

    return choose
