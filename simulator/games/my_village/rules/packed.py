"""An edition as compiled code reads it, for one player count.

A banner is the set of its dice sums. Goods are bundles: see `goods`.
"""

from typing import Annotated

from simulator.engine.interface import MOST_SEATS
from simulator.engine.records import Array, Int8, Int16, Int64, Record
from simulator.games.my_village.rules import names

Table = Annotated[Array[Int16], names.MOST_IN_TABLE + 1]


class Card(Record):
    """A church, council chamber, meeting place or field."""

    banner: Int16
    time: Int8
    use_time: Int8
    prestige: Int16
    spaces: Int8


class Craft(Record):
    time: Int8
    use_time: Int8
    spaces: Int8
    designs: Int8  # cards with the same banner are one design
    banners: Annotated[Array[Int16], names.MOST_CRAFT_CARDS]
    copies: Annotated[Array[Int8], names.MOST_CRAFT_CARDS]


class Price(Record):
    """The black banner of a monk or a journey."""

    firm_goods: Int64
    goods_or_coins: Int64
    coins_per_good: Int16
    time: Int8
    banner: Int16


class Monk(Price):
    action: Int8


class MonkStack(Record):
    count: Int8
    cards: Annotated[Array[Monk], names.MOST_IN_STACK]


class TravelCard(Record):
    onward_goods: Int64
    onward_coins: Int8
    onward_time: Int8
    prestige: Int16
    chapel: bool


class TravelStack(Record):
    price: Price
    count: Int8
    cards: Annotated[Array[TravelCard], names.MOST_IN_STACK]


class Customer(Record):
    goods: Int64
    banner: Int16
    prestige: Int16


class Steward(Record):
    banner: Int16
    display: Int8
    most: Int8
    time: Table  # by the number of customers paid for
    coins: Table


class Purse(Record):
    """What a seat, a board or an experiment gives a player at the start."""

    coins: Int16
    story: Int16
    prestige: Int16


class Choices(Record):
    """Sets of churches and of council chambers."""

    churches: Int8
    councils: Int8


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    banned: Choices  # for the tested player
    reserved: Choices  # banned for the others
    pursued: Choices
    granted: Choices
    gift: Purse


class Packed(Record):
    players: Int8
    white_dice: Int8
    black_dice: Int8
    turns_per_round: Int8
    deaths_to_end: Int8
    rat_distance: Int16
    life_track: Int8
    plague_die_time: Int8
    day_laborer_prestige: Int16
    death_per_crossing: bool
    trading_free_card_alone: bool

    chronicle_spaces: Int8
    chronicle_story: Table
    most_windows: Int8
    window_prestige: Table  # by the number of windows
    hand: Card
    school_banner: Int16
    play_banners: Annotated[Array[Int16], names.BOARD_COUNT]
    steward: Steward

    churches: Annotated[Array[Card], names.CARDS_OF_A_KIND]
    sanatory_uses: Int8
    cloister_windows: Int8
    councils: Annotated[Array[Card], names.CARDS_OF_A_KIND]
    monetary_coins: Int16
    prestige_per_card: Int16
    prestige_per_villager: Int16
    meeting_place: Card
    field: Card
    field_copies: Int8
    crafts: Annotated[Array[Craft], names.CRAFT_TYPES]
    monks: Annotated[Array[MonkStack], names.MONK_STACK_COUNT]
    travel: Annotated[Array[TravelStack], names.JOURNEYS]

    customer_count: Int8
    customer_time: Int8
    customers: Annotated[Array[Customer], names.MOST_CUSTOMERS]
    customers_showing: Annotated[Array[Int64], names.HIGHEST_SUM + 1]  # by banner value

    seat_purses: Annotated[Array[Purse], MOST_SEATS]
    board_purses: Annotated[Array[Purse], names.BOARD_COUNT]
    terms: Terms
