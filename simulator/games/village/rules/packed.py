"""Village's components: their values, and the record of them that the rules read.

The limits keep every number inside its field, until a game reaches the move cap.
"""

from typing import Annotated, Any

from simulator.declaration.components import (
    Component,
    Values,
    by_players,
    deck,
    derived,
    part,
    printed,
    stack,
)
from simulator.declaration.limits import (
    AMOUNT,
    FEW,
    MANY,
    PRESTIGE,
    SOME,
    SPACES,
    TIME,
    amounts,
    bundle,
    list_of,
    packed_as,
    whole,
)
from simulator.engine.bundles import bundle_of, one
from simulator.engine.interface import MAX_SEATS
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.village.rules import names
from simulator.games.village.rules.experiment import Terms
from simulator.games.village.rules.names import CUBES, MAX_IN_TABLE, RANKS, WARES


def _by_count(table: list[int]) -> list[int]:
    """Index a printed table by count.

    It starts at 1, and its last entry stands for any higher count.
    """
    return [0, *table, *table[-1:] * (MAX_IN_TABLE - len(table))]


def _so_many(kind: int) -> Any:
    """A number of one cube or ware, held as a bundle."""
    return packed_as(lambda count: count * one(kind), FEW)


CUBE_COUNT = whole(0, names.MAX_OF_A_CUBE)
WARE_COUNT = whole(0, names.MAX_OF_A_WARE)
AT_MARKET = whole(1, names.MAX_AT_MARKET)
TABLE = packed_as(_by_count, list_of(AMOUNT, 1, MAX_IN_TABLE))
GENERATIONS = packed_as(
    lambda counts: sum(n * one(age) for age, n in enumerate(counts)), list_of(SOME, 4, 4)
)
Table = Annotated[Array[Int16], MAX_IN_TABLE + 1]
BySeat = Annotated[Array[Int16], MAX_SEATS]


class Price(Component):
    """The cubes and wares among a component's values, as bundles. Coins may stand in for cubes."""

    cubes: Int64 = derived(lambda price: bundle_of(price, CUBES))
    wares: Int64 = derived(lambda price: bundle_of(price, WARES))


class Supply(Price):
    brown = printed(CUBE_COUNT, "Brown cubes")
    pink = printed(CUBE_COUNT, "Pink cubes")
    orange = printed(CUBE_COUNT, "Orange cubes")
    green = printed(CUBE_COUNT, "Green cubes")
    # Players may hoard every other cube, and a round needs one.
    plague = printed(whole(1, names.MAX_OF_A_CUBE), "Plague cubes")
    scroll = printed(WARE_COUNT, "Scrolls")
    horse = printed(WARE_COUNT, "Horses")
    plow = printed(WARE_COUNT, "Plows")
    ox = printed(WARE_COUNT, "Oxen")
    wagon = printed(WARE_COUNT, "Wagons")
    grain = printed(WARE_COUNT, "Bags of grain")
    coins: Int32 = printed(AMOUNT, "Coins")


class Bag(Component):
    brown = printed(CUBE_COUNT, "Brown cubes added to the green bag")
    pink = printed(CUBE_COUNT, "Pink cubes added to the green bag")
    orange = printed(CUBE_COUNT, "Orange cubes added to the green bag")
    green = printed(CUBE_COUNT, "Green cubes added to the green bag")


class SomeSpaces(Component):
    """Spaces of several kinds, which may not all be left out."""

    @staticmethod
    def check(values: Values, card: str) -> None:
        if not any(values.values()):
            raise ValueError("at least one of these must be more than 0")


class Seeds(SomeSpaces):
    harvest = printed(SPACES, "Cubes drawn for the grain harvest")
    family = printed(SPACES, "Cubes drawn for the family")
    crafts = printed(SPACES, "Cubes drawn for the crafts")
    market = printed(SPACES, "Cubes drawn for the market")
    travel = printed(SPACES, "Cubes drawn for travel")
    council = printed(SPACES, "Cubes drawn for the council chamber")
    church = printed(SPACES, "Cubes drawn for the church")


