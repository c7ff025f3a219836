"""`uct:N`: textbook UCT with random playouts. It is the baseline, so it is never tuned.

The tree holds sequences of moves, not positions. Each iteration imagines fresh dice and cards, and
chooses among the moves that are legal with those.
"""

import math
from typing import Any

from simulator.core.game import Game, Moves, apply, legal_moves, share_the_win
from simulator.core.jit import jit, subroutine
from simulator.core.luck import Stream, below, next_bits, splitmix
from simulator.core.records import Array, Int32, Record
from simulator.players.arithmetic import log
from simulator.players.mind import Desk
from simulator.players.simple import random_move

EXPLORATION = 0.7
LONGEST_PLAYOUT = 4000  # moves
ROOT = -1


class Arm(Record):
    """A move after a sequence of moves. Arms form a hash table; one with no visits is free."""

    parent: Int32
    move: Int32
    seat: Int32
    visits: Int32
    wins: float


@jit
def arms_for(iterations: int) -> int:
    return 4 * iterations + 1


@subroutine
def uct_move(
    game: Game,
    edition: Any,
    moves: Moves,
    iterations: int,
    stream: Stream,
    desk: Desk,
    arms: Array[Arm],
) -> int:
    size = arms_for(iterations)
    for slot in range(size):
        arms[slot].visits = 0
    for done in range(iterations):
        if desk.stop:
            break
        desk.position, desk.imagined.key = game, next_bits(stream)
        slot = _descend(edition, done, stream, desk, arms, size)
        _play_out(edition, stream, desk)
        while slot != ROOT:
            arms[slot].wins += desk.values[arms[slot].seat]
            slot = arms[slot].parent
        desk.iterations += 1
    return _most_visited(moves, arms, size)


@jit
def _descend(
    edition: Any, visits: int, stream: Stream, desk: Desk, arms: Array[Arm], size: int
) -> int:
    """Follow the tree until an arm has been added, and return the last arm."""
    game, slot = desk.position, ROOT
    while not game.over:
        legal_moves(game, edition, desk.moves)
        move = _select(desk.moves, slot, visits, stream, arms, size)
        parent, slot = slot, _find(arms, size, slot, move)
        arm = arms[slot]
        visits = arm.visits
        if visits == 0:
            arm.parent, arm.move, arm.seat, arm.wins = parent, move, game.seat, 0.0
        arm.visits += 1
        apply(game, edition, move, desk.imagined)
        if visits == 0:
            break
    return slot


@jit
def _select(
    moves: Moves, parent: int, visits: int, stream: Stream, arms: Array[Arm], size: int
) -> int:
    """An untried move at random if there is one, or else the highest upper bound."""
    best, top, untried = 0, -1.0, 0
    reach = EXPLORATION * math.sqrt(log(visits + 1))
    for index in range(moves.count):
        move = moves.items[index]
        arm = arms[_find(arms, size, parent, move)]
        if arm.visits == 0:
            moves.items[untried] = move
            untried += 1
        else:
            bound = arm.wins / arm.visits + reach / math.sqrt(arm.visits)
            if bound > top:
                best, top = move, bound
    return moves.items[below(next_bits(stream), untried)] if untried else best


@jit
def _play_out(edition: Any, stream: Stream, desk: Desk) -> None:
    game = desk.position
    for _ in range(LONGEST_PLAYOUT):
        if game.over:
            break
        legal_moves(game, edition, desk.moves)
        apply(game, edition, random_move(desk.moves, stream), desk.imagined)
    share_the_win(game, edition, desk.values)


@jit
def _most_visited(moves: Moves, arms: Array[Arm], size: int) -> int:
    best, top = moves.items[0], 0.0
    for index in range(moves.count):
        arm = arms[_find(arms, size, ROOT, moves.items[index])]
        if arm.visits and arm.visits + arm.wins / (arm.visits + 1) > top:
            best, top = arm.move, arm.visits + arm.wins / (arm.visits + 1)
    return best


@jit
def _find(arms: Array[Arm], size: int, parent: int, move: int) -> int:
    """The arm's slot, or the free one where it belongs."""
    slot = below(splitmix(move, parent), size)
    while arms[slot].visits and (arms[slot].parent != parent or arms[slot].move != move):
        slot = slot + 1 if slot + 1 < size else 0
    return slot
