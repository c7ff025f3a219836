"""An edition as compiled code reads it, for one player count."""

from typing import Annotated

from simulator.engine.interface import MOST_SEATS
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.position import Goods, Orders

BySpace = Annotated[Array[Int8], names.MOST_SPACES]
ByDevelopment = Annotated[Array[Int16], names.MOST_DEVELOPMENT + 1]
STAND_IN_CASES = 4  # with neither, the Herb Garden, the School, or both


class Place(Record):
    """A field that does not apply to the place is 0."""

    takers: Annotated[Array[Int64], STAND_IN_CASES * names.MOST_SPACES]  # masks
    needs: Annotated[Array[Int64], 1 << names.MOST_SPACES]  # crowds, for each set of spaces
    trades: BySpace  # what each space asks for
    twins: BySpace  # sets: the spaces that ask for the same, itself among them
    spaces: Int8  # sets
    technology_spaces: Int8
    farmer_spaces: Int8
    recruits: Int8  # set of trades
    area: Int8
    way: Int8  # of a vehicle
    good: Int8  # or NO_GOOD
    coins: Int8
    coins_per_status: Int8
    coins_per_station: Int8
    development: Int8
    stand_in: Int8  # a trade
    replaces: Int8  # set of trades


class Track(Record):
    """A reward is a good, coins, a category of tile, draws or development, by steps taken."""

    steps: Int8
    citizen: Int8  # the step that holds one, or 0
    rewards: Annotated[Array[Int8], names.MOST_STEPS + 1]


class Deed(Record):
    followers: Int64  # crowd
    coins: Int8
    development: Int8


class Town(Record):
    routes: Annotated[Array[Int64], 2]  # sets, by way
    neighbours: Int64  # set of towns


class Route(Record):
    ends: Int8  # the sum of its two towns
    goods: Int8


class Purse(Record):
    """What a seat or an experiment gives a player at the start."""

    coins: Int16
    points: Int16


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    orders: Orders  # for the tested player
    reserved_tiles: Int32  # sets of places
    granted_tiles: Int32
    granted_sites: Int32  # that start with a technology
    gift: Purse


class Packed(Record):
    players: Int8
    rounds: Int8
    start_coins: Int8
    stations: Int8
    market_spaces: Int8
    technology: Int8
    coin_points: Int8
    most_stations_citizens: Int8
    start_followers: Int64  # crowds
    followers: Int64
    goods: Goods
    good_points: Goods
    goods_removed: Int8
    census_gain: Int8
    census_loss: Int8

    events: Annotated[Array[Int8], names.EVENT_TYPES]
    three_event_stacks: bool
    income_coins: Int8
    foods: Int8  # set of goods
    harvest_coins: Int8
    goods_per_coin: Int8
    trading_day_coins: Int8

    tracks: Annotated[Array[Track], names.TRADE_COUNT]
    last_space: Int8
    citizen_spaces: Int64  # sets
    coin_spaces: Int64
    status: ByDevelopment
    coins_so_far: ByDevelopment

    places: Annotated[Array[Place], names.PLACE_COUNT]
    tiles: Int32  # set of the places that are in play
    tiles_up_to: Annotated[Array[Int32], 3]  # sets, by the highest category
    exclusions: Int8  # by all players together
    bathhouse_drawn: Int8
    bathhouse_placed: Int8
    pharmacy_coins: Int8
    pharmacy_development: Int8

    deed_count: Int8
    deeds: Annotated[Array[Deed], names.MOST_DEEDS]
    capital: Int8
    route_count: Int8
    towns: Annotated[Array[Town], names.MOST_TOWNS]
    routes: Annotated[Array[Route], names.MOST_ROUTES]

    seat_purses: Annotated[Array[Purse], MOST_SEATS]
    terms: Terms
