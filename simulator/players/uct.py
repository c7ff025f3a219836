"""`uct:N`: textbook UCT with random playouts. It is the baseline, so it is never tuned.

The tree holds sequences of moves, not positions. Each iteration imagines fresh dice and cards, and
chooses among the moves that are legal with those.
"""

import math
from typing import Any

from simulator.engine.interface import Moves, Position, apply, legal_moves, share_the_win
from simulator.engine.jit import jit, on_demand
from simulator.engine.luck import Stream, below, next_bits, splitmix
from simulator.engine.records import Array, Int32, Record
from simulator.players.arithmetic import log
from simulator.players.random import random_move
from simulator.players.search import Search

EXPLORATION = 0.7
MAX_PLAYOUT_MOVES = 4000
ROOT = -1


class Edge(Record):
    """A move after a sequence of moves. Edges form a hash table; one with no visits is free."""

    parent: Int32
    move: Int32
    seat: Int32
    visits: Int32
    wins: float


@jit
def edges_for(iterations: int) -> int:
    return 4 * iterations + 1


@on_demand
def uct_move(
    game: Position,
    edition: Any,
    moves: Moves,
    iterations: int,
    stream: Stream,
    search: Search,
    edges: Array[Edge],
) -> int:
    size = edges_for(iterations)
    for slot in range(size):
        edges[slot].visits = 0
    for done in range(iterations):
        if search.stop:
            break
        search.position, search.imagined.key = game, next_bits(stream)
        slot = _descend(edition, done, stream, search, edges, size)
        _play_out(edition, stream, search)
        while slot != ROOT:
            edges[slot].wins += search.values[edges[slot].seat]
            slot = edges[slot].parent
        search.iterations += 1
    return _most_visited(moves, edges, size)


@jit
def _descend(
    edition: Any, visits: int, stream: Stream, search: Search, edges: Array[Edge], size: int
) -> int:
    """Follow the tree until an edge has been added, and return the last edge."""
    game, slot = search.position, ROOT
    while not game.over:
        legal_moves(game, edition, search.moves)
        move = _select(search.moves, slot, visits, stream, edges, size)
        parent, slot = slot, _find(edges, size, slot, move)
        edge = edges[slot]
        visits = edge.visits
        if visits == 0:
            edge.parent, edge.move, edge.seat, edge.wins = parent, move, game.seat, 0.0
        edge.visits += 1
        apply(game, edition, move, search.imagined)
        if visits == 0:
            break
    return slot


@jit
def _select(
    moves: Moves, parent: int, visits: int, stream: Stream, edges: Array[Edge], size: int
) -> int:
    """An untried move at random if there is one, or else the highest upper bound."""
    best, top, untried = 0, -1.0, 0
    exploration = EXPLORATION * math.sqrt(log(visits + 1))
    for index in range(moves.count):
        move = moves.items[index]
        edge = edges[_find(edges, size, parent, move)]
        if edge.visits == 0:
            moves.items[untried] = move
            untried += 1
        else:
            bound = edge.wins / edge.visits + exploration / math.sqrt(edge.visits)
            if bound > top:
                best, top = move, bound
    return moves.items[below(next_bits(stream), untried)] if untried else best


@jit
def _play_out(edition: Any, stream: Stream, search: Search) -> None:
    game = search.position
    for _ in range(MAX_PLAYOUT_MOVES):
        if game.over:
            break
        legal_moves(game, edition, search.moves)
        apply(game, edition, random_move(search.moves, stream), search.imagined)
    share_the_win(game, edition, search.values)


@jit
def _most_visited(moves: Moves, edges: Array[Edge], size: int) -> int:
    best, top = moves.items[0], 0.0
    for index in range(moves.count):
        edge = edges[_find(edges, size, ROOT, moves.items[index])]
        if edge.visits and edge.visits + edge.wins / (edge.visits + 1) > top:
            best, top = edge.move, edge.visits + edge.wins / (edge.visits + 1)
    return best


@jit
def _find(edges: Array[Edge], size: int, parent: int, move: int) -> int:
    """The edge's slot, or the free one where it belongs."""
    slot = below(splitmix(move, parent), size)
    while edges[slot].visits and (edges[slot].parent != parent or edges[slot].move != move):
        slot = slot + 1 if slot + 1 < size else 0
    return slot
