"""`mcts:N`: a variant of Gumbel search (Danihelka et al., 2022), guided by the network.

The paper samples the root's candidates by Gumbel-top-k. Here they are simply the likeliest moves,
and the Gumbel noise only helps to rank them.

An iteration goes down the tree until it ends a turn in a new way. Dice and cards are imagined: a
move that involves chance gets more outcomes as it gets more visits (progressive widening). Values
are in points.
"""

import math
from typing import Any

from simulator.engine.bits import first, highest, lowest, members, size, without
from simulator.engine.interface import Position
from simulator.engine.jit import jit, on_demand
from simulator.engine.luck import Stream, next_bits, splitmix
from simulator.engine.records import Array
from simulator.players.arithmetic import decay, log
from simulator.players.learned import INVERSE_TEMPERATURE, uniform
from simulator.players.network import Evaluation, Network
from simulator.players.packed import PackedBot
from simulator.players.tree import (
    MAX_NEW_NODES,
    NO_NODE,
    Node,
    TreeSearch,
    add_node,
    add_outcome,
    is_same_turn,
    open_node,
)

# What a point of value adds to a move's logit: a base, and more for each visit.
VALUE_SCALE, VALUE_SCALE_PER_VISIT = 0.8, 0.03
# The scale stops growing here. More visits remove no bias from the network's values, and would
# amplify it.
MAX_SCALED_VISITS = 16
MAX_LOGIT_GAP = 6.0  # root moves whose logit is this far below the best are not searched


@on_demand
def mcts_move(
    game: Position,
    edition: Any,
    bot: PackedBot,
    network: Network,
    stream: Stream,
    search: TreeSearch,
    nodes: Array[Node],
    evaluation: Evaluation,
) -> int:
    """Sequential halving: visit the candidates equally, drop the worse half, and go on."""
    search.nodes_used, search.seat, search.style = 0, game.seat, bot.style
    index = add_node(search, nodes, NO_NODE, 0, game)
    root, key, left = nodes[index], next_bits(stream), bot.iterations + 0
    open_node(root, game.seat + 0, edition, network, stream, search, evaluation)
    candidates = _root_candidates(root, left, stream)
    while size(candidates) > 1:
        halvings = 1 + highest(size(candidates) - 1)
        visits = left // (size(candidates) * halvings)
        for _ in range(max(visits, int(left >= size(candidates)))):
            if search.stop:
                return root.branches[0].move
            for choice in members(candidates):
                leaf = _descend(edition, network, stream, search, nodes, evaluation, choice, key)
                _back_up(nodes, leaf)
            left -= size(candidates)
            search.iterations += size(candidates)
        candidates = _better_half(root, search, candidates)
    return root.branches[lowest(candidates)].move


@jit
def _root_candidates(root: Node, iterations: int, stream: Stream) -> int:
    """The set of the likeliest root moves.

    Gumbel noise is then added to the logits, so that the highest is a sample like `learned`'s.
    """
    floor, candidates = root.branches[0].logit - MAX_LOGIT_GAP, 0
    for index in range(root.branch_count):
        branch = root.branches[index]
        candidates |= int(branch.logit >= floor) << index
        branch.logit -= log(-log(uniform(stream))) / INVERSE_TEMPERATURE
    return candidates & first(min(max(iterations // 4, 2), root.branch_count))


@jit
def _better_half(root: Node, search: TreeSearch, candidates: int) -> int:
    _score(root, search)
    for _ in range(size(candidates) // 2):
        worst = lowest(candidates)
        for index in members(candidates):
            worst = index if search.scores[index] < search.scores[worst] else worst
        candidates = without(candidates, worst)
    return candidates


@jit
def _score(node: Node, search: TreeSearch) -> float:
    """Set `search.scores` to the branches' logits plus scaled values. Return the highest."""
    most, top = 0, -math.inf
    for index in range(node.branch_count):
        most = max(most, min(node.branches[index].visits, MAX_SCALED_VISITS))
    scale, usual = VALUE_SCALE + VALUE_SCALE_PER_VISIT * most, node.total / max(node.visits, 1)
    for index in range(node.branch_count):
        branch = node.branches[index]
        value = branch.total / branch.visits if branch.visits else usual
        search.scores[index] = branch.logit + scale * value
        top = max(top, search.scores[index])
    return top


@jit
def _select(node: Node, search: TreeSearch) -> int:
    """The branch whose share of the visits lags most behind the improved policy."""
    if node.branches[0].visits == 0:
        return 0
    top, total, visits = _score(node, search), 0.0, 1
    for index in range(node.branch_count):
        search.scores[index] = decay(top - search.scores[index])
        total += search.scores[index]
        visits += node.branches[index].visits
    best, widest = 0, -math.inf
    for index in range(node.branch_count):
        lag = search.scores[index] * visits - node.branches[index].visits * total
        if lag > widest:
            best, widest = index, lag
    return best


@jit
def _descend(
    edition: Any,
    network: Network,
    stream: Stream,
    search: TreeSearch,
    nodes: Array[Node],
    evaluation: Evaluation,
    choice: int,
    key: int,
) -> int:
    """Descend from a branch of the root, and return the last node."""
    index, last_allowed = NO_NODE + 1, search.nodes_used + MAX_NEW_NODES
    while True:
        before, branch = nodes[index].position, nodes[index].branches[choice]
        if branch.child != NO_NODE and not 0 < branch.outcomes**2 <= branch.visits:
            index = _least_visited(nodes, branch.child)
        else:
            # Every move meets the same luck in its nth outcome, so that luck does not pick one.
            search.imagined.key = splitmix(key, branch.outcomes)
            index = add_outcome(edition, search, nodes, index, choice)
            open_node(nodes[index], before.seat + 0, edition, network, stream, search, evaluation)
            if index == last_allowed or not is_same_turn(before, nodes[index].position):
                return index
        if nodes[index].position.over:
            return index
        choice = _select(nodes[index], search)


@jit
def _least_visited(nodes: Array[Node], start: int) -> int:
    best, index = start, nodes[start].sibling
    while index != NO_NODE:
        best = index if nodes[index].visits < nodes[best].visits else best
        index = nodes[index].sibling
    return best


@jit
def _back_up(nodes: Array[Node], index: int) -> None:
    values = nodes[index].values
    while index != NO_NODE:
        node, parent = nodes[index], nodes[nodes[index].parent]
        node.visits += 1
        node.total += values[node.position.seat]
        parent.branches[node.branch].visits += 1  # the root's parent is a spare
        parent.branches[node.branch].total += values[parent.position.seat]
        index = node.parent
