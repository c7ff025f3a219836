"""The kinds of move, and what the other parts of a move (see `engine.moves`) stand for.

subject  a card, good, banner, profession, space or the first die
detail   a craft's design, a field, a profession or the second die
extra    a number: the banner value, or the meeting place's markers spent on the dice
"""

from enum import IntEnum

from simulator.engine.interface import Moves
from simulator.engine.jit import jit
from simulator.engine.moves import (
    extra_of,
    kind_of,
    move_of,
    offer_extras,
    offer_subjects,
    subject_of,
)
from simulator.games.my_village.rules.names import CRAFT_TYPES


class Kind(IntEnum):
    # The actions that open a turn. All but the headman carry a banner value.
    HEADMAN = 0
    HAND = 1
    FORFEIT_HAND = 2  # costs no time, and so is the nearest thing to a pass
    STEWARD = 3
    CHURCH = 4  # subject: which
    COUNCIL = 5  # subject: which
    MEETING_PLACE = 6
    FIELD = 7
    CRAFT = 8  # subject: which; detail: its design
    MONK = 9  # subject: the stack
    TRAVEL = 10
    WHITE_BANNERS = 11
    # The decisions that follow.
    DICE = 12
    PAY_GOOD = 13  # subject: a good from the store, or WILD
    PAY_FIELD_PLOW = 14  # subject: the field
    PAY_COINS = 15
    USE = 16  # subject: the white banner
    PLOW = 17  # subject: PLOW or WILD; detail: the field
    ENROL = 18
    ADVANCE = 19
    PLACE_LEFT_PUPIL = 20  # subject: the profession
    PLACE_RIGHT_PUPIL = 21
    WALK = 22  # subject: the headman's space
    TAKE = 23  # subject: the customer
    MARK = 24  # subject: an area or a profession
    TILE = 25  # subject: the white banner
    BURY = 26  # subject: the profession
    HIRE = 27
    ACCEPT = 28
    DECLINE = 29
    END = 30


number_of = extra_of
offer_values = offer_extras  # an action, once for each banner value


@jit
def offer_each(moves: Moves, kind: Kind, subjects: int) -> None:
    offer_subjects(moves, move_of(kind), subjects)


@jit
def opening_of(action: int) -> int:
    """An action's index in `names.OPENINGS`."""
    kind = kind_of(action)
    if kind == Kind.CRAFT:
        return kind + subject_of(action)
    return kind + (CRAFT_TYPES - 1) * int(kind > Kind.CRAFT)
