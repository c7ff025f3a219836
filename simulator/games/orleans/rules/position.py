"""A position. For the fields marked as sets see `bits`, and for crowds and masks `crowds`."""

from enum import IntEnum
from typing import Annotated

from simulator.engine import interface
from simulator.engine.interface import MAX_SEATS
from simulator.engine.luck import FIRST_GAME_PURPOSE
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.experiment import Orders

GOOD_DRAW, EVENT_DRAW, BAG_DRAW, BATHHOUSE_DRAW, PLAGUE_DRAW, TORTURE_DRAW = range(
    FIRST_GAME_PURPOSE, FIRST_GAME_PURPOSE + 6
)
Goods = Annotated[Array[Int8], names.GOOD_TYPES]  # how many of each
RoutesByGood = Annotated[Array[Int64], names.GOOD_TYPES]  # sets


class Phase(IntEnum):  # compare with ==: a field holds only the number, so `is` never matches
    """The decision that is pending."""

    EXCLUDE = 0
    DRAW = 1
    RECALL = 2
    KEEP = 3  # which of those that the later Bathhouse has drawn
    PLAN = 4  # which place to put followers on next
    FILL = 5  # who goes on its next empty space
    ACT = 6
    TILE = 7
    DONATE = 8  # whether another follower leaves the same hall
    BATHE = 9
    TECHNOLOGY = 10
    SACRISTY = 11
    FOOD = 12
    TORTURE = 13
    # Never seen between moves:
    ROUND_DUE = 14
    CENSUS_DONE = 15
    DRAW_DONE = 16
    PLAN_DONE = 17
    ACTION_DONE = 18
    EVENT_DONE = 19


class Site(Record):
    """One of a player's places. All zero unless the player has it."""

    empty: Int8  # set of spaces
    holds: Annotated[Array[Int8], names.MAX_SPACES]


class Player(Record):
    bag: Int64  # crowds
    market: Int64
    followers: Int64  # all that the player has, wherever they are
    stations: Int64  # set of towns
    places: Int32  # sets of places
    active: Int32
    staffed: Int32  # the places that hold a follower
    mechanised: Int32  # the places that hold a technology
    coins: Int32
    extra_points: Int16
    tortures: Int16  # items lost in the whole game
    citizens: Int8
    development: Int8
    town: Int8
    stations_left: Int8
    technology: Int8  # not yet placed
    has_placed_technology: bool
    tracks: Annotated[Array[Int8], names.TRADE_COUNT]  # recruits so far, monks too
    goods: Goods
    sites: Annotated[Array[Site], names.PLACE_COUNT]
    orders: Orders
    has_habit: bool


class Turn(Record):
    """What has been decided so far by the player whose decision is pending."""

    takers: Annotated[Array[Int64], names.MAX_SPACES]  # masks: who may still go on each space
    hand: Int64  # crowd, drawn at the Bathhouse
    last: Int32  # the last recall, donation or Bathhouse move, which the next must follow
    debt: Int16  # items still to be lost to torture
    left: Int8  # recalls allowed, Bathhouse placements or food due, or exclusions to come
    floor: Int8  # the first place that may still be planned, or given a technology
    farmer_floor: Int8  # the same for a technology on a farmer's space
    place: Int8  # the place that is being filled
    spaces: Int8  # set of its empty spaces that are yet to be decided
    filled: Int8  # how many of the others were filled, and left empty
    skipped: Int8
    is_preparing: bool
    after_torture: Phase


class Losses(Record):
    """What has left the game."""

    followers: Int64  # crowd
    goods: Goods
    technology: Int8


class Position(interface.Position):
    """A position. `turns` counts whole rounds, since only then has a plan paid off."""

    phase: Phase
    starter: Int8
    event: Int8  # NONE before round 1
    passed: Int8  # set of seats
    technology: Int8
    events: Annotated[Array[Int8], names.EVENT_TYPES]  # how many of each are still to come
    goods: Goods
    torture_draws: Annotated[Array[Int8], MAX_SEATS]  # in this round
    track_citizens: Int8  # set of the trades whose track still has one
    tiles: Int32  # set of the places on offer
    development_citizens: Int64  # set of spaces
    followers: Int64  # crowd: the supply
    built: Int64  # set of the towns with a station, but never the capital
    laden: RoutesByGood  # the routes that hold the good
    twice_laden: RoutesByGood
    deeds: Annotated[Array[Int64], names.MAX_DEEDS]  # crowds still wanted
    lost: Losses
    turn: Turn
    seats: Annotated[Array[Player], MAX_SEATS]
