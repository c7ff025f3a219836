"""What an edition of Orléans may hold.

The limits keep every number inside its field in the engine: a game has at most 54 rounds, and no
place acts more than twice in one.
"""

from collections.abc import Hashable, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from simulator.editions.schemas import Amount, Few, Part, PlayerCounts, Prestige, Seated, Whole
from simulator.games.orleans.rules import names


def _distinct(items: Sequence[Hashable]) -> Sequence[Hashable]:
    for index, item in enumerate(items):
        if item in items[:index]:
            raise ValueError(f"lists {item} twice")
    return items


def _rising(spaces: list[int]) -> list[int]:
    if spaces != sorted(set(spaces)):
        raise ValueError("should rise from each space to the next")
    return spaces


def _is_a_tile(name: str) -> str:
    if name not in names.TILES:
        raise ValueError(f"should be a place tile: {', '.join(names.TILES)}")
    return name


def _fits_a_crowd(followers: dict[str, int]) -> dict[str, int]:
    if sum(followers.values()) > names.MOST_FOLLOWERS:
        raise ValueError(f"should be at most {names.MOST_FOLLOWERS} followers in all")
    return followers


OwnTrade = Literal["farmer", "boatman", "craftsman", "trader"]
Replaceable = Literal[OwnTrade, "knight", "scholar"]
Trade = Literal[Replaceable, "monk"]
GoodName = Literal["grain", "cheese", "wine", "wool", "brocade"]
Some = Annotated[Whole, Field(ge=1, le=9)]
Many = Annotated[Whole, Field(ge=0, le=99)]
Draws = Annotated[Whole, Field(ge=0, le=20)]
Step = Annotated[Whole, Field(ge=0, le=names.MOST_STEPS)]
Category = Annotated[Whole, Field(ge=1, le=2)]
Space = Annotated[Whole, Field(ge=1, le=names.MOST_DEVELOPMENT)]
Bathers = Annotated[Whole, Field(ge=1, le=names.MOST_BATHERS)]
Crowd = Annotated[dict[Trade, Many], AfterValidator(_fits_a_crowd)]
Spaces = Annotated[list[Space], Field(max_length=9), AfterValidator(_rising)]
Name = Annotated[str, Field(pattern=r"^\w{1,40}$")]
ALONG_A_TRACK = Field(max_length=names.MOST_STEPS)
DISTINCT = AfterValidator(_distinct)


class Good(Part):
    count: Many
    points: Many


class Goods(Part):
    grain: Good
    cheese: Good
    wine: Good
    wool: Good
    brocade: Good


class PlayerCount(Seated):
    followers: Crowd
    goods_removed: Many
    census_gain: Many
    census_loss: Many
    exclusions: Few
    extra_coins: list[Amount] = []
    extra_points: list[Prestige] = []


class Event(Part):
    count: Few


class Pilgrimage(Part):
    count: Some  # a game opens with one


class Income(Event):
    coins_per_status: Few


class Harvest(Event):
    foods: Annotated[list[GoodName], DISTINCT]
    coins: Many


class Taxes(Event):
    goods_per_coin: Annotated[Whole, Field(ge=1, le=99)]


class TradingDay(Event):
    coins_per_station: Few


class Events(Part):
    pilgrimage: Pilgrimage
    income: Income
    harvest: Harvest
    taxes: Taxes
    trading_day: TradingDay
    plague: Event


class Action(Part):
    followers: Annotated[
        list[Literal[Trade, "any"]], Field(min_length=1, max_length=names.MOST_SPACES)
    ]


class Scriptorium(Action):
    development: Few


class Hall(Part):
    spaces: Annotated[Whole, Field(ge=1, le=names.MOST_SPACES)]


class Actions(Part):
    farm_house: Action
    village: Action
    university: Action
    castle: Action
    monastery: Action
    ship: Action
    wagon: Action
    guildhall: Action
    scriptorium: Scriptorium
    town_hall: Hall


class FarmerTrack(Part):
    goods: Annotated[list[GoodName], ALONG_A_TRACK]


class BoatmanTrack(Part):
    coins: Annotated[list[Many], ALONG_A_TRACK]
    citizen: Step


class CraftsmanTrack(Part):
    steps: Step


class TraderTrack(Part):
    categories: Annotated[list[Category], ALONG_A_TRACK]


class KnightTrack(Part):
    start_draws: Draws
    draws: Annotated[list[Draws], ALONG_A_TRACK]
    citizen: Step


class ScholarTrack(Part):
    development: Annotated[list[Draws], ALONG_A_TRACK]


class Tracks(Part):
    farmer: FarmerTrack
    boatman: BoatmanTrack
    craftsman: CraftsmanTrack
    trader: TraderTrack
    knight: KnightTrack
    scholar: ScholarTrack

    @model_validator(mode="after")
    def _citizens_are_on_the_tracks(self) -> Self:
        for name, citizen, steps in (
            ("boatman", self.boatman.citizen, len(self.boatman.coins)),
            ("knight", self.knight.citizen, len(self.knight.draws)),
        ):
            if citizen > steps:
                raise ValueError(f"the {name}'s citizen is on step {citizen} of only {steps}")
        return self


