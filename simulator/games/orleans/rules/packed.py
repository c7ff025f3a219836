"""The components of Orléans: their values, and the record of them that the rules read.

The limits keep every number inside its field: a game has at most 54 rounds, and no place acts
more than twice in one.
"""

from typing import Annotated

from pydantic import Field

from simulator.declaration.components import (
    Component,
    Values,
    added,
    by_players,
    deck,
    derived,
    named,
    part,
    printed,
)
from simulator.declaration.limits import (
    AMOUNT,
    FEW,
    MANY,
    PRESTIGE,
    SOME,
    SPACES,
    amounts,
    checked,
    distinct,
    list_of,
    packed_as,
    some_of,
    whole,
    word,
)
from simulator.engine.bits import set_of
from simulator.engine.interface import MAX_SEATS
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import crowd_of
from simulator.games.orleans.rules.experiment import Terms
from simulator.games.orleans.rules.names import GOODS, MAX_STEPS, PLACES, TRADES


def _rises(spaces: list[int]) -> None:
    if spaces != sorted(set(spaces)):
        raise ValueError("should rise from each space to the next")


def _is_a_tile(name: str) -> None:
    if name not in names.TILES:
        raise ValueError(f"should be a place tile: {', '.join(names.TILES)}")


def _fits_a_crowd(followers: dict[str, int]) -> None:
    if sum(followers.values()) > names.MAX_FOLLOWERS:
        raise ValueError(f"should be at most {names.MAX_FOLLOWERS} followers in all")


def _citizens_are_on_the_tracks(tracks: Values) -> None:
    for name, rewards in (("boatman", "coins"), ("knight", "draws")):
        citizen, steps = tracks[name]["citizen"], len(tracks[name][rewards])
        if citizen > steps:
            raise ValueError(f"the {name}'s citizen is on step {citizen} of only {steps}")


MAX_TILES = 9  # the most tiles of one event
TAXED = whole(1, 99)
STEP = whole(0, MAX_STEPS)
CATEGORY = whole(1, 2)
SPACE = whole(1, names.MAX_DEVELOPMENT)
SOME_SPACES = packed_as(set_of, checked(list_of(SPACE, most=9), _rises))
BATHERS = whole(1, names.MAX_BATHERS)
CROWD = packed_as(crowd_of, checked(amounts(TRADES, MANY), _fits_a_crowd))
OWN_FOLLOWERS = packed_as(
    lambda trades: crowd_of({f"own_{trade}": 1 for trade in trades}),
    some_of(TRADES[: names.KNIGHT]),
)
ASKED = list_of(word((*TRADES, "any")), 1, names.MAX_SPACES)
HALL_SPACES = whole(1, names.MAX_SPACES)
NAME = Annotated[str, Field(pattern=r"^\w{1,40}$")]
STAND_INS = ("herb_garden", "school")
STAND_IN_CASES = 4  # with neither, the Herb Garden, the School, or both
BySpace = Annotated[Array[Int8], names.MAX_SPACES]
BySeat = Annotated[Array[Int16], MAX_SEATS]
ByDevelopment = Annotated[Array[Int16], names.MAX_DEVELOPMENT + 1]


class Good(Component):
    count: Int8 = printed(MANY, "Tiles")
    points: Int8 = printed(MANY, "Points for each")


class PlayerCount(Component):
    followers: Int64 = printed(CROWD, "Neutral followers: those without a player's colour")
    goods_removed: Int8 = printed(MANY, "Goods removed at random")
    census_gain: Int8 = printed(MANY, "Coins for the sole first in the census")
    census_loss: Int8 = printed(MANY, "Coins from the sole last in the census")
    exclusions = printed(FEW, "Place tiles that each player may exclude")
    extra_coins: BySeat = printed(list_of(AMOUNT), "House rule: more coins, seat by seat", [])
    extra_points: BySeat = printed(list_of(PRESTIGE), "House rule: more points, seat by seat", [])


class Event(Component):
    count: Int8 = printed(FEW, "Hour glass tiles", only=names.EVENTS[1:])
    # A game opens with a pilgrimage.
    pilgrimages = printed(SOME, "Hour glass tiles", only=["pilgrimage"], key="count")
    coins_per_status = printed(FEW, "Coins for each point of status", only=["income"])
    foods: Int8 = printed(some_of(GOODS), "The goods that count as food", only=["harvest"])
    coins: Int8 = printed(MANY, "Coins for each food that is missing", only=["harvest"])
    goods_per_coin = printed(TAXED, "Goods for each coin of tax", only=["taxes"])
    coins_per_station = printed(FEW, "Coins for each station built", only=["trading_day"])
    coins_by_stack = added(
        list_of(FEW, 1, 9),
        "Later printing: those coins in stacks A, B and C",
        [3, 2, 1],
        only=["income", "trading_day"],
    )
    food_by_stack = added(
        list_of(FEW, 1, 9), "Later printing: food in stacks A, B and C", [1, 2, 3], only=["harvest"]
    )
    goods_by_stack = added(
        list_of(TAXED, 1, 9),
        "Later printing: those goods in stacks A, B and C",
        [3, 3, 3],
        only=["taxes"],
    )
    # Whichever of the above applies, by the number of tiles turned up.
    amounts: Annotated[Array[Int8], MAX_TILES + 1]


