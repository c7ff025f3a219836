"""The players that do not search."""

from typing import Any

from simulator.core.game import Game, Moves, rate_moves
from simulator.core.jit import jit, subroutine
from simulator.core.luck import Stream, below, next_bits
from simulator.players.mind import Mind, weights_now

NOISE_STEPS = 1024


@jit
def random_move(moves: Moves, stream: Stream) -> int:
    return moves.items[below(next_bits(stream), moves.count)]


@subroutine
def heuristic_move(game: Game, edition: Any, mind: Mind, moves: Moves, stream: Stream) -> int:
    rate_moves(game, edition, weights_now(game, edition, mind), moves)
    if mind.noise:
        for index in range(moves.count):
            moves.ratings[index] += mind.noise * below(next_bits(stream), NOISE_STEPS) / NOISE_STEPS
    return moves.items[_best(moves, stream)]


@jit
def _best(moves: Moves, stream: Stream) -> int:
    """Ties are broken at random, or the first of two equal cards would look the more popular."""
    top, ties = moves.ratings[0], 0
    for index in range(1, moves.count):
        top = max(top, moves.ratings[index])
    best = 0
    for index in range(moves.count):
        is_top = moves.ratings[index] == top
        ties += int(is_top)
        best = index if is_top else best
    if ties > 1:
        for _ in range(below(next_bits(stream), ties)):
            best -= 1
            while moves.ratings[best] != top:
                best -= 1
    return best
