"""An edition as compiled code reads it, for one player count."""

from typing import Annotated

from simulator.engine.interface import MOST_SEATS
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.village.rules import names
from simulator.games.village.rules.position import Stock

Table = Annotated[Array[Int16], names.MOST_IN_TABLE + 1]  # prestige, by a count from 0


class Price(Record):
    cubes: Int64  # bundle; coins may stand in
    wares: Int64  # bundle
    time: Int8


class Place(Record):
    """Somewhere that a member can be. A field that does not apply there is 0."""

    fares: Annotated[Array[Int64], names.CITY_COUNT]  # the cubes for a trip from here
    neighbours: Int32  # set of places
    prestige: Int16  # for each member here at the end
    chapter: Int8
    time: Int8  # to train or to step up here
    grain: Int8  # to be promoted here
    goods: Int8  # set, of those made here
    reward_prestige: Int16
    reward_coins: Int8
    reward_cubes: Int8


class Good(Record):
    price: Price
    workshop: Int8  # a place
    time: Int8  # to produce it


class Customer(Record):
    wares: Int64  # bundle
    twins: Int64  # set of the earlier customers that are just like this one
    prestige: Int16


class Purse(Record):
    """What a seat or an experiment gives a player at the start, from outside the supply."""

    coins: Int16
    prestige: Int16


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    banned: Int16  # set of areas
    forced: Int16
    gift: Purse


class Packed(Record):
    players: Int8
    generations: Int32  # bundle
    start_coins: Int8
    life_track: Int8
    grain_limit: Int8
    plague_time: Int8
    well_cubes: Int8
    coins_at_well: bool
    coin_prestige: Int16
    supply: Stock

    bag_cubes: Int64  # bundle, added each round
    seeds: Annotated[Array[Int8], names.SPACE_COUNT]
    chronicle: Int64  # bundle of spaces, by chapter
    chapter_places: Annotated[Array[Int32], names.CHAPTER_COUNT]  # sets
    graves: Int8
    chronicle_prestige: Table
    travel_prestige: Table
    places: Annotated[Array[Place], names.PLACE_COUNT]

    harvest: Int8
    horse_harvest: Int8
    ox_harvest: Int8
    goods: Annotated[Array[Good], names.GOOD_TYPES]
    mill: Price
    mill_coins: Int8
    trip: Price  # besides the path's cubes
    council_cubes: Int64  # bundle
    council_scrolls: Int64  # bundle
    privilege_cubes: Int8
    privilege_coins: Int8
    privilege_prestige: Int16
    church_cubes: Int64  # bundle
    church_time: Int8
    monks: Int8
    mass_pieces: Int8
    pick_coins: Int8
    majority_prestige: Int16

    stalls: Int8
    queue: Int8
    sale: Price
    customer_count: Int8
    customers: Annotated[Array[Customer], names.MOST_CUSTOMERS]

    seat_purses: Annotated[Array[Purse], MOST_SEATS]
    terms: Terms