class Action(Component):
    """A place of the player board. The rules read it as a `Place`."""

    followers = printed(
        ASKED, "The follower that each space asks for", only=names.BOARD[: names.TOWN_HALL]
    )
    development = printed(FEW, "Development that it gives", only=["scriptorium"])
    spaces = printed(HALL_SPACES, "Spaces for followers", only=["town_hall"])


class Track(Component):
    goods = printed(list_of(word(GOODS), most=MAX_STEPS), "The good on each step", only=["farmer"])
    coins = printed(list_of(MANY, most=MAX_STEPS), "The coins on each step", only=["boatman"])
    steps: Int8 = printed(STEP, "Steps", only=["craftsman"])
    categories = printed(
        list_of(CATEGORY, most=MAX_STEPS),
        "The highest category of place tile on each step",
        only=["trader"],
    )
    start_draws = printed(SPACES, "Followers drawn at the start", only=["knight"])
    draws = printed(
        list_of(SPACES, most=MAX_STEPS), "Followers drawn from each step on", only=["knight"]
    )
    development = printed(
        list_of(SPACES, most=MAX_STEPS), "The development on each step", only=["scholar"]
    )
    citizen: Int8 = printed(STEP, "The step with a citizen, or 0", only=["boatman", "knight"])
    # Whichever of the above applies, by the number of steps taken.
    rewards: Annotated[Array[Int8], MAX_STEPS + 1]


class Development(Component):
    last_space: Int8 = printed(SPACE, "The last space; the first is 0")
    status_spaces = printed(SOME_SPACES, "Spaces that raise the status")
    citizen_spaces: Int64 = printed(SOME_SPACES, "Spaces with a citizen")
    coin_spaces: Int64 = printed(SOME_SPACES, "Spaces with coins")
    coins = printed(list_of(MANY), "The coins on each of those")

    @staticmethod
    def check(values: Values, card: str) -> None:
        last, paying = values["last_space"], values["coin_spaces"]
        if len(values["coins"]) != len(paying):
            raise ValueError(f"coins needs an amount for each of the {len(paying)} spaces")
        furthest = max([0, *values["status_spaces"], *values["citizen_spaces"], *paying])
        if furthest > last:
            raise ValueError(f"space {furthest} lies beyond the last space, {last}")


class Deed(Component):
    coins: Int8 = printed(MANY, "Coins for each follower")
    development: Int8 = printed(FEW, "Development that may be taken instead", 0)
    followers: Int64 = printed(CROWD, "Its spaces, such as: 2 monks + 1 knight")

    @staticmethod
    def check(values: Values, card: str) -> None:
        if not any(values["followers"].values()):
            raise ValueError("a deed needs at least one follower")


class Place(Component):
    """A place as the rules read it. A field that does not apply to it is 0, or NO_GOOD."""

    category = printed(CATEGORY, "The numeral on its back: 1 for I, 2 for II")
    followers = printed(
        ASKED,
        "The follower on each space, such as: farmer, farmer. A space for anyone is: any",
        only=set(names.TILES) - {*STAND_INS, "gunpowder_tower"},
    )
    good: Int8 = printed(
        word(GOODS), "The good that it gives", only=PLACES[names.HAYRICK : names.BREWERY]
    )
    coins: Int8 = printed(MANY, "Coins that it gives", only=["brewery", "windmill", "cellar"])
    development: Int8 = printed(
        FEW, "Development that it gives", only=["windmill", "library", "shipping_line"]
    )
    coins_per_status: Int8 = printed(FEW, "Coins for each point of status", only=["hospital"])
    coins_per_station: Int8 = printed(FEW, "Coins for each station built", only=["office"])
    stand_in: Int8 = printed(word(TRADES), "The follower who may stand in", only=STAND_INS)
    replaces: Int8 = printed(
        some_of(TRADES[: names.MONK]), "Those whom that follower replaces", only=STAND_INS
    )
    drawn: Int8 = printed(SOME, "Followers drawn", only=["bathhouse"])
    placed: Int8 = printed(BATHERS, "Followers placed", only=["bathhouse"])
    weaker_drawn = printed(SOME, "Followers drawn, under the house rule", only=["bathhouse"])
    weaker_placed = printed(BATHERS, "Followers placed, under the house rule", only=["bathhouse"])
    extra_drawn = added(SOME, "Later printing: more followers drawn", 2, only=["bathhouse"])
    most_coins: Int8 = printed(SOME, "The most coins that may be paid", only=["pharmacy"])
    development_per_coin: Int8 = printed(FEW, "Development for each coin", only=["pharmacy"])
    hall_spaces = printed(
        HALL_SPACES, "Spaces added to the market", only=["gunpowder_tower"], key="spaces"
    )

    takers: Annotated[Array[Int64], STAND_IN_CASES * names.MAX_SPACES]  # masks
    needs: Annotated[Array[Int64], 1 << names.MAX_SPACES]  # crowds, for each set of spaces
    trades: BySpace  # what each space asks for
    twins: BySpace  # sets: the spaces that ask for the same, itself among them
    spaces: Int8  # sets
    technology_spaces: Int8
    farmer_spaces: Int8
    recruits: Int8  # set of trades
    area: Int8
    way: Int8  # the kind of route that a vehicle takes


