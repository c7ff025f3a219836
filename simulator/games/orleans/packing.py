"""Turns an edition's values and an experiment's restrictions into the engine's record."""

from collections import Counter
from collections.abc import Sequence

from simulator.declaration.board_game import AREA, NONE, Restriction, Values
from simulator.declaration.packing import add_gift, fill
from simulator.engine.bits import first, members, set_of
from simulator.engine.records import blank
from simulator.errors import InputError
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import EVERYONE, NEUTRAL, crowd_of, mask_of
from simulator.games.orleans.rules.names import GOODS, PLACES, TRADES
from simulator.games.orleans.rules.packed import STAND_IN_CASES, Packed, Place, Terms

RECRUITS = {
    "farm_house": ("farmer",),
    "village": ("boatman", "craftsman", "trader"),
    "university": ("scholar",),
    "castle": ("knight",),
    "monastery": ("monk",),
}
AREA_OF = {
    "guildhall": names.STATIONS,
    **dict.fromkeys(("ship", "wagon", "horse_wagon"), names.TRAVEL),
    **dict.fromkeys(("town_hall", "gunpowder_tower"), names.DEEDS),
}
ENDLESS_TRACK = 127  # monks have no track, and no game is long enough to recruit so many


def pack(values: Values, players: int, restrictions: Sequence[Restriction] = ()) -> Packed:
    edition = blank(Packed)
    _pack_supply(edition, values)
    _pack_table(edition, values, players)
    _pack_events(edition, values)
    _pack_tracks(edition, values["track"])
    _pack_development(edition, values["development"])
    _pack_places(edition, values)
    _pack_tiles(edition, values["place"], values["rulings"])
    _pack_deeds(edition, values["deed"])
    _pack_map(edition, values["map"], players)
    for restriction in restrictions:
        _restrict(edition, restriction)
    return edition


def _pack_supply(edition: Packed, values: Values) -> None:
    for name in ("start_coins", "stations", "market_spaces", "technology", "coin_points"):
        setattr(edition, name, values[name])
    edition.most_stations_citizens = values["most_stations_citizens"]
    edition.start_followers = crowd_of({f"own_{trade}": 1 for trade in values["start_followers"]})
    for good, name in enumerate(GOODS):
        edition.goods[good] = values["good"][name]["count"]
        edition.good_points[good] = values["good"][name]["points"]


def _pack_table(edition: Packed, values: Values, players: int) -> None:
    count = values["players"][str(players)]
    edition.players, edition.followers = players, crowd_of(count["followers"])
    for name in ("goods_removed", "census_gain", "census_loss"):
        setattr(edition, name, count[name])
    edition.exclusions = players * count["exclusions"] * values["rulings"]["players_exclude_places"]
    for seat in range(players):
        purse = edition.seat_purses[seat]
        purse.coins, purse.points = count["extra_coins"][seat], count["extra_points"][seat]


def _pack_events(edition: Packed, values: Values) -> None:
    events = values["event"]
    for event, name in enumerate(names.EVENTS):
        edition.events[event] = events[name]["count"]
        edition.rounds += events[name]["count"]
    edition.three_event_stacks = values["rulings"]["three_event_stacks"]
    edition.income_coins = events["income"]["coins_per_status"]
    edition.foods = set_of(map(GOODS.index, events["harvest"]["foods"]))
    edition.harvest_coins = events["harvest"]["coins"]
    edition.goods_per_coin = events["taxes"]["goods_per_coin"]
    edition.trading_day_coins = events["trading_day"]["coins_per_station"]


def _pack_tracks(edition: Packed, tracks: Values) -> None:
    rewards = {
        "farmer": [GOODS.index(good) for good in tracks["farmer"]["goods"]],
        "boatman": tracks["boatman"]["coins"],
        "craftsman": [1] * tracks["craftsman"]["steps"],
        "trader": tracks["trader"]["categories"],
        "knight": tracks["knight"]["draws"],
        "scholar": tracks["scholar"]["development"],
    }
    for name, listed in rewards.items():
        track = edition.tracks[TRADES.index(name)]
        track.steps, track.citizen = len(listed), tracks[name].get("citizen", 0)
        fill(track.rewards, [tracks[name].get("start_draws", 0), *listed])
    edition.tracks[names.MONK].steps = ENDLESS_TRACK


def _pack_development(edition: Packed, track: Values) -> None:
    edition.last_space = track["last_space"]
    edition.citizen_spaces = set_of(track["citizen_spaces"])
    edition.coin_spaces = set_of(track["coin_spaces"])
    paid = list(zip(track["coin_spaces"], track["coins"], strict=True))
    for space in range(names.MOST_DEVELOPMENT + 1):
        edition.status[space] = 1 + sum(at <= space for at in track["status_spaces"])
        edition.coins_so_far[space] = sum(coins for at, coins in paid if at <= space)


