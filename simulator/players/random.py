"""`random`: any legal move, each as likely as the others."""

from simulator.engine.interface import Moves
from simulator.engine.jit import jit
from simulator.engine.luck import Stream, below, next_bits


@jit
def random_move(moves: Moves, stream: Stream) -> int:
    return moves.items[below(next_bits(stream), moves.count)]
