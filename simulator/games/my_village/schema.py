"""What an edition of My Village may hold.

The limits keep every number inside its field in the engine, until a game reaches the move cap.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainValidator, field_validator, model_validator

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
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.dice import VALUES


def _banner(value: Any) -> list[int] | str:
    if value == "any":
        return "any"
    sums = value if isinstance(value, list) else [value]
    if not sums or not all(each in VALUES for each in sums):
        raise ValueError('should be "any" or a list of dice sums from 2 to 12')
    return sorted({int(each) for each in sums})


Banner = Annotated[Any, PlainValidator(_banner)]
Goods = dict[Literal["horse", "beer", "plow", "scroll", "wagon", "any"], Few]
Onward = dict[Literal["horse", "beer", "plow", "scroll", "wagon", "any", "coins", "time"], Few]
Table = Annotated[list[Amount], Field(max_length=names.MOST_IN_TABLE)]


class PlayerCount(Seated):
    white_dice: Annotated[Whole, Field(ge=0, le=12)]
    black_dice: Annotated[Whole, Field(ge=0, le=12)]
    turns_each: Annotated[Whole, Field(ge=1, le=6)]
    deaths_to_end: Annotated[Whole, Field(ge=1, le=99)]
    rat_distance: Annotated[Whole, Field(ge=1, le=999)]
    extra_coins: list[Amount] = []
    extra_story: list[Amount] = []
    extra_prestige: list[Prestige] = []

    def suit(self, players: int) -> None:
        needed = 2 * players * self.turns_each
        if self.white_dice + self.black_dice < needed:
            raise ValueError(f"a round needs {needed} dice, and white_dice + black_dice is less")
        super().suit(players)


class Hand(Part):
    banner: Banner
    prestige: Prestige


class Steward(Part):
    banner: Banner
    display: Annotated[Whole, Field(ge=0, le=names.MOST_CUSTOMERS)]
    time: Annotated[list[Time], Field(min_length=1, max_length=names.MOST_IN_TABLE)]
    coins: Table

    @model_validator(mode="after")
    def _prices_pair_up(self) -> Self:
        if len(self.time) != len(self.coins):
            raise ValueError("time and coins must be lists of the same length")
        return self


class School(Part):
    banner: Banner


class Board(Part):
    banner: Banner
    extra_coins: Amount = 0
    extra_story: Amount = 0
    extra_prestige: Prestige = 0


class Boards(Part):
    a: Board
    b: Board
    c: Board
    d: Board


class Church(Part):
    banner: Banner
    time: Time
    prestige: Prestige


class Sanatory(Church):
    uses: Spaces


class Cloister(Church):
    windows: Spaces


class Churches(Part):
    sanatory: Sanatory
    cloister: Cloister
    trading: Church
    travel: Church


class Building(Part):
    banner: Banner
    time: Time
    use_time: Time
    prestige: Prestige


class BuildingWithSpaces(Building):
    spaces: Spaces


class MonetaryCouncil(Building):
    coins_gained: Amount


class AreaCouncil(Building):
    prestige_per_card: Amount  # never negative, since the engine always places the marker


class PopulationCouncil(Building):
    prestige_per_villager: Amount


class Councils(Part):
    monetary: MonetaryCouncil
    guild: BuildingWithSpaces
    area: AreaCouncil
    population: PopulationCouncil


class Fields(Building):
    copies: Annotated[Whole, Field(ge=0, le=names.MOST_FIELDS)]


class Craft(Part):
    good: str
    banners: Annotated[list[Banner], Field(max_length=names.MOST_CRAFT_CARDS)]
    time: Time
    use_time: Time
    spaces: Spaces


class Crafts(Part):
    stables: Craft
    brewery: Craft
    smithy: Craft
    office: Craft
    wainwright: Craft

    @field_validator("*")
    @classmethod
    def _makes_its_own_good(cls, craft: Craft, info: Any) -> Craft:
        good = names.GOODS[names.CRAFTS.index(info.field_name)]
        if craft.good != good:
            raise ValueError(f"good must be {good}, since each good has one building that makes it")
        return craft


class Priced(Part):
    banner: Banner
    time: Time
    goods: Goods = {}
    coins_per_good: Amount = 0  # 0: coins are not accepted


class Monk(Priced):
    action: Literal["story_2", "story_3", "school", "school_twice", "headman", "steward"]


MonkStack = Annotated[list[Monk], Field(max_length=names.MOST_IN_STACK)]


class Monks(Part):
    quill: MonkStack
    goblet: MonkStack
    rosary: MonkStack


class TravelCard(Part):
    prestige: Prestige
    onward: Onward = {}
    chapel: bool = False


class TravelStack(Priced):
    cards: Annotated[list[TravelCard], Field(max_length=names.MOST_IN_STACK)]


class Travel(Part):
    a: TravelStack
    b: TravelStack
    c: TravelStack
    d: TravelStack
    e: TravelStack


class Customer(Part):
    banner: Banner
    goods: Goods = {}
    prestige: Prestige


class Customers(Part):
    use_time: Time
    cards: Annotated[list[Customer], Field(max_length=names.MOST_CUSTOMERS)]


class Rulings(Part):
    death_per_crossing: bool
    trading_free_card_alone: bool


class Components(Part):
    start_coins: Annotated[list[Amount], Field(min_length=4, max_length=4)]
    life_track: Annotated[Whole, Field(ge=1, le=99)]
    chronicle_story: Table
    window_prestige: Annotated[list[Prestige], Field(max_length=names.MOST_IN_TABLE)]
    day_laborer_prestige: Prestige
    plague_die_time: Time
    players: PlayerCounts[PlayerCount]
    hand: Hand
    steward: Steward
    school: School
    board: Boards
    church: Churches
    council: Councils
    meeting_place: BuildingWithSpaces
    field: Fields
    craft: Crafts
    monk: Monks
    travel: Travel
    customers: Customers
    rulings: Rulings

    @model_validator(mode="after")
    def _cloister_fits(self) -> Self:
        if self.church.cloister.windows > len(self.window_prestige):
            raise ValueError("church.cloister.windows is more than window_prestige has entries")
        return self
