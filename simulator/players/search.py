"""The scratch space that every search has."""

from simulator.engine.interface import Moves, Position, Shares
from simulator.engine.luck import Luck
from simulator.engine.records import Int64, Record


class Search(Record):
    stop: bool  # set by another thread; the search then returns at once, with any move
    iterations: Int64  # so far, for the benchmark
    imagined: Luck  # stands in for the game's luck, which no player sees
    values: Shares
    moves: Moves
    position: Position
