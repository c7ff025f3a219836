"""The columns that `extract` writes: each decision, and what its maker had just before it."""

import numpy as np

from simulator.core.board_game import NONE
from simulator.core.columns import kind_names, named, of_decider, sizes, texts
from simulator.core.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans import names
from simulator.games.orleans.crowds import headcount
from simulator.games.orleans.moves import ITEMS, Kind
from simulator.games.orleans.state import Phase

FOLLOWERS, GOODS = (*names.FOLLOWERS, NONE), (*names.GOODS, NONE)
WITHOUT_A_PLACE = (Kind.PASS, Kind.DRAW, Kind.FILL, Kind.SACRISTY, Kind.FOOD, Kind.FORFEIT)


def event_columns(games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    players = of_decider(games, games["seats"])
    return {
        "event": kind_names(moves, Kind),
        "place": texts(_place, moves, games["turn"]["place"]),
        "what": texts(_what, moves, games["phase"]),
        "hour_glass": named(games["event"], (*names.EVENTS, NONE)),
        **{name: players[name] for name in ("coins", "development", "citizens")},
        "stations": sizes(players["stations"]),
        "tiles": sizes(players["places"] & names.TILE_PLACES),
        "technologies": sizes(players["mechanised"]),
        "in_bag": _headcounts(players["bag"]),
        "on_market": _headcounts(players["market"]),
        **{name: players["goods"][:, good] for good, name in enumerate(names.GOODS)},
        **{names.AREAS[trade]: players["tracks"][:, trade] for trade in range(names.TRADE_COUNT)},
    }


def _headcounts(crowds: np.ndarray) -> np.ndarray:
    return np.array(list(map(headcount, crowds.tolist())), np.int32)


def _place(move: int, being_filled: int) -> str:
    if kind_of(move) == Kind.FILL:
        return names.PLACES[being_filled]
    return NONE if kind_of(move) in WITHOUT_A_PLACE else names.PLACES[subject_of(move)]


def _what(move: int, phase: int) -> str:
    match kind_of(move):
        case Kind.PASS:
            return Phase(phase).name.lower()
        case Kind.DRAW:
            return str(subject_of(move))
        case Kind.STUDY:
            return str(detail_of(move))
        case Kind.FILL:
            return FOLLOWERS[subject_of(move)]
        case Kind.RECRUIT | Kind.DONATE:
            return FOLLOWERS[detail_of(move)]
        case Kind.BATHE:
            return FOLLOWERS[extra_of(move)]
        case Kind.TRAVEL:
            return GOODS[extra_of(move)]
        case Kind.FOOD:
            return GOODS[subject_of(move)]
        case Kind.FORFEIT:
            return ITEMS[subject_of(move)]
    return NONE
