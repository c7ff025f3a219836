"""A position. For the fields marked as sets and bundles, see `engine.bits` and `engine.bundles`."""

from enum import IntEnum
from typing import Annotated

from simulator.engine import interface
from simulator.engine.interface import MAX_SEATS
from simulator.engine.luck import FIRST_GAME_PURPOSE
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.village.rules import names

CUBE_DRAW, CUSTOMER_DRAW, MASS_DRAW = range(FIRST_GAME_PURPOSE, FIRST_GAME_PURPOSE + 3)


class Phase(IntEnum):  # compare with ==: a field holds only the number, so `is` never matches
    """The decision that is pending."""

    TURN = 0  # which cube to take, or the well
    OFFER = 1  # what to throw into the well
    CHOICE = 2  # which action to take: at the well, or in a last turn that finds the board empty
    ACTION = 3
    PRODUCTION = 4  # whether the member just trained goes to work
    PRIVILEGE = 5  # after a step in the council chamber
    PAYMENT = 6  # how many coins stand in for the next colour
    CUBES = 7  # which cubes to take, where the player may choose
    GOOD = 8
    SALE = 9
    BURIAL = 10
    PICK = 11
    PROMOTION = 12
    # Never seen between moves:
    PICKS_DONE = 13
    PROMOTIONS_DONE = 14
    SALE_DONE = 15
    TURN_DONE = 16


class Stock(Record):
    cubes: Int64  # bundle
    wares: Int64  # bundle
    coins: Int32


class Family(Stock):
    served: Int64  # set of customers
    people: Annotated[Array[Int32], names.PLACE_COUNT]  # bundles, by generation
    places: Annotated[Array[Int32], names.GENERATIONS]  # sets: where a generation has members
    living: Int32  # bundle
    unborn: Int32  # bundle
    cities: Int32  # set of places
    time_paid: Int32
    rank_prestige: Int32  # of the living members in the council chamber and the church
    customer_prestige: Int32
    travel_prestige: Int32  # these four are on the prestige track
    council_prestige: Int32
    mass_prestige: Int32
    extra_prestige: Int32
    clock: Int8  # time paid since the bridge
    chronicled: Int8
    deaths: Int8
    banned: Int16  # set of areas, by an experiment
    forced: Int16
    duties: Int16  # the forced areas not yet used in this round
    has_habit: bool


class Turn(Record):
    """What has been decided so far in the turn under way. A mass ends a round's last turn."""

    owed: Int64  # bundle of cubes
    deed: Int32  # the action that those cubes pay for, or that the pending decision follows
    deaths_due: Int16  # at the end of the turn
    sale_deaths: Int16  # due at once
    seat: Int8  # differs from the game's at a market day or a mass
    space: Int8
    may_decline: bool
    cubes_due: Int8
    floor: Int8  # choices that could come in any order are made in rising order
    sellers: Int8  # set of the seats that have not passed; 0 outside a market day
    free_sale: bool
    pieces: Int8  # still to come out of the black bag


class Position(interface.Position):
    phase: Phase
    starter: Int8
    next_starter: Int8
    ender: Int8  # who filled the chronicle or the graves
    last_turns: Int8  # still to come, once there is an ender
    free_graves: Int8
    deaths: Int16
    free_chronicle: Int64  # bundle, by chapter
    open_places: Int32  # set: whoever dies there enters the chronicle
    green_bag: Int64  # bundle
    spaces: Annotated[Array[Int64], names.SPACE_COUNT]  # bundles
    cubes_left: Int16  # on the spaces
    round_began: Int16  # the turns that were finished when this round began
    customers_drawn: Int8
    waiting: Int8
    queue: Annotated[Array[Int8], names.MAX_AT_MARKET]
    stalls: Int64  # set of customers
    pile: Int64  # set
    supply: Stock
    turn: Turn
    families: Annotated[Array[Family], MAX_SEATS]
