"""Turns players into the records that the compiled loop reads, and gives them memory."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from simulator.core.board_game import BoardGame
from simulator.core.records import Array, specialised, zeros
from simulator.players.bots import Bot
from simulator.players.choose import Trees
from simulator.players.mind import STAGES, Method, Mind
from simulator.players.profiles import weight_names
from simulator.players.tree import Node, nodes_for
from simulator.players.uct import Arm, arms_for


def pack_minds(game: BoardGame, bots: Sequence[Bot]) -> Array[Mind]:
    stages: Any = Annotated[Array[game.weights], STAGES]  # type: ignore[name-defined]
    minds = zeros(specialised(Mind, stages=stages), len(bots))
    for index, bot in enumerate(bots):
        mind = minds[index]
        mind.method, mind.iterations, mind.noise = bot.method, bot.iterations, bot.noise
        if bot.profile:
            write_weights(mind, np.array([bot.profile.weights[n] for n in weight_names(game)]))
        if bot.profile and bot.profile.network:
            bot.profile.network.write_into(mind.network)
    return minds


def write_weights(mind: Mind, weights: np.ndarray) -> None:
    """`weights` has an early and a late value for each of the game's, in their order."""
    early, late = weights.T
    stages = early + (late - early) * (np.arange(STAGES)[:, None] / (STAGES - 1))
    mind.stages.raw.view(np.float64)[:] = stages.ravel()


def plant_trees(game: BoardGame, bots: Sequence[Bot]) -> Trees:
    """Enough memory for the largest search of each kind."""
    most = {m: max(bot.iterations * (bot.method == m) for bot in bots) for m in Method}
    nodes = zeros(specialised(Node, position=game.position), nodes_for(most[Method.MCTS]))
    return Trees(nodes, zeros(Arm, arms_for(most[Method.UCT])))
