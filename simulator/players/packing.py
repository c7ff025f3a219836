"""Turns bots into the records that the compiled loop reads, and gives them memory."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from simulator.declaration.board_game import BoardGame
from simulator.engine.records import Array, blank, specialised, zeros
from simulator.players.bots import Bot
from simulator.players.choose import Searches
from simulator.players.heuristic import STAGES, Heuristic
from simulator.players.packed import Method, PackedBot
from simulator.players.parameters import weight_names
from simulator.players.search import Search
from simulator.players.tree import Node, TreeSearch, nodes_for
from simulator.players.uct import Edge, edges_for


def pack_bots(game: BoardGame, bots: Sequence[Bot]) -> Array[PackedBot]:
    stages: Any = Annotated[Array[game.weights], STAGES]  # type: ignore[name-defined]
    kind = specialised(PackedBot, heuristic=specialised(Heuristic, stages=stages))
    records = zeros(kind, len(bots))
    for index, bot in enumerate(bots):
        packed = records[index]
        packed.method, packed.iterations = bot.method, bot.iterations
        packed.heuristic.noise = bot.noise
        if bot.parameters:
            write_weights(packed, np.array([bot.parameters.weights[n] for n in weight_names(game)]))
        if bot.parameters and bot.parameters.network:
            bot.parameters.network.write_into(packed.network)
    return records


def write_weights(bot: PackedBot, weights: np.ndarray) -> None:
    """`weights` has an early and a late value for each of the game's, in their order."""
    early, late = weights.T
    stages = early + (late - early) * (np.arange(STAGES)[:, None] / (STAGES - 1))
    bot.heuristic.stages.raw.view(np.float64)[:] = stages.ravel()


def searches_for(game: BoardGame, bots: Sequence[Bot]) -> Searches:
    """Enough memory for the largest search of each kind."""
    most = {m: max(bot.iterations * (bot.method == m) for bot in bots) for m in Method}
    return Searches(
        blank(specialised(Search, position=game.position)),
        zeros(Edge, edges_for(most[Method.UCT])),
        blank(specialised(TreeSearch, position=game.position)),
        zeros(specialised(Node, position=game.position), nodes_for(most[Method.MCTS])),
    )
