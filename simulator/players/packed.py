"""A bot as compiled code reads it."""

from enum import IntEnum

from simulator.engine.records import Int32, Record
from simulator.players.heuristic import Heuristic


class Method(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    UCT = 2
    MCTS = 3
    LEARNED = 4
    SCRIPT = 5  # a Python function, which the compiled loop hands the turn to


class PackedBot(Record):
    method: Method
    iterations: Int32
    network: Int32  # the network's index among the plan's
    style: Int32
    heuristic: Heuristic
