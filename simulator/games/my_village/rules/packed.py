"""My Village's components: their values, and the record of them that the rules read.

The limits keep every number inside its field, until a game reaches the move cap.
A banner is held as the set of its dice sums. Goods are bundles: see `goods`.
"""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, cast

from pydantic import PlainValidator

from simulator.declaration.board_game import Cards
from simulator.declaration.components import (
    ITSELF,
    NEW_CARD,
    Component,
    Values,
    added,
    by_players,
    deck,
    derived,
    inline,
    open_deck,
    part,
    printed,
    stack,
)
from simulator.declaration.limits import (
    AMOUNT,
    FEW,
    MANY,
    PRESTIGE,
    SPACES,
    TIME,
    amounts,
    bundle,
    by_count,
    checked,
    list_of,
    packed_as,
    whole,
    word,
)
from simulator.engine.bits import set_of
from simulator.engine.bundles import bundle_of
from simulator.engine.interface import MAX_SEATS
from simulator.engine.records import Array, Int8, Int16, Int64
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.experiment import Terms
from simulator.games.my_village.rules.names import (
    MAX_IN_DECK,
    MAX_IN_STACK,
    MAX_IN_TABLE,
    VALUES,
)


def banner_of(sums: str | list[int]) -> int:
    """The set of values that activate a banner, from an edition's list or "any"."""
    return set_of(VALUES if isinstance(sums, str) else sums)


def _banner(value: Any) -> list[int] | str:
    if value == "any":
        return "any"
    sums = value if isinstance(value, list) else [value]
    if not sums or not all(each in VALUES for each in sums):
        raise ValueError('should be "any" or a list of dice sums from 2 to 12')
    return sorted({int(each) for each in sums})


def _designs(craft: Values) -> Counter[int]:
    """A craft's designs. Cards with the same banner are one design."""
    return Counter(sorted(map(banner_of, craft["banners"])))


def _goods(printed: dict[str, int]) -> int:
    return bundle_of(printed, GOODS)


def _quarters(deck: Values, measure: Callable[[Values], int]) -> int:
    """Four times the mean of a measure over a deck's cards."""
    return 4 * sum(map(measure, deck["cards"])) // max(len(deck["cards"]), 1)


def _has_few_goods(gain: dict[str, int]) -> None:
    if any(gain.get(good, 0) > names.MAX_GAINED for good in GOODS):
        raise ValueError(f"should have at most {names.MAX_GAINED} goods of a type")


BANNER = packed_as(banner_of, Annotated[Any, PlainValidator(_banner)])
GOODS = (*names.GOODS, "any")
GAIN = checked(amounts((*GOODS, "coins", "story"), MANY), _has_few_goods)
GAINED = "Gained on buying it, such as 2 coins + 1 story point + 1 wild good, or none"
PRICE_GOODS = "Dark side: goods in its price, such as 2 horses, or none"
PRICE_RATE = "Dark side: coins accepted in place of each good (0 if coins are not accepted)"
BLACK_BANNER = "The numbers on the black banner"
Table = Annotated[Array[Int16], MAX_IN_TABLE + 1]
BySeat = Annotated[Array[Int16], MAX_SEATS]


class PlayerCount(Component):
    white_dice: Int8 = printed(whole(0, 12), "White dice in the pool")
    black_dice: Int8 = printed(whole(0, 12), "Black dice in the pool")
    turns_each: Int8 = printed(whole(1, 6), "Turns of each player in a round")
    deaths_to_end: Int8 = printed(whole(1, 99), "Filled coffin spaces that end the game")
    rat_distance: Int16 = printed(
        whole(1, 999), "Steps from the rat's starting space to the rat invasion space"
    )
    extra_coins: BySeat = printed(list_of(AMOUNT), "Extra starting coins, seat by seat", [])
    extra_story: BySeat = printed(
        list_of(AMOUNT), "Extra story points on the tree, seat by seat", []
    )
    extra_prestige: BySeat = printed(list_of(PRESTIGE), "Extra prestige, seat by seat", [])

    @staticmethod
    def check(values: Values, card: str) -> None:
        needed = 2 * int(card) * values["turns_each"]
        if values["white_dice"] + values["black_dice"] < needed:
            raise ValueError(f"a round needs {needed} dice, and white_dice + black_dice is less")


