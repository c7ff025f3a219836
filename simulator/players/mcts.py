"""`mcts:N`: a tree search that takes priors from the heuristic and values from the network.

An iteration goes down the tree until it ends a turn in a new way, and the network judges that
position for every player. Dice and cards are imagined: a move that involves chance gets more
outcomes as it gets more visits.
"""

import math
from typing import Any

from simulator.engine.interface import Position, Shares, apply, legal_moves, score, share_the_win
from simulator.engine.jit import jit, on_demand
from simulator.engine.luck import Stream, next_bits, splitmix
from simulator.engine.records import Array
from simulator.players.arithmetic import decay
from simulator.players.heuristic import best_rated
from simulator.players.network import forecast, spread_now
from simulator.players.packed import PackedBot
from simulator.players.tree import (
    MOST_NEW_NODES,
    NO_NODE,
    Branch,
    Node,
    TreeSearch,
    add_node,
    add_outcome,
    nodes_for,
    open_node,
)

# Values are in points: the lead over the others, plus WIN_POINTS times the chance of winning.
WIN_POINTS = 10.0
EXPLORATION = 12.0
UNTRIED_DISCOUNT = 2.0  # an untried move is taken to be this much worse than the average
CHECK_EVERY = 16  # iterations between looks at whether the choice can still change


@on_demand
def mcts_move(
    game: Position,
    edition: Any,
    bot: PackedBot,
    stream: Stream,
    search: TreeSearch,
    nodes: Array[Node],
) -> int:
    index = _root_for(game, bot, search, nodes)
    root, key = nodes[index], next_bits(stream)
    if not root.branch_count:
        open_node(root, edition, bot.heuristic, search.moves, stream)
    while root.visits < bot.iterations and not search.stop:
        leaf = _descend(edition, bot, stream, search, nodes, index, key)
        _judge(edition, bot, stream, search, nodes[leaf], nodes[nodes[leaf].parent].position.turns)
        _back_up(search.values, nodes, index, leaf)
        search.iterations += 1
        if root.visits % CHECK_EVERY == 0 and _is_settled(root, bot.iterations - root.visits):
            break
    best = _most_visited(root)
    search.next_root = best.child if _same_turn_goes_on(game, best, nodes) else NO_NODE
    return best.move


@jit
def _root_for(game: Position, bot: PackedBot, search: TreeSearch, nodes: Array[Node]) -> int:
    """What was learned for one decision is kept for the next of the same turn."""
    if search.next_root != NO_NODE:
        needed = MOST_NEW_NODES * (bot.iterations - nodes[search.next_root].visits)
        if search.nodes_used + needed < nodes_for(bot.iterations):
            return search.next_root
    search.nodes_used = 0
    return add_node(search, nodes, NO_NODE, 0, game)


@jit
def _same_turn_goes_on(game: Position, branch: Branch, nodes: Array[Node]) -> bool:
    if branch.child == NO_NODE or branch.outcomes:
        return False
    after = nodes[branch.child].position
    return after.turns == game.turns and after.seat == game.seat


@jit
def _descend(
    edition: Any,
    bot: PackedBot,
    stream: Stream,
    search: TreeSearch,
    nodes: Array[Node],
    index: int,
    key: int,
) -> int:
    last_allowed = search.nodes_used + MOST_NEW_NODES
    while not nodes[index].position.over:
        node = nodes[index]
        if not node.branch_count:
            open_node(node, edition, bot.heuristic, search.moves, stream)
        choice = _select(node)
        branch = node.branches[choice]
        if branch.child != NO_NODE and not 0 < branch.outcomes**2 <= branch.visits:
            index = _least_visited(nodes, branch.child)
            continue
        # Every move meets the same luck in its nth outcome, so that luck does not pick the move.
        search.imagined.key = splitmix(key, branch.outcomes)
        index = add_outcome(edition, search, nodes, index, choice)
        if nodes[index].position.turns != node.position.turns or index == last_allowed:
            break
    return index


@jit
def _select(node: Node) -> int:
    """PUCT. Branches are in order of prior, so only the first untried one can win."""
    reach = EXPLORATION * math.sqrt(node.visits)
    best, top = 0, -math.inf
    for index in range(node.branch_count):
        branch = node.branches[index]
        if branch.visits == 0:
            untried = node.total / max(node.visits, 1) - UNTRIED_DISCOUNT
            return index if untried + reach * branch.prior > top else best
        bound = branch.total / branch.visits + reach * branch.prior / (branch.visits + 1)
        if bound > top:
            best, top = index, bound
    return best


@jit
def _least_visited(nodes: Array[Node], first: int) -> int:
    best, index = first, nodes[first].sibling
    while index != NO_NODE:
        best = index if nodes[index].visits < nodes[best].visits else best
        index = nodes[index].sibling
    return best


@jit
def _judge(
    edition: Any, bot: PackedBot, stream: Stream, search: TreeSearch, leaf: Node, turn: int
) -> None:
    """Fill `search.values`. The network knows only whole turns, so the heuristic ends this one."""
    game = leaf.position
    if game.turns == turn and not game.over:
        search.position = game
        game = search.position
        while game.turns == turn and not game.over:
            legal_moves(game, edition, search.moves)
            move = best_rated(game, edition, bot.heuristic, search.moves, stream)
            apply(game, edition, move, search.imagined)
    if game.over:
        share_the_win(game, edition, search.values)
        for seat in range(game.players):
            search.forecasts[seat] = score(game, edition, seat)
    else:
        forecast(game, edition, bot.network, search.features, search.hidden, search.forecasts)
        _chances(
            game.players, spread_now(game, edition, bot.network), search.forecasts, search.values
        )
    _add_leads(game.players, search.forecasts, search.values)


@jit
def _chances(players: int, spread: float, forecasts: Shares, chances: Shares) -> None:
    top, total = forecasts[0], 0.0
    for seat in range(1, players):
        top = max(top, forecasts[seat])
    for seat in range(players):
        chances[seat] = decay((top - forecasts[seat]) / spread)
        total += chances[seat]
    for seat in range(players):
        chances[seat] /= total


@jit
def _add_leads(players: int, forecasts: Shares, values: Shares) -> None:
    total = 0.0
    for seat in range(players):
        total += forecasts[seat]
    for seat in range(players):
        lead = forecasts[seat] - (total - forecasts[seat]) / (players - 1)
        values[seat] = lead + WIN_POINTS * values[seat]


@jit
def _back_up(values: Shares, nodes: Array[Node], root: int, index: int) -> None:
    while True:
        node = nodes[index]
        node.visits += 1
        node.total += values[node.position.seat]
        if index == root:
            return
        index = node.parent
        branch = nodes[index].branches[node.branch]
        branch.visits += 1
        branch.total += values[nodes[index].position.seat]


@jit
def _most_visited(root: Node) -> Branch:
    best = root.branches[0]
    for index in range(1, root.branch_count):
        branch = root.branches[index]
        is_level = branch.visits == best.visits
        if branch.visits > best.visits or (is_level and branch.total > best.total):
            best = branch
    return best


@jit
def _is_settled(root: Node, iterations_left: int) -> bool:
    most, second = 0, 0
    for index in range(root.branch_count):
        visits = root.branches[index].visits
        most, second = max(most, visits), max(second, min(most, visits))
    return most - second > iterations_left
