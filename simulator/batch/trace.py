"""Plays one of a plan's games again, and keeps every position."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from simulator.batch.loop import Table, start_game
from simulator.batch.worker import Worker
from simulator.core.game import MOST_SEATS, Game, apply, score
from simulator.core.kernels import kernel
from simulator.core.records import Array, Int32, Record, zeros


class Standing(Record):
    points: Annotated[Array[Int32], MOST_SEATS]


class Trace(NamedTuple):
    moves: np.ndarray
    positions: Array[Game]  # before each move, and then the last
    points: np.ndarray  # by position and seat: the scores if the game ended there
    rows: np.ndarray


def trace_game(worker: Worker, game_id: int, compiled: bool = True) -> Trace:
    """Stepping through a single game is quicker in plain Python than compiling for it."""
    played, rows = worker.moves_of(game_id)
    moves = np.array(played, np.int32)
    positions = zeros(worker.plan.game.position, len(moves) + 1)
    standings = zeros(Standing, len(positions))
    step = _compiled_step_through if compiled else _step_through
    step(worker.table, worker.edition, game_id, Array(moves), positions, standings)
    return Trace(moves, positions, standings.raw["points"][:, : worker.plan.players], rows)


def _step_through(
    table: Table,
    edition: Any,
    game_id: int,
    moves: Array[int],
    positions: Array[Game],
    standings: Array[Standing],
) -> None:
    start_game(table, positions[0], edition, game_id)
    for index in range(len(moves)):
        positions[index + 1] = positions[index]
        apply(positions[index + 1], edition, moves[index], table.luck)
    for index in range(len(positions)):
        for seat in range(table.players):
            standings[index].points[seat] = score(positions[index], edition, seat)


_compiled_step_through = kernel(_step_through)
