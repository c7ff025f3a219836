"""The tastes of the random players."""

from simulator.engine.moves import kind_of, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind
from tests.simulator.games.tastes import player_with, varied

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
    project = PLAIN_TASTES | rng.choice(PROJECTS)
    tastes = varied(rng, Kind, project)
    return player_with(rng, tastes, lambda move: project.get((kind_of(move), subject_of(move)), 1))
