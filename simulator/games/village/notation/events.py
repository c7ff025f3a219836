"""The columns that `extract` writes: each decision, and what its maker had just before it."""

import numpy as np

from simulator.declaration.board_game import NONE, Cards
from simulator.declaration.columns import (
    Columns,
    at_once,
    counts,
    kind_names,
    of_decider,
    sizes,
)
from simulator.declaration.events import move_columns
from simulator.engine.bundles import total
from simulator.games.village.notation.moves import MOVES
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.position import Position

UNNAMED = {"what": NONE, "cube": NONE, "generation": "0", "coins_spent": "0"}


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> Columns:
    """`games` holds the position before each of `moves`."""
    families = of_decider(games, games["families"])
    decision = move_columns(MOVES, UNNAMED, cards, Position, games, moves)
    members = at_once(total, families["people"])
    chapters = np.array([chapter for chapter, _ in names.PLACES])
    return {
        "event": kind_names(moves, Kind),
        **decision,
        **{name: decision[name].astype(np.int32) for name in ("generation", "coins_spent")},
        **{name: families[name] for name in ("coins", "clock", "time_paid", "deaths")},
        **counts(families["cubes"], names.COLOURS),
        **counts(families["wares"], names.WARES),
        **{
            f"in_{name}": members[:, chapters == name].sum(axis=1)
            for name in (*names.CHAPTERS, "bag")
        },
        "cities": sizes(families["cities"]),
        "customers_served": sizes(families["served"]),
        "chronicle": families["chronicled"],
        "all_deaths": games["deaths"],
        "cubes_left": games["cubes_left"],
    }