class Hand(Component):
    banner: Int16 = printed(BANNER, BLACK_BANNER)
    prestige: Int16 = printed(PRESTIGE, "Prestige for owning it at the end")


class Steward(Component):
    banner: Int16 = printed(BANNER, BLACK_BANNER)
    display: Int8 = printed(whole(0, names.MAX_CUSTOMERS), "Customers on display")
    time: Table = printed(
        by_count(list_of(TIME, 1, MAX_IN_TABLE)), "Hourglasses for taking 1, 2, 3 and 4 customers"
    )
    coins: Table = printed(
        by_count(list_of(AMOUNT, most=MAX_IN_TABLE)), "Coins for taking 1, 2, 3 and 4 customers"
    )
    most: Int8 = derived(lambda steward: len(steward["time"]))

    @staticmethod
    def check(values: Values, card: str) -> None:
        if len(values["time"]) != len(values["coins"]):
            raise ValueError("time and coins must be lists of the same length")


class School(Component):
    banner: Int16 = printed(BANNER, "The numbers on the school's white banner")


class Board(Component):
    banner: Int16 = printed(BANNER, "The two numbers on the white play banner, such as 5 or 6")
    extra_coins: Int16 = printed(AMOUNT, "Extra starting coins", 0)
    extra_story: Int16 = printed(AMOUNT, "Extra story points on the tree", 0)
    extra_prestige: Int16 = printed(PRESTIGE, "Extra prestige", 0)


class Price(Component):
    """What a card's black banner asks."""

    time: Int8 = printed(TIME, "Dark side: hourglasses to buy it")
    goods = printed(bundle(GOODS), PRICE_GOODS, {})
    coins_per_good: Int16 = printed(AMOUNT, PRICE_RATE, 0)
    coins: Int16 = added(AMOUNT, "Dark side: coins in its price, besides any for goods", 0)
    firm_goods: Int64 = derived(lambda card: _goods(card["goods"]) * (not card["coins_per_good"]))
    goods_or_coins: Int64 = derived(
        lambda card: _goods(card["goods"]) * bool(card["coins_per_good"])
    )
    is_only_time: bool = derived(lambda card: not (card["coins"] or _goods(card["goods"])))


class BuildingPrice(Price):
    """A building's price, which in the first release was only time."""

    goods = added(bundle(GOODS), PRICE_GOODS, {})
    coins_per_good: Int16 = added(AMOUNT, PRICE_RATE, 0)


class Gain(Component):
    """What buying a church or a council chamber brings, once."""

    goods: Int64 = derived(_goods)
    coins: Int8 = derived(lambda gain: gain.get("coins", 0))
    story: Int8 = derived(lambda gain: gain.get("story", 0))


class Church(Component):
    ability: Int8 = printed(
        word(names.CHURCHES), "The church whose ability it has", only=[NEW_CARD]
    )
    banner: Int16 = printed(BANNER, "Dark side: the numbers on the black banner, such as 6 or 8")
    price: BuildingPrice = inline(BuildingPrice)
    prestige: Int16 = printed(PRESTIGE, "Light side: prestige points")
    uses: Int8 = printed(
        SPACES, "Light side: octagonal spaces, one for each rat invasion avoided", only=["sanatory"]
    )
    windows: Int8 = printed(
        SPACES, "Light side: church windows that it starts with", only=["cloister"]
    )
    gain: Gain = added(GAIN, GAINED, {})


class Building(Component):
    banner: Int16 = printed(BANNER, "The numbers on its banner")
    price: BuildingPrice = inline(BuildingPrice)
    use_time: Int8 = printed(TIME, "Light side: hourglasses to use it (0 if none)")
    prestige: Int16 = printed(PRESTIGE, "Light side: prestige points")