class Route(Component):
    towns = printed(distinct(list_of(NAME, 2, 2)), "The towns that it joins", key="ends")
    kind = printed(word(names.WAYS), "Road or water")
    goods: Annotated[Array[Int8], 3] = printed(
        list_of(whole(0, names.MAX_GOODS_ON_ROUTE), 3, 3), "Goods spaces with 2, 3 and 4 players"
    )
    ends: Int8  # the sum of its two towns


class Map(Component):
    capital_name = printed(NAME, "Where the merchants start", key="capital")
    towns = printed(distinct(list_of(NAME, most=names.MAX_TOWNS)), "All towns")
    routes: Annotated[Array[Route], names.MAX_ROUTES] = named(
        Route, NAME, names.MAX_ROUTES, "route"
    )
    route_count: Int8 = derived(lambda values: len(values["route"]))
    capital: Int8 = derived(lambda values: values["towns"].index(values["capital"]))

    @staticmethod
    def check(values: Values, card: str) -> None:
        if values["capital"] not in values["towns"]:
            raise ValueError(f"the capital, {values['capital']}, is not among map.towns")
        for name, route in values["route"].items():
            for town in route["ends"]:
                if town not in values["towns"]:
                    raise ValueError(f"the route {name} leads to {town}, which is not in map.towns")


class Rulings(Component):
    three_event_stacks: bool = printed(bool, "Does every event come once in each six rounds?")
    excluded_places = printed(
        distinct(list_of(checked(str, _is_a_tile))), "Place tiles left in the box"
    )
    players_exclude_places = printed(bool, "Do the players exclude place tiles before play?")
    weaker_bathhouse = printed(bool, "House rule: is the Bathhouse the weaker one?")
    passive_bathhouse: bool = added(bool, "Later printing: does the Bathhouse add draws?", False)
    amounts_by_stack = added(bool, "Later printing: do events differ by stack?", False)
    recruit_without_bonus: bool = added(
        bool, "Later printing: may one recruit when the good or technology has run out?", False
    )


class Town(Record):
    routes: Annotated[Array[Int64], 2]  # sets, by way
    neighbours: Int64  # set of towns


class Packed(Component):
    """An edition, for one player count."""

    players: Int8
    start_coins: Int8 = printed(MANY, "Coins for each player")
    start_followers: Int64 = printed(OWN_FOLLOWERS, "Followers in each player's colour")
    stations: Int8 = printed(SPACES, "Trading stations for each player")
    market_spaces: Int8 = printed(whole(1, 20), "Spaces on the market")
    technology: Int8 = printed(MANY, "Technology tiles")
    coin_points: Int8 = printed(MANY, "Points for a coin")
    most_stations_citizens: Int8 = printed(FEW, "Citizens for the most stations")
    goods: Annotated[Array[Good], names.GOOD_TYPES] = deck(Good, GOODS, "good")
    table: PlayerCount = by_players(PlayerCount)
    events: Annotated[Array[Event], names.EVENT_TYPES] = deck(Event, names.EVENTS, "event")
    rounds: Int8 = derived(lambda values: sum(event["count"] for event in values["event"].values()))
    action = deck(Action, names.BOARD)
    tracks: Annotated[Array[Track], names.TRADE_COUNT] = deck(
        Track, TRADES[: names.MONK], "track", _citizens_are_on_the_tracks
    )
    development: Development = part(Development)
    deeds: Annotated[Array[Deed], names.MAX_DEEDS] = named(Deed, NAME, names.MAX_DEEDS, "deed")
    deed_count: Int8 = derived(lambda values: len(values["deed"]))
    place = deck(Place, names.TILES)
    map: Map = part(Map)
    rulings: Rulings = part(Rulings)

    status: ByDevelopment
    coins_so_far: ByDevelopment
    places: Annotated[Array[Place], names.PLACE_COUNT]  # the player board's, then the tiles
    tiles: Int32  # set of the places that are in play
    tiles_up_to: Annotated[Array[Int32], 3]  # sets, by the highest category
    exclusions: Int8  # by all players together
    towns: Annotated[Array[Town], names.MAX_TOWNS]
    terms: Terms

    @staticmethod
    def check(values: Values, card: str) -> None:
        if len(values["start_followers"]) > values["market_spaces"]:
            raise ValueError("market_spaces has no room for all the start_followers")
        goods = sum(good["count"] for good in values["good"].values())
        for index, (players, count) in enumerate(values["players"].items()):
            spaces = sum(route["goods"][index] for route in values["map"]["route"].values())
            if count["goods_removed"] + spaces > goods:
                raise ValueError(
                    f"{goods} goods are too few for {players} players, who remove "
                    f"{count['goods_removed']} and put {spaces} on the map"
                )
