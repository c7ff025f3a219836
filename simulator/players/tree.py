"""The memory of a search, which a worker allocates once."""

from typing import Annotated

from simulator.core.game import Game, Shares
from simulator.core.records import Array, Int8, Int32, Record

NO_NODE = -1
MOST_BRANCHES = 24


class Branch(Record):
    move: Int32
    visits: Int32
    child: Int32  # the first of the outcomes seen so far
    outcomes: Int32  # how many there are; 0 unless the move involves chance
    prior: float
    total: float  # of the values that it brought the player who chooses it


class Node(Record):
    parent: Int32
    sibling: Int32
    visits: Int32
    move: Int32
    seat: Int8
    total: float
    child: Int32
    branch_count: Int32
    values: Shares
    branches: Annotated[Array[Branch], MOST_BRANCHES]
    position: Game