class Council(Building):
    ability: Int8 = printed(
        word(names.COUNCILS), "The council chamber whose ability it has", only=[NEW_CARD]
    )
    prestige: Int16 = printed(PRESTIGE, "Light side: fixed prestige points (0 if none)")
    coins_gained: Int16 = printed(AMOUNT, "Coins that it gives", only=["monetary"])
    spaces: Int8 = printed(SPACES, "Light side: octagonal spaces for wild goods", only=["guild"])
    # These are never negative, since the engine always places the marker.
    prestige_per_card: Int16 = printed(
        AMOUNT, "Light side: prestige for each card of a marked kind", only=["area"]
    )
    prestige_per_villager: Int16 = printed(
        AMOUNT, "Light side: prestige for each marked villager who is alive", only=["population"]
    )
    gain: Gain = added(GAIN, GAINED, {})


class MeetingPlace(Building):
    spaces: Int8 = printed(SPACES, "Light side: octagonal spaces")


class Field(Building):
    copies: Int8 = printed(whole(0, names.MAX_FIELDS), "Field cards in the box")


class Craft(Component):
    good = printed(str, "The good that it makes (cannot be changed)")
    cards = printed(
        list_of(BANNER, most=names.MAX_CRAFT_CARDS),
        "The banner number of each of the four cards, with commas between them",
        key="banners",
    )
    price: BuildingPrice = inline(BuildingPrice)
    use_time: Int8 = printed(TIME, "Light side: hourglasses to use it (0 if none)")
    spaces: Int8 = printed(SPACES, "Light side: octagonal spaces for goods")
    designs: Int8 = derived(lambda craft: len(_designs(craft)))
    banners: Annotated[Array[Int16], names.MAX_CRAFT_CARDS] = derived(_designs)
    copies: Annotated[Array[Int8], names.MAX_CRAFT_CARDS] = derived(
        lambda craft: _designs(craft).values()
    )

    @staticmethod
    def check(values: Values, card: str) -> None:
        if values["good"] != (good := names.GOODS[names.CRAFTS.index(card)]):
            raise ValueError(f"good must be {good}, since each good has one building that makes it")


class Monk(Component):
    banner: Int16 = printed(BANNER, BLACK_BANNER)
    price: Price = inline(Price)
    action: Int8 = printed(
        word(names.MONK_ACTIONS),
        "Its action: story_2 or story_3 (story points), school, school_twice, headman or steward",
    )


class MonkStack(Component):
    cards: Annotated[Array[Monk], MAX_IN_STACK] = stack(Monk, MAX_IN_STACK, ITSELF)
    count: Int8 = derived(len)


class TravelCard(Component):
    prestige: Int16 = printed(PRESTIGE, "Light side: prestige points")
    onward_goods: Int64 = printed(
        packed_as(_goods, amounts((*GOODS, "coins", "time"), FEW)),
        "Light side: the gray banner, such as 1 coin, 1 beer or 3 time. Type none if it has none",
        {},
        key="onward",
    )
    onward_coins: Int8 = derived(lambda card: card["onward"].get("coins", 0))
    onward_time: Int8 = derived(lambda card: card["onward"].get("time", 0))
    chapel: bool = printed(bool, "Does it show the chapel? yes or no", False)


class TravelStack(Component):
    banner: Int16 = printed(BANNER, "Dark side: the numbers on the black banner")
    price: Price = inline(Price)
    cards: Annotated[Array[TravelCard], MAX_IN_STACK] = stack(TravelCard, MAX_IN_STACK)
    count: Int8 = derived(lambda travel: len(travel["cards"]))


class Customer(Component):
    banner: Int16 = printed(BANNER, "The numbers on the white banner, or any for a question mark")
    goods: Int64 = printed(
        bundle(GOODS), "Goods to serve it, such as 2 horses + 1 beer, or 1 any good", {}
    )
    prestige: Int16 = printed(PRESTIGE, "Prestige points")


