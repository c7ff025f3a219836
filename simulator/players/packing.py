"""Turns bots into the records that the compiled loop reads, and gives them memory."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from simulator.declaration.board_game import BoardGame
from simulator.engine.records import Array, blank, specialised, zeros
from simulator.players.bots import Bot
from simulator.players.choose import Searches
from simulator.players.heuristic import STAGES, Heuristic
from simulator.players.network import PLAIN, Evaluation, Network, style_of
from simulator.players.packed import Method, PackedBot
from simulator.players.parameters import weight_names
from simulator.players.search import Search
from simulator.players.stored_network import StoredNetwork
from simulator.players.tree import Node, TreeSearch, nodes_for
from simulator.players.uct import Edge, edges_for


def pack_bots(game: BoardGame, bots: Sequence[Bot]) -> Array[PackedBot]:
    stages: Any = Annotated[Array[game.weights], STAGES]  # type: ignore[name-defined]
    kind = specialised(PackedBot, heuristic=specialised(Heuristic, stages=stages))
    records = zeros(kind, len(bots))
    for index, bot in enumerate(bots):
        packed = records[index]
        packed.method, packed.iterations = bot.method, bot.iterations
        bot.check_playable(game)
        if bot.parameters:
            write_weights(packed, np.array([bot.parameters.weights[n] for n in weight_names(game)]))
        if bot.network:
            packed.network = list(_networks(bots)).index(bot.network.digest)
            packed.style = style_inputs(game, bot.style)
    return records


def style_inputs(game: BoardGame, strategy: str) -> int:
    names = [each.name for each in game.styles]
    return style_of(names.index(strategy)) if strategy else PLAIN


def write_weights(bot: PackedBot, weights: np.ndarray) -> None:
    """Write a heuristic's weights.

    `weights` has an early and a late value for each of the game's, in their order.
    """
    early, late = weights.T
    stages = early + (late - early) * (np.arange(STAGES)[:, None] / (STAGES - 1))
    bot.heuristic.stages.raw.view(np.float64)[:] = stages.ravel()


def searches_for(game: BoardGame, bots: Sequence[Bot]) -> Searches:
    """Enough memory for the largest search of each kind."""
    most = {m: max(bot.iterations * (bot.method == m) for bot in bots) for m in Method}
    networks = zeros(Network, len(stored := _networks(bots)))
    for index, network in enumerate(stored.values()):
        networks[index] = network.unpacked(game)[0]
    return Searches(
        blank(specialised(Search, position=game.position)),
        zeros(Edge, edges_for(most[Method.UCT])),
        blank(specialised(TreeSearch, position=game.position)),
        zeros(specialised(Node, position=game.position), nodes_for(most[Method.MCTS])),
        networks,
        zeros(Evaluation, len(networks)),
    )


def _networks(bots: Sequence[Bot]) -> dict[str, StoredNetwork]:
    """The distinct networks. Bots that differ only in style or search share one."""
    return {bot.network.digest: bot.network for bot in bots if bot.network}
