"""A position. Fields marked as sets hold one bit per member: see `engine.bits`."""

from enum import IntEnum
from typing import Annotated

from simulator.engine import interface
from simulator.engine.interface import MAX_SEATS
from simulator.engine.luck import FIRST_GAME_PURPOSE
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.experiment import Choices

# The purposes of the rolls and draws. Each stack has its own.
BOARD_DEAL, WHITE_DICE, BLACK_DICE, RAT_DIE, CUSTOMER_DRAW, FIRST_MONK_DRAW = range(
    FIRST_GAME_PURPOSE, FIRST_GAME_PURPOSE + 6
)
FIRST_TRAVEL_DRAW = FIRST_MONK_DRAW + names.MONK_STACK_COUNT
FIRST_TRAVEL_REDRAW = FIRST_TRAVEL_DRAW + names.JOURNEYS

# The white banners of a village are numbered so that any set of them fits one int.
PLAY_BANNER, SCHOOL_BANNER, COUNCIL_BANNER, MEETING_BANNER, FIRST_CRAFT = range(5)
FIRST_FIELD = FIRST_CRAFT + names.CRAFT_TYPES
FIRST_CUSTOMER = FIRST_FIELD + names.MAX_FIELDS


class Phase(IntEnum):  # compare with ==: a field holds only the number, so `is` never matches
    """The decision that is pending."""

    ACTION = 0  # which banner to activate, and with which value
    DICE = 1
    PAYMENT = 2  # how to pay the next good
    WHITE_BANNERS = 3
    SCHOOL = 4
    HEADMAN = 5
    STEWARD = 6
    MONK_ACTION = 7  # whether to take up a monk's headman or steward
    REDRAW = 8  # whether to use the travel church
    MARKER = 9  # where the area or population council's marker goes
    TILE = 10
    BURIAL = 11
    DAY_LABORER = 12
    SANATORY = 13  # whether to use it against this invasion
    # Never seen between moves:
    BANNER_DONE = 14
    TURN_DONE = 15


class Village(Record):
    store: Int64  # a bundle of the goods that are not on fields
    market: Int64  # set of customers
    served: Int64  # set of customers
    coins: Int32
    tree: Int32  # story points that are not yet safe
    house: Int32
    time_paid: Int32
    lost_to_rats: Int32
    customer_prestige: Int32
    travel_prestige: Int16
    deaths: Int16
    laborers: Int16
    plowed_fields: Int16  # set
    craft_banners: Annotated[Array[Int16], names.CRAFT_TYPES]  # 0 where there is no building
    crafts: Int8  # set
    fields: Int8
    board: Int8
    clock: Int8  # time paid since the bridge
    villagers: Int8  # set of professions
    headman: Int8
    left_pupil: bool
    right_pupil: bool
    church: Int8
    church_ability: Int8  # the ability of its church, or NONE
    sanatory_used: Int8
    is_spared: bool  # spared from the invasion that other players have yet to decide on
    monks: Int8
    council: Int8
    council_ability: Int8
    marks: Int8  # set of areas or professions, on the council chamber
    has_meeting_place: bool
    markers: Int8  # on the meeting place
    tile: Int8  # the white banner beside which the 2/12 tile lies
    journeys: Int8
    travel_cards: Annotated[Array[Int8], names.JOURNEYS]
    banned: Choices  # the cards that an experiment bans
    pursued: Choices
    has_habit: bool


class Turn(Record):
    """What has been decided so far in the turn under way."""

    used: Int64  # set of white banners
    firm_goods: Int64  # still to pay
    goods_or_coins: Int64
    action: Int32  # the move that opened the turn
    spare_coins: Int32  # for changing dice, with the action's price set aside
    deaths_due: Int16
    coins_per_good: Int16
    seat: Int8  # differs from the game's while another player decides on the sanatory
    banner: Int8  # the white one being resolved
    school_visits: Int8  # still to come
    monk_action: Int8
    most_customers: Int8  # the most customers that may be paid for
    paid_customers: Int8
    free_customer_due: bool
    free_customer_taken: bool
    drawn: Int8  # the travel card that may be redrawn


class CraftColumn(Record):
    copies: Annotated[Array[Int8], names.MAX_CRAFT_CARDS]  # how many cards are left of each design


class Position(interface.Position):
    phase: Phase
    turns_this_round: Int8
    starter: Int8
    hand_owner: Int8
    hand_taken: bool
    hand_story: Int16
    rat: Int16  # pips from its start
    deaths: Int16
    chronicle: Annotated[Array[Int8], names.PROFESSION_COUNT]
    churches: Int16  # set, of those left
    councils: Int16  # set
    fields: Int8
    crafts: Annotated[Array[CraftColumn], names.CRAFT_TYPES]
    monk_tops: Annotated[Array[Int8], names.MONK_STACK_COUNT]
    monk_piles: Annotated[Array[Int16], names.MONK_STACK_COUNT]  # sets, under the top card
    travel_piles: Annotated[Array[Int16], names.JOURNEYS]  # sets
    pool: Int64  # see `dice`
    display: Int64  # set of customers
    customer_pile: Int64  # set
    turn: Turn
    villages: Annotated[Array[Village], MAX_SEATS]