class Development(Part):
    last_space: Space
    status_spaces: Spaces
    citizen_spaces: Spaces
    coin_spaces: Spaces
    coins: list[Many]

    @model_validator(mode="after")
    def _fits_the_track(self) -> Self:
        if len(self.coins) != len(self.coin_spaces):
            raise ValueError(
                f"coins needs an amount for each of the {len(self.coin_spaces)} spaces"
            )
        furthest = max([0, *self.status_spaces, *self.citizen_spaces, *self.coin_spaces])
        if furthest > self.last_space:
            raise ValueError(f"space {furthest} lies beyond the last space, {self.last_space}")
        return self


class Deed(Part):
    coins: Many
    development: Few = 0
    followers: Crowd

    @model_validator(mode="after")
    def _has_a_space(self) -> Self:
        if not any(self.followers.values()):
            raise ValueError("a deed needs at least one follower")
        return self


class Tile(Part):
    category: Category


class ActionTile(Action, Tile):
    pass


class Producer(ActionTile):
    good: GoodName


class Earner(ActionTile):
    coins: Many


class Teacher(ActionTile):
    development: Few


class Windmill(Teacher, Earner):
    pass


class Hospital(ActionTile):
    coins_per_status: Few


class Office(ActionTile):
    coins_per_station: Few


class StandIn(Tile):
    stand_in: Trade
    replaces: Annotated[list[Replaceable], DISTINCT]


class Bathhouse(ActionTile):
    drawn: Some
    placed: Bathers
    weaker_drawn: Some
    weaker_placed: Bathers


class Pharmacy(ActionTile):
    most_coins: Some
    development_per_coin: Few


class Tower(Hall, Tile):
    pass


class Tiles(Part):
    hayrick: Producer
    cheese_factory: Producer
    winery: Producer
    wool_manufacturer: Producer
    tailor_shop: Producer
    brewery: Earner
    windmill: Windmill
    library: Teacher
    hospital: Hospital
    sacristy: ActionTile
    herb_garden: StandIn
    bathhouse: Bathhouse
    shipping_line: Teacher
    pharmacy: Pharmacy
    cellar: Earner
    office: Office
    laboratory: ActionTile
    horse_wagon: ActionTile
    school: StandIn
    gunpowder_tower: Tower


class Route(Part):
    ends: Annotated[list[Name], Field(min_length=2, max_length=2), DISTINCT]
    kind: Literal["road", "water"]
    goods: Annotated[
        list[Annotated[Whole, Field(ge=0, le=names.MOST_GOODS_ON_ROUTE)]],
        Field(min_length=3, max_length=3),
    ]


class Map(Part):
    capital: Name
    towns: Annotated[list[Name], Field(max_length=names.MOST_TOWNS), DISTINCT]
    route: Annotated[dict[Name, Route], Field(max_length=names.MOST_ROUTES)]

    @model_validator(mode="after")
    def _knows_its_towns(self) -> Self:
        if self.capital not in self.towns:
            raise ValueError(f"the capital, {self.capital}, is not among map.towns")
        for name, route in self.route.items():
            for town in route.ends:
                if town not in self.towns:
                    raise ValueError(f"the route {name} leads to {town}, which is not in map.towns")
        return self


class Rulings(Part):
    three_event_stacks: bool
    excluded_places: Annotated[list[Annotated[str, AfterValidator(_is_a_tile)]], DISTINCT]
    players_exclude_places: bool
    weaker_bathhouse: bool


class Components(Part):
    start_coins: Many
    start_followers: Annotated[list[OwnTrade], DISTINCT]
    stations: Draws
    market_spaces: Annotated[Whole, Field(ge=1, le=20)]
    technology: Many
    coin_points: Many
    most_stations_citizens: Few
    good: Goods
    players: PlayerCounts[PlayerCount]
    event: Events
    action: Actions
    track: Tracks
    development: Development
    deed: Annotated[dict[Name, Deed], Field(max_length=names.MOST_DEEDS)]
    place: Tiles
    map: Map
    rulings: Rulings

    @model_validator(mode="after")
    def _can_be_set_up(self) -> Self:
        if len(self.start_followers) > self.market_spaces:
            raise ValueError("market_spaces has no room for all the start_followers")
        goods = sum(good["count"] for good in self.good.model_dump().values())
        for index, (players, count) in enumerate(self.players.model_dump(by_alias=True).items()):
            spaces = sum(route.goods[index] for route in self.map.route.values())
            if count["goods_removed"] + spaces > goods:
                raise ValueError(
                    f"{goods} goods are too few for {players} players, who remove "
                    f"{count['goods_removed']} and put {spaces} on the map"
                )
        return self
