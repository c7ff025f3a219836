"""Counting round the table, without a division."""

from simulator.engine.interface import Position
from simulator.engine.jit import jit


@jit
def left_of(game: Position, seat: int, steps: int = 1) -> int:
    """The seat so many places on. `steps` is at most the number of players."""
    return seat + steps - game.players * int(seat + steps >= game.players)


@jit
def steps_between(game: Position, origin: int, seat: int) -> int:
    """How many places on from `origin` a seat is."""
    return seat - origin + game.players * int(seat < origin)
