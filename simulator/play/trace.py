"""Plays one of a plan's games again, and keeps every position."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from simulator.engine.interface import MAX_SEATS, Position, apply, score
from simulator.engine.kernels import bound
from simulator.engine.records import Array, Int32, Record, zeros
from simulator.play.loop import Batch, start_game
from simulator.play.worker import Worker


class SeatScores(Record):
    points: Annotated[Array[Int32], MAX_SEATS]


class Trace(NamedTuple):
    moves: np.ndarray
    positions: Array[Position]  # before each move, and then the last
    points: np.ndarray  # by position and seat: the scores if the game ended there
    rows: np.ndarray


def trace_game(worker: Worker, game_id: int, compiled: bool = True) -> Trace:
    """Replay a game. For a single game, plain Python is quicker than compiling."""
    played, rows = worker.moves_of(game_id)
    moves = np.array(played, np.int32)
    positions = zeros(worker.plan.game.position, len(moves) + 1)
    standings = zeros(SeatScores, len(positions))
    arguments = worker.batch, worker.edition, game_id, Array[int](moves), positions, standings
    bound(_step_through, arguments, compiled=compiled)()
    return Trace(moves, positions, standings.raw["points"][:, : worker.plan.players], rows)


def _step_through(
    batch: Batch,
    edition: Any,
    game_id: int,
    moves: Array[int],
    positions: Array[Position],
    standings: Array[SeatScores],
) -> None:
    start_game(batch, positions[0], edition, game_id)
    for index in range(len(moves)):
        positions[index + 1] = positions[index]
        apply(positions[index + 1], edition, moves[index], batch.luck)
    for index in range(len(positions)):
        for seat in range(batch.players):
            standings[index].points[seat] = score(positions[index], edition, seat)
