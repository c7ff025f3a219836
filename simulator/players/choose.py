"""Asks a bot for a move."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulator.engine.interface import Moves, Position
from simulator.engine.jit import jit
from simulator.engine.luck import Stream
from simulator.engine.records import Array
from simulator.players.heuristic import heuristic_move
from simulator.players.learned import learned_move
from simulator.players.mcts import mcts_move
from simulator.players.network import Evaluation, Network
from simulator.players.packed import Method, PackedBot
from simulator.players.random import random_move
from simulator.players.search import Search
from simulator.players.tree import Node, TreeSearch
from simulator.players.uct import Edge, uct_move

# What a kernel must be `using` to let a bot play.
CHOOSERS: dict[Method, Callable[..., int]] = {
    Method.RANDOM: random_move,
    Method.HEURISTIC: heuristic_move,
    Method.UCT: uct_move,
    Method.MCTS: mcts_move,
    Method.LEARNED: learned_move,
}


class Searches(NamedTuple):
    """The memory of the two searches and of the networks, which a worker allocates once."""

    uct: Search
    edges: Array[Edge]
    mcts: TreeSearch
    nodes: Array[Node]
    networks: Array[Network]
    evaluations: Array[Evaluation]  # one for each network


@jit
def choose_move(
    game: Position, edition: Any, moves: Moves, bot: PackedBot, stream: Stream, searches: Searches
) -> int:
    """One of the legal `moves`. The game's luck is not an argument, so no bot can know it."""
    if moves.count == 1:
        return moves.items[0]
    if bot.method == Method.RANDOM:
        return random_move(moves, stream)
    if bot.method == Method.HEURISTIC:
        return heuristic_move(game, edition, bot.heuristic, moves, stream)
    if bot.method == Method.UCT:
        return uct_move(game, edition, moves, bot.iterations, stream, searches.uct, searches.edges)
    network, evaluation = searches.networks[bot.network], searches.evaluations[bot.network]
    if bot.method == Method.LEARNED:
        return learned_move(game, edition, moves, network, bot.style, stream, evaluation)
    return mcts_move(game, edition, bot, network, stream, searches.mcts, searches.nodes, evaluation)