class Chronicle(SomeSpaces):
    farmyard = printed(SPACES, "Open spaces for the farmyard")
    crafts = printed(SPACES, "Open spaces for the crafts")
    travel = printed(SPACES, "Open spaces for travel")
    council = printed(SPACES, "Open spaces for the council chamber")
    church = printed(SPACES, "Open spaces for the church")


class PlayerCount(Component):
    bag: Int64 = part(Bag, lambda bag: bundle_of(bag, CUBES))  # the plague cubes join them
    spaces: Annotated[Array[Int8], names.SPACE_COUNT] = part(Seeds, dict.values)
    stalls: Int8 = printed(AT_MARKET, "Customers in front of the stalls")
    chronicle: Int64 = part(Chronicle, lambda spaces: bundle_of(spaces, names.CHAPTERS))
    graves: Int8 = printed(whole(1, 20), "Open anonymous graves")
    extra_coins: BySeat = printed(list_of(AMOUNT), "Extra coins at the start, seat by seat", [])
    extra_prestige: BySeat = printed(
        list_of(PRESTIGE), "Extra prestige at the start, seat by seat", []
    )


class Harvest(Component):
    grain: Int8 = printed(SPACES, "Bags of grain with a member alone")
    with_horse: Int8 = printed(SPACES, "Bags of grain with a horse and a plow")
    with_ox: Int8 = printed(SPACES, "Bags of grain with an ox and a plow")


class Craft(Component):
    train_time: Int8 = printed(TIME, "Hourglasses beside the gray member")
    produce_time: Int8 = printed(TIME, "Hourglasses in the production arrow")
    price: Price = printed(
        amounts((*names.COLOURS, "grain"), FEW),
        "Cubes or grain that buy the good, such as 1 pink + 1 orange",
    )


class Mill(Price):
    time: Int8 = printed(TIME, "Hourglasses")
    grain = printed(FEW, "Bags of grain paid")
    coins_gained: Int8 = printed(SOME, "Coins received")


class Market(Price):
    queue: Int8 = printed(AT_MARKET, "Spaces in the waiting line")
    green = printed(FEW, "Green cubes for every sale but the opener's first")
    time: Int8 = printed(TIME, "Hourglasses for every sale but the opener's first")


class City(Component):
    prestige: Int16 = printed(AMOUNT, "Prestige in the city's circle", 0)
    coins: Int8 = printed(FEW, "Coins in the city's circle", 0)
    cubes: Int8 = printed(FEW, "Cubes of choice in the city's circle", 0)


class Path(Component):
    brown = printed(FEW, "Brown cubes on the path")
    pink = printed(FEW, "Pink cubes on the path")
    orange = printed(FEW, "Orange cubes on the path")


class Travel(Component):
    time: Int8 = printed(TIME, "Hourglasses for a trip")
    wagons: Int64 = printed(_so_many(names.WAGON), "Wagons for a trip")
    prestige: Table = printed(TABLE, "Prestige for 1, 2, 3, ... cities")
    city = deck(City, names.CITIES)
    path = deck(Path, names.PATHS)


class Stage(Component):
    time: Int8 = printed(TIME, "Hourglasses to step up to it")
    prestige: Int16 = printed(AMOUNT, "Prestige for each member there at the end")


class Privileges(Component):
    cubes: Int8 = printed(SOME, "Cubes of choice from the second")
    coins: Int8 = printed(FEW, "Coins paid for the fourth")
    prestige: Int16 = printed(whole(1, 999), "Prestige from the fourth")


class Council(Component):
    green: Int64 = printed(_so_many(names.GREEN), "Green cubes for a step")
    scrolls: Int64 = printed(_so_many(names.SCROLL), "Scrolls for a step, in place of the cubes")
    stages: Annotated[Array[Stage], names.RANK_COUNT] = deck(Stage, RANKS, "stage")
    privilege: Privileges = part(Privileges)


class Window(Component):
    grain: Int8 = printed(
        SPACES, "Bags of grain between it and the window to its right", only=RANKS[1:]
    )
    prestige: Int16 = printed(AMOUNT, "Prestige for each member there at the end")


