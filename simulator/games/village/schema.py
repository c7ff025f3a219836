"""What an edition of Village may hold.

The limits keep every number inside its field in the engine, until a game reaches the move cap.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from simulator.editions.schemas import (
    Amount,
    Few,
    Part,
    PlayerCounts,
    Prestige,
    Seated,
    Spaces,
    Time,
    Whole,
)
from simulator.games.village.rules import names

Some = Annotated[Whole, Field(ge=1, le=9)]
Cubes = Annotated[Whole, Field(ge=0, le=names.MOST_OF_A_CUBE)]
Wares = Annotated[Whole, Field(ge=0, le=names.MOST_OF_A_WARE)]
AtMarket = Annotated[Whole, Field(ge=1, le=names.MOST_AT_MARKET)]
Table = Annotated[list[Amount], Field(min_length=1, max_length=names.MOST_IN_TABLE)]


class Supply(Part):
    brown: Cubes
    pink: Cubes
    orange: Cubes
    green: Cubes
    # Players may hoard every other cube, and a round needs one.
    plague: Annotated[Whole, Field(ge=1, le=names.MOST_OF_A_CUBE)]
    scroll: Wares
    horse: Wares
    plow: Wares
    ox: Wares
    wagon: Wares
    grain: Wares
    coins: Amount


class Bag(Part):
    brown: Cubes
    pink: Cubes
    orange: Cubes
    green: Cubes


class SomeSpaces(Part):
    """Spaces of several kinds, which may not all be left out."""

    @model_validator(mode="after")
    def _is_not_empty(self) -> Self:
        if not any(self.model_dump().values()):
            raise ValueError("at least one of these must be more than 0")
        return self


class Seeds(SomeSpaces):
    harvest: Spaces
    family: Spaces
    crafts: Spaces
    market: Spaces
    travel: Spaces
    council: Spaces
    church: Spaces


class Chronicle(SomeSpaces):
    farmyard: Spaces
    crafts: Spaces
    travel: Spaces
    council: Spaces
    church: Spaces


class PlayerCount(Seated):
    bag: Bag
    spaces: Seeds
    stalls: AtMarket
    chronicle: Chronicle
    graves: Annotated[Whole, Field(ge=1, le=20)]
    extra_coins: list[Amount] = []
    extra_prestige: list[Prestige] = []


class Harvest(Part):
    grain: Spaces
    with_horse: Spaces
    with_ox: Spaces


class Craft(Part):
    train_time: Time
    produce_time: Time
    price: dict[Literal["brown", "pink", "orange", "green", "grain"], Few]


class Crafts(Part):
    wainwright: Craft
    stables: Craft
    office: Craft
    smithy: Craft


class Mill(Part):
    time: Time
    grain: Few
    coins_gained: Some


class Market(Part):
    queue: AtMarket
    green: Few
    time: Time


class City(Part):
    prestige: Amount = 0
    coins: Few = 0
    cubes: Few = 0


class Cities(Part):
    a: City
    b: City
    c: City
    d: City
    e: City
    f: City


class Path(Part):
    brown: Few
    pink: Few
    orange: Few


class Paths(Part):
    village_a: Path
    village_f: Path
    a_b: Path
    a_d: Path
    b_c: Path
    b_d: Path
    c_d: Path
    c_e: Path
    d_e: Path
    d_f: Path
    e_f: Path


class Travel(Part):
    time: Time
    wagons: Few
    prestige: Table
    city: Cities
    path: Paths


class Stage(Part):
    time: Time
    prestige: Amount


class Stages(Part):
    first: Stage = Field(alias="1")
    second: Stage = Field(alias="2")
    third: Stage = Field(alias="3")
    fourth: Stage = Field(alias="4")


class Privileges(Part):
    cubes: Some
    coins: Few
    prestige: Annotated[Whole, Field(ge=1, le=999)]


class Council(Part):
    green: Few
    scrolls: Few
    stage: Stages
    privilege: Privileges


class FirstWindow(Part):
    prestige: Amount


class Window(Part):
    grain: Spaces
    prestige: Amount


class Windows(Part):
    first: FirstWindow = Field(alias="1")
    second: Window = Field(alias="2")
    third: Window = Field(alias="3")
    fourth: Window = Field(alias="4")


class Church(Part):
    brown: Few
    time: Time
    window: Windows


class Mass(Part):
    monks: Spaces
    pieces: Spaces
    pick_coins: Few
    majority_prestige: Amount


class Customer(Part):
    goods: dict[Literal["scroll", "horse", "plow", "ox", "wagon", "grain"], Few]
    prestige: Amount


class Customers(Part):
    cards: Annotated[list[Customer], Field(max_length=names.MOST_CUSTOMERS)]


class Rulings(Part):
    coins_at_well: bool
    limited_supply: bool


class Components(Part):
    generations: Annotated[list[Some], Field(min_length=4, max_length=4)]
    start_coins: Annotated[Whole, Field(ge=0, le=99)]
    life_track: Annotated[Whole, Field(ge=1, le=99)]
    grain_limit: Spaces
    plague_time: Time
    well_cubes: Some
    coin_prestige: Annotated[Whole, Field(ge=0, le=99)]
    chronicle_prestige: Table
    supply: Supply
    players: PlayerCounts[PlayerCount]
    harvest: Harvest
    craft: Crafts
    mill: Mill
    market: Market
    travel: Travel
    council: Council
    church: Church
    mass: Mass
    customers: Customers
    rulings: Rulings

    @model_validator(mode="after")
    def _can_end(self) -> Self:
        for players, count in self.players.model_dump(by_alias=True).items():
            deaths = min(count["graves"], sum(count["chronicle"].values()))
            if deaths > int(players) * sum(self.generations):
                raise ValueError(
                    f"{players} families are too few to fill the graves or the chronicle, "
                    "so their game could never end"
                )
        return self
