"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from functools import cache
from pathlib import Path

import numpy as np

from simulator.declaration.board_game import NONE, Cards
from simulator.declaration.columns import (
    at_once,
    flags,
    kind_names,
    named,
    of_decider,
    sizes,
    texts,
)
from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.files.reading import read_toml
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import headcount
from simulator.games.orleans.rules.moves import (
    A_GOOD,
    A_TILE,
    IN_HAND,
    ITEMS,
    Kind,
    deed_of,
    reward_of,
)
from simulator.games.orleans.rules.position import Phase

FOLLOWERS, GOODS = (*names.FOLLOWERS, NONE), (*names.GOODS, NONE)
WITHOUT_A_PLACE = (Kind.PASS, Kind.DRAW, Kind.SACRISTY, Kind.FOOD, Kind.KEEP)
ON_A_SPACE = (Kind.RECALL, Kind.BATHE, Kind.TECHNOLOGY)


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    players = of_decider(games, games["seats"])
    crowds = {"followers": "followers", "in_bag": "bag", "on_market": "market"}
    return {
        "event": kind_names(moves, Kind),
        "place": texts(_place, moves, games["turn"]["place"]),
        "what": texts(_what, moves, games["phase"], _held(players, moves)),
        "where": texts(_where, moves),
        "number": np.array(list(map(_number, moves.tolist())), np.int32),
        "hour_glass": named(games["event"], (*names.EVENTS, NONE)),
        **{name: players[name] for name in ("coins", "development", "citizens")},
        "stations": sizes(players["stations"]),
        "technologies": sizes(players["mechanised"]),
        **{column: _headcounts(players[field]) for column, field in crowds.items()},
        **{name: players["goods"][:, good] for good, name in enumerate(names.GOODS)},
        **{names.AREAS[trade]: players["tracks"][:, trade] for trade in range(names.TRADE_COUNT)},
        "tiles": sizes(players["places"] & names.TILE_PLACES),
        **flags(players["places"] >> names.FIRST_TILE, [f"has_{tile}" for tile in names.TILES]),
    }


def _headcounts(crowds: np.ndarray) -> np.ndarray:
    return np.array(list(map(headcount, crowds.tolist())), np.int32)


def _held(players: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """What is on the space that each move names. It means something only for a recall."""
    recalls = np.where(at_once(kind_of, moves) == Kind.RECALL, moves, 0)
    spaces = np.arange(len(moves)), at_once(subject_of, recalls), at_once(detail_of, recalls)
    return np.asarray(players["sites"]["holds"][spaces])


def _place(move: int, being_filled: int) -> str:
    if kind_of(move) == Kind.FILL:
        return names.PLACES[being_filled]
    if kind_of(move) == Kind.FORFEIT:
        has_place = subject_of(move) >= A_TILE and detail_of(move) != IN_HAND
        return names.PLACES[detail_of(move)] if has_place else NONE
    return NONE if kind_of(move) in WITHOUT_A_PLACE else names.PLACES[subject_of(move)]


def _what(move: int, phase: int, held: int) -> str:
    subject, detail = subject_of(move), detail_of(move)
    match kind_of(move):
        case Kind.PASS:
            return Phase(phase).name.lower()
        case Kind.RECALL:
            return FOLLOWERS[held]
        case Kind.FILL | Kind.KEEP:
            return FOLLOWERS[subject]
        case Kind.RECRUIT | Kind.DONATE:
            return FOLLOWERS[detail]
        case Kind.BATHE:
            return FOLLOWERS[extra_of(move)]
        case Kind.TRAVEL:
            return GOODS[extra_of(move)]
        case Kind.FOOD:
            return GOODS[subject]
        case Kind.FORFEIT:
            return GOODS[detail] if subject == A_GOOD else ITEMS[subject]
    return NONE


def _where(move: int) -> str:
    routes, deeds = _routes_and_deeds()
    if kind_of(move) == Kind.TRAVEL:
        return routes[detail_of(move)]
    return deeds[deed_of(move)] if kind_of(move) == Kind.DONATE else NONE


def _number(move: int) -> int:
    match kind_of(move):
        case Kind.DRAW:
            return subject_of(move)
        case Kind.STUDY:
            return detail_of(move)
        case Kind.DONATE:
            return reward_of(move)
    return detail_of(move) + 1 if kind_of(move) in ON_A_SPACE else 0


@cache
def _routes_and_deeds() -> tuple[list[str], list[str]]:
    """An edition can change them, but neither their names nor their order."""
    values = read_toml(Path(__file__).parent / "data" / "components.toml", "components")
    return list(values["map"]["route"]), list(values["deed"])
