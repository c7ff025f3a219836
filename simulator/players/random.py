"""`random`: any legal move, each as likely as the others."""

from simulator.core.game import Moves
from simulator.core.jit import jit
from simulator.core.luck import Stream, below, next_bits


@jit
def random_move(moves: Moves, stream: Stream) -> int:
    return moves.items[below(next_bits(stream), moves.count)]