class Customers(Component):
    use_time: Int8 = printed(TIME, "Hourglasses to serve a customer (0 if none)")
    cards: Annotated[Array[Customer], names.MAX_CUSTOMERS] = stack(Customer, names.MAX_CUSTOMERS)
    count: Int8 = derived(lambda customers: len(customers["cards"]))
    showing: Annotated[Array[Int64], names.MAX_SUM + 1]  # sets, by banner value
    # The deck's means, for the network: in quarters, eighths and sixteenths.
    mean_prestige: Int16 = derived(lambda deck: _quarters(deck, lambda card: card["prestige"]))
    mean_goods: Int16 = derived(
        lambda deck: _quarters(deck, lambda card: 2 * sum(card["goods"].values()))
    )
    share_for_any: Int16 = derived(
        lambda deck: _quarters(deck, lambda card: 4 * (card["banner"] == "any"))
    )


class Rulings(Component):
    death_per_crossing: bool = printed(
        bool, "Does a villager die for each crossing of the bridge in one turn? yes or no"
    )
    trading_free_card_alone: bool = printed(
        bool, "May the trading church take its free customer and no other? yes or no"
    )


class Packed(Component):
    """An edition, for one player count."""

    cards = cast(Cards, None)  # the churches' and councils' names, for plain Python
    players: Int8
    turns_per_round: Int8
    start_coins: BySeat = printed(
        list_of(AMOUNT, 4, 4), "Starting coins of the first, second, third and fourth player"
    )
    life_track: Int8 = printed(
        whole(1, 99), "Clouds on the life time track, not counting the bridge"
    )
    chronicle_story: Table = printed(
        list_of(AMOUNT, most=MAX_IN_TABLE),
        "Story points on a profession's first and second chronicle space",
    )
    chronicle_spaces: Int8 = derived(lambda values: len(values["chronicle_story"]))
    window_prestige: Table = printed(
        by_count(list_of(PRESTIGE, most=MAX_IN_TABLE)),
        "Prestige for 1, 2, 3, ... church windows, from the table at the top left",
    )
    most_windows: Int8 = derived(lambda values: len(values["window_prestige"]))
    day_laborer_prestige: Int16 = printed(
        PRESTIGE, "Prestige for each day laborer, with its minus sign"
    )
    plague_die_time: Int8 = printed(TIME, "Hourglasses for each black die taken")
    table: PlayerCount = by_players(PlayerCount)
    hand: Hand = part(Hand)
    steward: Steward = part(Steward)
    school: School = part(School)
    boards: Annotated[Array[Board], names.BOARD_COUNT] = deck(Board, names.BOARDS, "board")
    churches: Annotated[Array[Church], MAX_IN_DECK] = open_deck(
        Church, names.CHURCHES, "church", MAX_IN_DECK
    )
    councils: Annotated[Array[Council], MAX_IN_DECK] = open_deck(
        Council, names.COUNCILS, "council", MAX_IN_DECK
    )
    church_count: Int8 = derived(lambda values: len(values["church"]))
    council_count: Int8 = derived(lambda values: len(values["council"]))
    meeting_place: MeetingPlace = part(MeetingPlace)
    field: Field = part(Field)
    crafts: Annotated[Array[Craft], names.CRAFT_TYPES] = deck(Craft, names.CRAFTS, "craft")
    monks: Annotated[Array[MonkStack], names.MONK_STACK_COUNT] = deck(
        MonkStack, names.MONK_STACKS, "monk"
    )
    travel: Annotated[Array[TravelStack], names.JOURNEYS] = deck(TravelStack, names.TRAVEL_STACKS)
    customers: Customers = part(Customers)
    rulings: Rulings = part(Rulings)
    terms: Terms

    @staticmethod
    def check(values: Values, card: str) -> None:
        for name, church in values["church"].items():
            if church.get("windows", 0) > len(values["window_prestige"]):
                raise ValueError(f"church.{name}.windows is more than window_prestige has entries")
