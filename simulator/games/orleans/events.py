"""The columns that `extract` writes: each decision, and what its maker had just before it."""

import numpy as np

from simulator.core.board_game import NONE
from simulator.core.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans import names
from simulator.games.orleans.crowds import headcount
from simulator.games.orleans.moves import ITEMS, Kind
from simulator.games.orleans.state import Phase

FOLLOWERS, GOODS = (*names.FOLLOWERS, NONE), (*names.GOODS, NONE)
WITHOUT_A_PLACE = (Kind.PASS, Kind.DRAW, Kind.FILL, Kind.SACRISTY, Kind.FOOD, Kind.FORFEIT)


def event_columns(games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    players, listed = games["seats"][np.arange(len(games)), games["seat"]], moves.tolist()
    return {
        "event": np.array([kind.name.lower() for kind in Kind], object)[moves & 255],
        "place": np.array(list(map(_place, listed, games["turn"]["place"].tolist())), object),
        "what": np.array(list(map(_what, listed, games["phase"].tolist())), object),
        "hour_glass": np.array([*names.EVENTS, NONE], object)[games["event"]],
        **{name: players[name] for name in ("coins", "development", "citizens")},
        "stations": np.bitwise_count(players["stations"]).astype(np.int32),
        "tiles": np.bitwise_count(players["places"] & names.TILE_PLACES).astype(np.int32),
        "technologies": np.bitwise_count(players["mechanised"]).astype(np.int32),
        **{
            name: np.array(list(map(headcount, players[field].tolist())), np.int32)
            for name, field in (("in_bag", "bag"), ("on_market", "market"))
        },
        **{name: players["goods"][:, good] for good, name in enumerate(names.GOODS)},
        **{names.AREAS[trade]: players["tracks"][:, trade] for trade in range(names.TRADE_COUNT)},
    }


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
