"""Asks a player for a move."""

from typing import Any, NamedTuple

from simulator.core.game import Game, Moves
from simulator.core.jit import jit
from simulator.core.luck import Stream
from simulator.core.records import Array
from simulator.players.mcts import mcts_move
from simulator.players.mind import Desk, Method, Mind
from simulator.players.simple import heuristic_move, random_move
from simulator.players.tree import Node
from simulator.players.uct import Arm, uct_move


class Trees(NamedTuple):
    """The memory of the two searches, which a worker allocates once."""

    nodes: Array[Node]
    arms: Array[Arm]


@jit
def choose_move(
    game: Game, edition: Any, moves: Moves, mind: Mind, stream: Stream, desk: Desk, trees: Trees
) -> int:
    """One of the legal `moves`. The game's luck is not an argument, so no player can know it."""
    if moves.count == 1:
        return moves.items[0]
    if mind.method == Method.RANDOM:
        return random_move(moves, stream)
    if mind.method == Method.HEURISTIC:
        return heuristic_move(game, edition, mind, moves, stream)
    if mind.method == Method.UCT:
        return uct_move(game, edition, moves, mind.iterations, stream, desk, trees.arms)
    return mcts_move(game, edition, mind, stream, desk, trees.nodes)
