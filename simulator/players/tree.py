"""The tree that `mcts` searches: a node for each position with a real choice in it."""

from typing import Annotated, Any

from simulator.engine.interface import Features, Moves, Position, Shares, apply, legal_moves
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Stream, below, next_bits
from simulator.engine.records import Array, Int16, Int32, Record
from simulator.players.arithmetic import decay
from simulator.players.heuristic import Heuristic, rate
from simulator.players.network import Layer
from simulator.players.search import Search

NO_NODE = 0  # the first node is never used, so that zeroed links lead nowhere
MOST_BRANCHES = 16  # the best-rated moves; the search ignores the others
MOST_NEW_NODES = 4  # in one iteration
PRIOR_POINTS = 1.2  # a move rated this much lower is tried about a third as often
PRIOR_FLOOR = 0.03


class Branch(Record):
    move: Int32
    visits: Int32
    child: Int32  # the latest outcome; the others are its siblings
    outcomes: Int32  # how many have been imagined; 0 unless the move involves chance
    prior: float
    total: float  # of the values that it brought the player who chooses it


class Node(Record):
    parent: Int32
    sibling: Int32
    visits: Int32
    branch: Int16  # of the parent, that leads here
    branch_count: Int16  # 0 until the node is opened
    total: float
    branches: Annotated[Array[Branch], MOST_BRANCHES]
    position: Position


class TreeSearch(Search):
    """Nothing in it outlives a turn."""

    next_root: Int32  # the node to go on from in this turn, if any
    nodes_used: Int32
    forecasts: Shares
    features: Features
    hidden: Layer


@jit
def nodes_for(iterations: int) -> int:
    """Enough for any one search, with some to spare for going on within a turn."""
    return (MOST_NEW_NODES + 1) * iterations + 2


@jit
def add_node(
    search: TreeSearch, nodes: Array[Node], parent: int, branch: int, position: Position
) -> int:
    search.nodes_used += 1
    node = nodes[search.nodes_used]
    node.parent, node.branch, node.sibling, node.position = parent, branch, NO_NODE, position
    node.visits, node.branch_count, node.total = 0, 0, 0.0
    return search.nodes_used


@jit
def add_outcome(
    edition: Any, search: TreeSearch, nodes: Array[Node], parent: int, choice: int
) -> int:
    """Play a branch's move, and the forced ones after it in the same turn."""
    before, branch = nodes[parent].position, nodes[parent].branches[choice]
    index = add_node(search, nodes, parent, choice, before)
    game, uses = nodes[index].position, search.imagined.uses
    apply(game, edition, branch.move, search.imagined)
    while game.turns == before.turns and not game.over:
        legal_moves(game, edition, search.moves)
        if search.moves.count > 1:
            break
        apply(game, edition, search.moves.items[0], search.imagined)
    nodes[index].sibling, branch.child = branch.child, index
    branch.outcomes += int(search.imagined.uses != uses)
    return index


@subroutine
def open_node(node: Node, edition: Any, heuristic: Heuristic, moves: Moves, stream: Stream) -> None:
    """Make branches of the best-rated moves, best first, with priors that sum to 1."""
    game = node.position
    legal_moves(game, edition, moves)
    rate(game, edition, heuristic, moves)
    _keep_the_best(node, moves, next_bits(stream))
    top, total = node.branches[0].prior, 0.0
    for index in range(node.branch_count):
        branch = node.branches[index]
        branch.prior = decay((top - branch.prior) / PRIOR_POINTS) + PRIOR_FLOOR
        branch.visits, branch.child, branch.outcomes, branch.total = 0, NO_NODE, 0, 0.0
        total += branch.prior
    for index in range(node.branch_count):
        node.branches[index].prior /= total


@jit
def _keep_the_best(node: Node, moves: Moves, bits: int) -> None:
    """An insertion sort that leaves ratings in `prior`. It starts anywhere, to be fair to ties."""
    branches, kept, index = node.branches, 0, below(bits, moves.count)
    for _ in range(moves.count):
        index = index + 1 if index + 1 < moves.count else 0
        rating = moves.ratings[index]
        if kept == MOST_BRANCHES and rating <= branches[kept - 1].prior:
            continue
        kept = min(kept + 1, MOST_BRANCHES)
        place = kept - 1
        while place and branches[place - 1].prior < rating:
            branches[place].move = branches[place - 1].move
            branches[place].prior = branches[place - 1].prior
            place -= 1
        branches[place].move, branches[place].prior = moves.items[index], rating
    node.branch_count = kept
