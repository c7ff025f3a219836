"""The tastes of the random players."""

from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.moves import A_STATION, A_TECHNOLOGY, Kind
from tests.simulator.games.tastes import player_with, varied

PLAIN_TASTES = {Kind.PASS: 0.08, Kind.PREPARE: 0.03, Kind.RECALL: 0.06}
PROJECTS = (  # the places that a player is fond of, besides the tiles
    (),
    ("village",),
    ("village", "monastery", "university"),
    ("castle", "ship", "wagon", "guildhall"),
    ("castle", "ship", "wagon", "village"),
    ("farm_house", "town_hall", "village"),
    ("university", "scriptorium", "monastery", "town_hall"),
)


def new_player(rng):
    """Draws much, and fills its favourite places. Planning cannot go back to an earlier place."""
    favourites = set(map(names.PLACES.index, (*rng.choice(PROJECTS), *names.TILES)))
    trades = [rng.lognormvariate(0, 1.5) for _ in names.TRADES]
    trades[names.TRADER] *= 3
    tastes = PLAIN_TASTES | {Kind.TECHNOLOGY: rng.choice([1, 1, 0.005])}

    def liking(move):
        kind, subject, detail = kind_of(move), subject_of(move), detail_of(move)
        if kind == Kind.DRAW:
            return 8**subject
        if kind == Kind.RECRUIT:
            return trades[detail]
        if kind == Kind.FORFEIT:
            return {A_STATION: 0.2, A_TECHNOLOGY: 5}.get(subject, 1)
        if kind in (Kind.ACTIVATE, Kind.PREPARE):
            return 30 if subject in favourites else 0.3 if subject == names.TOWN_HALL else 1
        return 1

    return player_with(rng, varied(rng, Kind, tastes), liking)
