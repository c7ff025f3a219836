"""The columns of `extract` that name a decision, from the game's table of moves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simulator.declaration.columns import Columns, named
from simulator.declaration.wording import Move, MoveTable
from simulator.engine.interface import Position
from simulator.engine.records import Array, dtype_of


def move_columns(
    table: MoveTable,
    defaults: Mapping[str, str],
    values: Mapping[str, Any],
    position: type[Position],
    games: np.ndarray,
    moves: np.ndarray,
    *depends_on: Sequence[int] | np.ndarray,
) -> Columns:
    """The columns in `defaults`, each with its text for the moves that do not fill it.

    Moves that agree in their phase and in the arrays `depends_on` are worded only once.
    """
    keys = np.column_stack([moves, games["phase"], *depends_on])
    _, firsts, places = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    samples: Array[Position] = Array(games[firsts].astype(dtype_of(position)))
    distinct = [
        Move(table, code, values, before=samples[n])
        for n, code in enumerate(moves[firsts].tolist())
    ]
    return {
        name: named(
            places.ravel(),
            [move.format(move.wording.columns.get(name, default)) for move in distinct],
        )
        for name, default in defaults.items()
    }
