"""`heuristic`: the move that the game's own ratings like best."""

from typing import Annotated, Any

from simulator.engine.interface import Moves, Position, progress, rate_moves
from simulator.engine.jit import jit, on_demand
from simulator.engine.luck import Stream, below, next_bits
from simulator.engine.records import Array, Record

STAGES = 16  # weights move from their early to their late value in this many steps


class Heuristic(Record):
    stages: Annotated[Array[Any], STAGES]  # of the game's weights


@on_demand
def heuristic_move(
    game: Position, edition: Any, heuristic: Heuristic, moves: Moves, stream: Stream
) -> int:
    stage = min(int(progress(game, edition) * STAGES), STAGES - 1)
    rate_moves(game, edition, heuristic.stages[stage], moves)
    return moves.items[_best(moves, stream)]


@jit
def _best(moves: Moves, stream: Stream) -> int:
    """The best-rated move.

    Ties are broken at random, or the first of two equal cards would look the more popular.
    """
    top, best, ties = moves.ratings[0], 0, 1
    for index in range(1, moves.count):
        rating = moves.ratings[index]
        ties = 1 if rating > top else ties + int(rating == top)
        best = index if rating >= top else best
        top = max(top, rating)
    if ties > 1:
        for _ in range(below(next_bits(stream), ties)):
            best -= 1
            while moves.ratings[best] != top:
                best -= 1
    return best
