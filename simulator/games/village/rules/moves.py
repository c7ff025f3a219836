"""The kinds of move, and what the other parts of a move (see `engine.moves`) stand for.

subject  a space, colour, good, privilege or customer, or the place that a member is sent to or
         taken from
detail   a cube, a number of coins, or the member's generation, from 0
extra    the way: the place that a trip starts from, or how a price is paid
"""

from enum import IntEnum

from simulator.engine.moves import extra_of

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


way_of = extra_of