class Church(Component):
    brown: Int64 = printed(_so_many(names.BROWN), "Brown cubes to enter the black bag")
    time: Int8 = printed(TIME, "Hourglasses to enter it, in place of the cubes")
    windows: Annotated[Array[Window], names.RANK_COUNT] = deck(Window, RANKS, "window")


class Mass(Component):
    monks: Int8 = printed(SPACES, "Black monks in the bag")
    pieces: Int8 = printed(SPACES, "Pieces that leave the bag")
    pick_coins: Int8 = printed(FEW, "Coins to pick a member")
    majority_prestige: Int16 = printed(AMOUNT, "Prestige for the majority")


class Customer(Component):
    wares: Int64 = printed(
        bundle(WARES), "The goods and grain asked for, such as 2 grain + 1 horse", key="goods"
    )
    prestige: Int16 = printed(AMOUNT, "Prestige")
    twins: Int64  # set of the earlier customers that are just like this one


class Customers(Component):
    cards: Annotated[Array[Customer], names.MAX_CUSTOMERS] = stack(Customer, names.MAX_CUSTOMERS)
    count: Int8 = derived(lambda customers: len(customers["cards"]))


class Rulings(Component):
    coins_at_well: bool = printed(bool, "Whether coins may stand in for cubes at the well")
    limited_supply = printed(
        bool, "Whether goods, grain and coins are limited to the printed counts"
    )


class Place(Record):
    """Somewhere that a member can be. A field that does not apply there is 0."""

    fares: Annotated[Array[Int64], names.CITY_COUNT]  # the cubes for a trip from here
    neighbours: Int32  # set of places
    prestige: Int16  # for each member here at the end
    chapter: Int8
    time: Int8  # to train or to step up here
    grain: Int8  # to be promoted here
    goods: Int8  # set, of those made here
    reward: City


class Good(Record):
    price: Price
    workshop: Int8  # a place
    time: Int8  # to produce it


class Packed(Component):
    """An edition, for one player count."""

    players: Int8
    generations: Int32 = printed(GENERATIONS, "A family's members with the numbers 1, 2, 3 and 4")
    start_coins: Int8 = printed(MANY, "Coins for each player at the start")
    life_track: Int8 = printed(whole(1, 99), "Spaces on the life time track")
    grain_limit: Int8 = printed(SPACES, "Spaces for bags of grain")
    plague_time: Int8 = printed(TIME, "Time lost for a plague cube")
    well_cubes: Int8 = printed(SOME, "Cubes of one colour that the well takes")
    coin_prestige: Int16 = printed(MANY, "Prestige for each coin at the end")
    chronicle_prestige: Table = printed(
        TABLE, "Prestige for 1, 2, 3, ... members in the chronicle; the last is for any more"
    )
    supply: Supply = part(Supply)
    table: PlayerCount = by_players(PlayerCount)
    harvest: Harvest = part(Harvest)
    crafts: Annotated[Array[Craft], names.WORKSHOP_COUNT] = deck(Craft, names.WORKSHOPS, "craft")
    mill: Mill = part(Mill)
    market: Market = part(Market)
    travel: Travel = part(Travel)
    council: Council = part(Council)
    church: Church = part(Church)
    mass: Mass = part(Mass)
    customers: Customers = part(Customers)
    rulings: Rulings = part(Rulings)
    places: Annotated[Array[Place], names.PLACE_COUNT]
    chapter_places: Annotated[Array[Int32], names.CHAPTER_COUNT]  # sets
    goods: Annotated[Array[Good], names.GOOD_TYPES]
    terms: Terms

    @staticmethod
    def check(values: Values, card: str) -> None:
        for players, count in values["players"].items():
            deaths = min(count["graves"], sum(count["chronicle"].values()))
            if deaths > int(players) * sum(values["generations"]):
                raise ValueError(
                    f"{players} families are too few to fill the graves or the chronicle, "
                    "so their game could never end"
                )
