"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from simulator.declaration.board_game import NONE, Cards
from simulator.declaration.columns import (
    at_once,
    flags,
    kind_names,
    named,
    of_decider,
    sizes,
)
from simulator.declaration.events import move_columns
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.files.reading import read_shipped
from simulator.games.orleans.notation.moves import MOVES
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import headcount
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.position import Position

UNNAMED = {"place": NONE, "what": NONE, "where": NONE, "number": "0"}


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    players = of_decider(games, games["seats"])
    crowds = {"followers": "followers", "in_bag": "bag", "on_market": "market"}
    depends_on = games["turn"]["place"], _held(players, moves)
    decision = move_columns(MOVES, UNNAMED, _built_in(), Position, games, moves, *depends_on)
    return {
        "event": kind_names(moves, Kind),
        **decision,
        "number": decision["number"].astype(np.int32),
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


@cache
def _built_in() -> dict[str, Any]:
    """The built-in values, for the names of the routes and deeds, which no edition changes."""
    return read_shipped(Path(__file__).parents[1] / "data" / "components.toml")