def _pack_places(edition: Packed, values: Values) -> None:
    printed = values["action"] | values["place"]
    for number, name in enumerate(PLACES):
        place, tile = edition.places[number], printed[name]
        _pack_spaces(
            place, tile.get("followers", ["any"] * tile.get("spaces", 0)), "spaces" in tile
        )
        _pack_takers(place, printed["herb_garden"], printed["school"], "spaces" in tile)
        place.recruits = set_of(map(TRADES.index, RECRUITS.get(name, ())))
        place.area = AREA_OF.get(name, names.NO_AREA)
        place.way = names.WATER if name == "ship" else names.ROAD
        place.good = GOODS.index(tile["good"]) if "good" in tile else names.NO_GOOD
        for field in ("coins", "coins_per_status", "coins_per_station", "development"):
            setattr(place, field, tile.get(field, 0))
        place.stand_in = TRADES.index(tile.get("stand_in", TRADES[0]))
        place.replaces = set_of(map(TRADES.index, tile.get("replaces", ())))


def _pack_spaces(place: Place, asked: list[str], is_hall: bool) -> None:
    def spaces_for(trade: str) -> int:
        return set_of(space for space, other in enumerate(asked) if other == trade)

    place.spaces, place.farmer_spaces = first(len(asked)), spaces_for("farmer")
    if len(asked) > 1 and not is_hall:
        place.technology_spaces = place.spaces & ~spaces_for("monk")
    for space, trade in enumerate(asked):
        place.trades[space], place.twins[space] = (*TRADES, "any").index(trade), spaces_for(trade)
    for spaces in range(place.spaces + 1):
        named = [asked[space] for space in members(spaces)]
        place.needs[spaces] = crowd_of(Counter(trade for trade in named if trade != "any"))


def _pack_takers(place: Place, herb_garden: Values, school: Values, is_hall: bool) -> None:
    for case in range(STAND_IN_CASES):
        tiles = [(herb_garden, school)[index] for index in members(case)]
        for space in members(place.spaces):
            takers = NEUTRAL if is_hall else EVERYONE
            if place.trades[space] != names.ANY:
                trade = TRADES[place.trades[space]]
                stand_ins = [tile["stand_in"] for tile in tiles if trade in tile["replaces"]]
                takers = mask_of([trade, "monk", *stand_ins])
            place.takers[case * names.MOST_SPACES + space] = takers


def _pack_tiles(edition: Packed, tiles: Values, rulings: Values) -> None:
    edition.tiles = names.TILE_PLACES & ~set_of(map(PLACES.index, rulings["excluded_places"]))
    for category in range(len(edition.tiles_up_to)):
        eligible = [name for name, tile in tiles.items() if tile["category"] <= category]
        edition.tiles_up_to[category] = set_of(map(PLACES.index, eligible))
    version = "weaker_" * rulings["weaker_bathhouse"]
    edition.bathhouse_drawn = tiles["bathhouse"][f"{version}drawn"]
    edition.bathhouse_placed = tiles["bathhouse"][f"{version}placed"]
    edition.pharmacy_coins = tiles["pharmacy"]["most_coins"]
    edition.pharmacy_development = tiles["pharmacy"]["development_per_coin"]


def _pack_deeds(edition: Packed, deeds: Values) -> None:
    edition.deed_count = len(deeds)
    for number, printed in enumerate(deeds.values()):
        deed = edition.deeds[number]
        deed.followers = crowd_of(printed["followers"])
        deed.coins, deed.development = printed["coins"], printed["development"]


def _pack_map(edition: Packed, printed: Values, players: int) -> None:
    towns = printed["towns"]
    edition.capital, edition.route_count = towns.index(printed["capital"]), len(printed["route"])
    for number, route in enumerate(printed["route"].values()):
        ends = [towns.index(town) for town in route["ends"]]
        edition.routes[number].ends = sum(ends)
        edition.routes[number].goods = route["goods"][players - 2]
        for here, there in (ends, ends[::-1]):
            edition.towns[here].routes[names.WAYS.index(route["kind"])] |= 1 << number
            edition.towns[here].neighbours |= 1 << there


def _restrict(edition: Packed, restriction: Restriction) -> None:
    verb, subject, value = restriction.verb, restriction.subject, restriction.value
    terms = edition.terms
    if subject == AREA:
        terms.orders.banned |= (verb == "ban") << names.AREAS.index(value)
        terms.orders.forced |= (verb != "ban") << names.AREAS.index(value)
    elif subject == "tile":
        _restrict_tile(terms, verb, value)
    elif subject == "first_technology":
        _restrict_first_technology(edition, verb, value)
    else:
        add_gift(terms.gift, restriction)


def _restrict_tile(terms: Terms, verb: str, name: str) -> None:
    if name == NONE:
        terms.orders.banned_tiles = names.TILE_PLACES
    elif verb == "ban":
        terms.orders.banned_tiles |= 1 << PLACES.index(name)
    elif verb == "grant":
        terms.granted_tiles |= 1 << PLACES.index(name)
    else:
        terms.orders.pursued_tiles |= 1 << PLACES.index(name)
        terms.reserved_tiles |= (verb == "reserve") << PLACES.index(name)


def _restrict_first_technology(edition: Packed, verb: str, name: str) -> None:
    terms, site = edition.terms, 0 if name == NONE else 1 << PLACES.index(name)
    if verb == "ban":
        terms.orders.banned_sites |= site
    elif verb != "grant":
        terms.orders.banned_sites |= first(names.PLACE_COUNT) & ~site
    else:
        place = edition.places[PLACES.index(name)]
        if not place.farmer_spaces & place.technology_spaces:
            raise InputError(f"In this edition the first technology cannot go on the {name}.")
        terms.granted_sites |= site
