"""The kinds of move, and what the other parts of a move (see `engine.moves`) stand for."""

from enum import IntEnum

from simulator.engine.jit import jit
from simulator.engine.moves import extra_of, move_of

FOR_COINS, FOR_DEVELOPMENT = range(2)  # the reward for a deed
ITEMS = ("station", "follower", "development", "good", "tile", "technology")  # lost to torture
A_STATION, A_FOLLOWER, A_STEP, A_GOOD, A_TILE, A_TECHNOLOGY = range(6)
IN_HAND = 63  # in place of the town of a station, or the place of a technology


class Kind(IntEnum):
    PASS = 0
    DRAW = 1  # subject: how many
    RECALL = 2  # subject: the place; detail: the space
    ACTIVATE = 3  # subject: the place
    PREPARE = 4
    FILL = 5  # subject: the follower, or NO_FOLLOWER
    # The actions. Their subject is the place.
    RECRUIT = 6  # detail: the trade
    TRAVEL = 7  # detail: the route; extra: the good, or NO_GOOD
    STUDY = 8  # detail: the coins paid
    DONATE = 9  # detail: the trade; extra: see `donation`
    USE = 10
    # The decisions that follow.
    TILE = 11  # subject: the place
    BATHE = 12  # subject: the place; detail: the space; extra: the follower
    TECHNOLOGY = 13  # subject: the place; detail: the space
    SACRISTY = 14
    FOOD = 15  # subject: the good
    FORFEIT = 16  # subject: the item; detail: its town, good or place
    EXCLUDE = 17  # subject: the place
    KEEP = 18  # subject: the follower


@jit
def donation(hall: int, trade: int, deed: int, reward: int) -> int:
    return move_of(Kind.DONATE, hall, trade, deed << 1 | reward)


@jit
def deed_of(move: int) -> int:
    return extra_of(move) >> 1


@jit
def reward_of(move: int) -> int:
    return extra_of(move) & 1
