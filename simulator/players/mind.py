"""A player as compiled code sees it, and the memory that it thinks with."""

from enum import IntEnum
from typing import Annotated, Any

from simulator.core.game import Features, Game, Moves, Shares, progress
from simulator.core.jit import jit
from simulator.core.luck import Luck
from simulator.core.records import Array, Int32, Int64, Record
from simulator.players.network import Layer, Network

STAGES = 16  # weights move from their early to their late value in this many steps


class Method(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    UCT = 2
    MCTS = 3


class Mind(Record):
    method: Method
    iterations: Int32
    noise: float  # the most points added at random to a rating; only training uses it
    network: Network
    stages: Annotated[Array[Any], STAGES]  # of the game's weights


class Desk(Record):
    """One worker's scratch space. Nothing in it outlives a turn."""

    stop: bool  # set by another thread; a search then returns at once, with any move
    iterations: Int64  # searched so far, for the benchmark
    next_root: Int32  # the node that `mcts` goes on from in this turn, or 0
    nodes_used: Int32
    imagined: Luck  # stands in for the game's luck, which no player sees
    values: Shares
    forecasts: Shares
    features: Features
    hidden: Layer
    moves: Moves
    position: Game


@jit
def weights_now(game: Game, edition: Any, mind: Mind) -> Any:
    return mind.stages[min(int(progress(game, edition) * STAGES), STAGES - 1)]
