"""A bot as compiled code reads it."""

from enum import IntEnum

from simulator.engine.records import Int32, Record
from simulator.players.heuristic import Heuristic
from simulator.players.network import Network


class Method(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    UCT = 2
    MCTS = 3


class PackedBot(Record):
    method: Method
    iterations: Int32
    network: Network
    heuristic: Heuristic
