"""The tree that `mcts` searches: a node for each position with a real choice in it."""

from typing import Annotated, Any

from simulator.engine.interface import Position, Shares, apply, legal_moves, share_the_win
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Stream, below, next_bits
from simulator.engine.records import Array, Int16, Int32, Record
from simulator.players.network import (
    PLAIN,
    WIN_POINTS,
    Evaluation,
    Network,
    forward,
    rate,
    standing,
    value,
)
from simulator.players.search import Search

NO_NODE = 0  # the first node is never used, so that zeroed links lead nowhere
MAX_BRANCHES = 16  # the likeliest moves; the search ignores the others
MAX_NEW_NODES = 6  # in one iteration


class Branch(Record):
    move: Int32
    visits: Int32
    child: Int32  # the latest outcome; the others are its siblings
    outcomes: Int32  # how many have been imagined; 0 unless the move involves chance
    logit: float  # the network's prior for the move
    total: float  # the sum of the values that it brought the player who chooses it


class Node(Record):
    """A position in the tree.

    The network values a position only for the seat whose view it is given. So each seat's value is
    the one from its last forward pass: at its last move, or just after it.
    """

    parent: Int32
    sibling: Int32
    visits: Int32
    branch: Int16  # the parent's branch that leads here
    branch_count: Int16
    total: float
    values: Shares
    branches: Annotated[Array[Branch], MAX_BRANCHES]
    position: Position


class TreeSearch(Search):
    nodes_used: Int32
    seat: Int32  # the seat that searches
    style: Int32  # the searcher's own style; the others are assumed to play freely
    scores: Annotated[Array[float], MAX_BRANCHES]


@jit
def nodes_for(iterations: int) -> int:
    return MAX_NEW_NODES * iterations + 2


@jit
def add_node(
    search: TreeSearch, nodes: Array[Node], parent: int, branch: int, position: Position
) -> int:
    search.nodes_used += 1
    node = nodes[search.nodes_used]
    node.parent, node.branch, node.sibling, node.position = parent, branch, NO_NODE, position
    node.visits, node.branch_count, node.total = 0, 0, 0.0
    node.values = nodes[parent].values
    return search.nodes_used


@jit
def is_same_turn(before: Position, after: Position) -> bool:
    return after.turns == before.turns and after.seat == before.seat and not after.over


@jit
def add_outcome(
    edition: Any, search: TreeSearch, nodes: Array[Node], parent: int, choice: int
) -> int:
    """Play a branch's move, and the forced ones after it in the same turn."""
    before, branch = nodes[parent].position, nodes[parent].branches[choice]
    index = add_node(search, nodes, parent, choice, before)
    game, uses = nodes[index].position, search.imagined.uses
    apply(game, edition, branch.move, search.imagined)
    while is_same_turn(before, game):
        legal_moves(game, edition, search.moves)
        if search.moves.count > 1:
            break
        apply(game, edition, search.moves.items[0], search.imagined)
    nodes[index].sibling, branch.child = branch.child, index
    branch.outcomes += int(search.imagined.uses != uses)
    return index


@subroutine
def open_node(
    node: Node,
    last_seat: int,
    edition: Any,
    network: Network,
    stream: Stream,
    search: TreeSearch,
    evaluation: Evaluation,
) -> None:
    """Evaluate a node for the seats that moved last and move next, and make its branches."""
    game = node.position
    if game.over:
        share_the_win(game, edition, search.values)
        for seat in range(game.players):
            lead = standing(game, edition, seat, evaluation.features)[0]
            node.values[seat] = lead + WIN_POINTS * search.values[seat]
        return
    for count in range(int(last_seat == game.seat), 2):
        seat = game.seat + 0 if count else last_seat
        style = search.style + 0 if seat == search.seat else PLAIN
        forward(game, edition, seat, network, style, evaluation)
        node.values[seat] = value(network, evaluation)
    legal_moves(game, edition, search.moves)
    rate(game, edition, network, evaluation, search.moves)
    _keep_the_likeliest(node, search, next_bits(stream))
    for index in range(node.branch_count):
        branch = node.branches[index]
        branch.visits, branch.child, branch.outcomes, branch.total = 0, NO_NODE, 0, 0.0


@jit
def _keep_the_likeliest(node: Node, search: TreeSearch, bits: int) -> None:
    """Insertion-sort the likeliest moves into branches, starting at random to be fair to ties."""
    moves = search.moves
    branches, kept, index = node.branches, 0, below(bits, moves.count)
    for _ in range(moves.count):
        index = index + 1 if index + 1 < moves.count else 0
        logit = moves.ratings[index]
        if kept == MAX_BRANCHES and logit <= branches[kept - 1].logit:
            continue
        kept = min(kept + 1, MAX_BRANCHES)
        place = kept - 1
        while place and branches[place - 1].logit < logit:
            branches[place] = branches[place - 1]
            place -= 1
        branches[place].move, branches[place].logit = moves.items[index], logit
    node.branch_count = kept
