"""A move is one int. Each game's own moves.py says what the parts stand for.

bits  0-7   kind
bits  8-15  subject
bits 16-23  detail
bits 24-30  extra
"""

from enum import IntEnum

from simulator.engine.bits import first, members, size
from simulator.engine.interface import Moves, offer
from simulator.engine.jit import jit
from simulator.engine.vectors import list_members

SUBJECT_SHIFT, DETAIL_SHIFT, EXTRA_SHIFT = 8, 16, 24
BYTE = 255


@jit
def move_of(kind: IntEnum, subject: int = 0, detail: int = 0, extra: int = 0) -> int:
    return kind.value | subject << SUBJECT_SHIFT | detail << DETAIL_SHIFT | extra << EXTRA_SHIFT


@jit
def kind_of(move: int) -> int:
    return move & BYTE


@jit
def subject_of(move: int) -> int:
    return move >> SUBJECT_SHIFT & BYTE


@jit
def detail_of(move: int) -> int:
    return move >> DETAIL_SHIFT & BYTE


@jit
def extra_of(move: int) -> int:
    return move >> EXTRA_SHIFT


@jit
def without_extra(move: int) -> int:
    return move & first(EXTRA_SHIFT)


@jit
def offer_subjects(moves: Moves, move: int, subjects: int) -> None:
    """Offer a move once for each subject in the set."""
    _offer_set(moves, move, SUBJECT_SHIFT, subjects)


@jit
def offer_details(moves: Moves, move: int, details: int) -> None:
    _offer_set(moves, move, DETAIL_SHIFT, details)


@jit
def offer_extras(moves: Moves, move: int, extras: int) -> None:
    _offer_set(moves, move, EXTRA_SHIFT, extras)


@jit
def _offer_set(moves: Moves, move: int, shift: int, group: int) -> None:
    """Offer a move for each member.

    Those below 16 cost no branch, since the processor could not predict their number.
    """
    for start in (0, 8):
        list_members(moves.items, moves.count, move | start << shift, shift, group >> start)
        moves.count += size(group >> start & BYTE)
    for member in members(group & ~first(16)):
        offer(moves, move | member << shift)
