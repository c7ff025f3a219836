"""A move is one int:

bits  0-7   kind
bits  8-15  subject: a space, colour, good, privilege or customer, or the place that a member is
            sent to or taken from
bits 16-23  detail: a cube, a number of coins, or the member's generation, from 0
bits 24-30  way: the place that a trip starts from, or how a price is paid
"""

from enum import IntEnum

from simulator.core.bits import members
from simulator.core.game import Moves, offer
from simulator.core.jit import jit

WITH_CUBES, OTHERWISE = range(2)  # otherwise: a scroll in the council chamber, time in the church
COINS_ALONE = 4  # in place of the colour of an offer


class Kind(IntEnum):
    TAKE = 0  # subject: the space; detail: the cube
    WELL = 1
    OFFER = 2  # subject: the colour; detail: the coins among the offer
    CHOOSE = 3  # subject: the space
    # The actions.
    HARVEST = 4
    BIRTH = 5
    RECALL = 6
    TRAIN = 7
    PRODUCE = 8
    BUY = 9
    MILL = 10
    SERVE = 11
    TRAVEL = 12
    COUNCIL = 13
    PRIVILEGE = 14
    CHURCH = 15
    # The decisions that follow.
    PAY = 16  # subject: the colour; detail: the coins that stand in
    CUBE = 17
    GOOD = 18
    BURY = 19
    PICK = 20
    PROMOTE = 21
    PASS = 22


@jit
def move_of(kind: Kind, subject: int = 0, detail: int = 0, way: int = 0) -> int:
    return kind.value | subject << 8 | detail << 16 | way << 24


@jit
def kind_of(move: int) -> int:
    return move & 255


@jit
def subject_of(move: int) -> int:
    return move >> 8 & 255


@jit
def detail_of(move: int) -> int:
    return move >> 16 & 255


@jit
def way_of(move: int) -> int:
    return move >> 24


@jit
def offer_subjects(moves: Moves, move: int, subjects: int) -> None:
    """Offer a move once for each subject in the set."""
    for subject in members(subjects):
        offer(moves, move | subject << 8)


@jit
def offer_details(moves: Moves, move: int, details: int) -> None:
    for detail in members(details):
        offer(moves, move | detail << 16)
