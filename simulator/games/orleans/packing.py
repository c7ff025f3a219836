"""What the record holds besides the components' own values: derived tables and restrictions."""

from collections import Counter

from simulator.declaration.board_game import AREA, NONE, Restriction, Values
from simulator.declaration.components import write
from simulator.engine.bits import first, members, set_of
from simulator.errors import InputError
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import EVERYONE, NEUTRAL, crowd_of, mask_of
from simulator.games.orleans.rules.experiment import Terms
from simulator.games.orleans.rules.names import GOODS, PLACES, TRADES
from simulator.games.orleans.rules.packed import STAND_IN_CASES, Packed, Place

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
AMOUNTS = {  # the keys of an event's amount, in the rulebook and in the later printing
    "income": ("coins_per_status", "coins_by_stack"),
    "harvest": ("", "food_by_stack"),  # the rulebook's takes one food
    "taxes": ("goods_per_coin", "goods_by_stack"),
    "trading_day": ("coins_per_station", "coins_by_stack"),
}
ENDLESS_TRACK = 127  # monks have no track, and no game is long enough to recruit so many


def derive(edition: Packed, values: Values) -> None:
    _pack_tracks(edition, values["track"])
    _pack_development(edition, values["development"])
    _pack_events(edition, values)
    _pack_places(edition, values)
    _pack_tiles(edition, values)
    _pack_map(edition, values["map"])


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
        track.steps = len(listed)
        track.rewards.fill([tracks[name].get("start_draws", 0), *listed])
    edition.tracks[names.MONK].steps = ENDLESS_TRACK


def _pack_development(edition: Packed, track: Values) -> None:
    paid = list(zip(track["coin_spaces"], track["coins"], strict=True))
    for space in range(names.MAX_DEVELOPMENT + 1):
        edition.status[space] = 1 + sum(at <= space for at in track["status_spaces"])
        edition.coins_so_far[space] = sum(coins for at, coins in paid if at <= space)


def _pack_events(edition: Packed, values: Values) -> None:
    for name, (ordinary, by_stack) in AMOUNTS.items():
        printed, amounts = values["event"][name], edition.events[names.EVENTS.index(name)].amounts
        is_later = values["rulings"]["amounts_by_stack"]
        listed = printed[by_stack] if is_later else [printed.get(ordinary, 1)]
        amounts.fill(listed[: max(tile, 1)][-1] for tile in range(len(amounts)))


def _pack_places(edition: Packed, values: Values) -> None:
    printed = values["action"] | values["place"]
    if values["rulings"]["passive_bathhouse"]:
        printed["bathhouse"] = {"drawn": printed["bathhouse"]["extra_drawn"], "placed": 1}
    for number, name in enumerate(PLACES):
        place, tile = edition.places[number], printed[name]
        _pack_spaces(
            place, tile.get("followers", ["any"] * tile.get("spaces", 0)), "spaces" in tile
        )
        _pack_takers(place, printed["herb_garden"], printed["school"], "spaces" in tile)
        place.recruits = set_of(map(TRADES.index, RECRUITS.get(name, ())))
        place.area = AREA_OF.get(name, names.NO_AREA)
        place.way = names.WATER if name == "ship" else names.ROAD
        place.good = names.NO_GOOD
        write(place, tile)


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
            place.takers[case * names.MAX_SPACES + space] = takers


def _pack_tiles(edition: Packed, values: Values) -> None:
    tiles, rulings = values["place"], values["rulings"]
    edition.tiles = names.TILE_PLACES & ~set_of(map(PLACES.index, rulings["excluded_places"]))
    for category in range(len(edition.tiles_up_to)):
        eligible = [name for name, tile in tiles.items() if tile["category"] <= category]
        edition.tiles_up_to[category] = set_of(map(PLACES.index, eligible))
    if rulings["players_exclude_places"]:
        edition.exclusions = edition.players * values["players"][str(edition.players)]["exclusions"]
    if rulings["weaker_bathhouse"] and not rulings["passive_bathhouse"]:
        bathhouse, weaker = edition.places[names.BATHHOUSE], tiles["bathhouse"]
        bathhouse.drawn, bathhouse.placed = weaker["weaker_drawn"], weaker["weaker_placed"]


def _pack_map(edition: Packed, printed: Values) -> None:
    for number, route in enumerate(printed["route"].values()):
        ends = [printed["towns"].index(town) for town in route["ends"]]
        edition.map.routes[number].ends = sum(ends)
        for here, there in (ends, ends[::-1]):
            edition.towns[here].routes[names.WAYS.index(route["kind"])] |= 1 << number
            edition.towns[here].neighbours |= 1 << there


def restrict(edition: Packed, restriction: Restriction) -> None:
    verb, subject, value = restriction.verb, restriction.subject, restriction.value
    terms = edition.terms
    if subject == AREA:
        terms.orders.banned |= (verb == "ban") << names.AREAS.index(value)
        terms.orders.forced |= (verb != "ban") << names.AREAS.index(value)
    elif subject == "tile":
        _restrict_tile(terms, verb, value, restriction.at_leisure)
    elif subject == "first_technology":
        _restrict_first_technology(edition, verb, value)
    else:
        restriction.add_to(terms)


def _restrict_tile(terms: Terms, verb: str, name: str, at_leisure: bool) -> None:
    if name == NONE:
        terms.orders.banned_tiles = names.TILE_PLACES
    elif verb == "ban":
        terms.orders.banned_tiles |= 1 << PLACES.index(name)
    elif verb == "grant":
        terms.granted_tiles |= 1 << PLACES.index(name)
    else:
        terms.orders.pursued_tiles |= (not at_leisure) << PLACES.index(name)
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
