"""Turns an edition's values and an experiment's restrictions into the engine's record."""

from collections.abc import Sequence

from simulator.declaration.board_game import Restriction, Values
from simulator.declaration.packing import add_gift, copy_fields, fill, fill_by_count
from simulator.engine.bits import set_of
from simulator.engine.bundles import bundle_of, one
from simulator.engine.records import blank
from simulator.games.village.rules import names
from simulator.games.village.rules.names import CUBES, PLACES, WARES
from simulator.games.village.rules.packed import Packed, Price, Terms

ENDLESS_COINS = 10**9


def pack(values: Values, players: int, restrictions: Sequence[Restriction] = ()) -> Packed:
    edition = blank(Packed)
    _pack_rules(edition, values)
    _pack_table(edition, values, players)
    _pack_places(edition, values)
    _pack_crafts(edition, values)
    _pack_map(edition, values["travel"])
    _pack_council_and_church(edition, values)
    _pack_market(edition, values)
    for restriction in restrictions:
        _restrict(edition.terms, restriction)
    return edition


def _pack_rules(edition: Packed, values: Values) -> None:
    for name in ("start_coins", "life_track", "grain_limit", "plague_time", "well_cubes"):
        setattr(edition, name, values[name])
    edition.generations = sum(n * one(age) for age, n in enumerate(values["generations"]))
    edition.coin_prestige = values["coin_prestige"]
    edition.coins_at_well = values["rulings"]["coins_at_well"]
    fill_by_count(edition.chronicle_prestige, values["chronicle_prestige"])
    harvest, supply = values["harvest"], values["supply"]
    edition.harvest, edition.horse_harvest = harvest["grain"], harvest["with_horse"]
    edition.ox_harvest = harvest["with_ox"]
    if not values["rulings"]["limited_supply"]:
        supply = supply | dict.fromkeys(WARES, names.MOST_OF_A_WARE) | {"coins": ENDLESS_COINS}
    edition.supply.cubes, edition.supply.wares = bundle_of(supply, CUBES), bundle_of(supply, WARES)
    edition.supply.coins = supply["coins"]


def _pack_table(edition: Packed, values: Values, players: int) -> None:
    count = values["players"][str(players)]
    edition.players, edition.stalls, edition.graves = players, count["stalls"], count["graves"]
    edition.bag_cubes = bundle_of(count["bag"] | {"plague": values["supply"]["plague"]}, CUBES)
    edition.chronicle = bundle_of(count["chronicle"], names.CHAPTERS)
    fill(edition.seeds, (count["spaces"][name] for name in names.SPACES))
    for seat in range(players):
        purse = edition.seat_purses[seat]
        purse.coins, purse.prestige = count["extra_coins"][seat], count["extra_prestige"][seat]


def _pack_places(edition: Packed, values: Values) -> None:
    ranks = {"council": values["council"]["stage"], "church": values["church"]["window"]}
    for number, (chapter, name) in enumerate(PLACES[: names.BAG]):
        place = edition.places[number]
        place.chapter = names.CHAPTERS.index(chapter)
        edition.chapter_places[place.chapter] |= 1 << number
        if chapter in ranks:
            copy_fields(place, ranks[chapter][name])


def _pack_crafts(edition: Packed, values: Values) -> None:
    for number, name in enumerate(names.WORKSHOP_OF):
        good, printed = edition.goods[number], values["craft"][name]
        good.workshop, good.time = PLACES.index(("crafts", name)), printed["produce_time"]
        _pack_price(good.price, printed["price"])
        edition.places[good.workshop].time = printed["train_time"]
        edition.places[good.workshop].goods |= 1 << number
    _pack_price(edition.mill, values["mill"])
    edition.mill_coins = values["mill"]["coins_gained"]


def _pack_map(edition: Packed, travel: Values) -> None:
    _pack_price(edition.trip, {"time": travel["time"], "wagon": travel["wagons"]})
    fill_by_count(edition.travel_prestige, travel["prestige"])
    cities = {name: PLACES.index(("travel", name)) for name in names.CITIES}
    for name, number in cities.items():
        copy_fields(edition.places[number], travel["city"][name], "reward_")
    for path, cubes in travel["path"].items():
        ends = path.split("_")
        for origin, city in (ends, ends[::-1]):
            if city in cities:  # nobody travels back to the village
                place = edition.places[cities.get(origin, names.FARMYARD)]
                place.neighbours |= 1 << cities[city]
                place.fares[names.CITIES.index(city)] = bundle_of(cubes, CUBES)


def _pack_council_and_church(edition: Packed, values: Values) -> None:
    council, church, mass = values["council"], values["church"], values["mass"]
    edition.council_cubes = council["green"] * one(names.GREEN)
    edition.council_scrolls = council["scrolls"] * one(names.SCROLL)
    copy_fields(edition, council["privilege"], "privilege_")
    edition.church_cubes, edition.church_time = church["brown"] * one(names.BROWN), church["time"]
    edition.monks, edition.mass_pieces = mass["monks"], mass["pieces"]
    edition.pick_coins, edition.majority_prestige = mass["pick_coins"], mass["majority_prestige"]


def _pack_market(edition: Packed, values: Values) -> None:
    _pack_price(edition.sale, values["market"])
    cards = [(bundle_of(c["goods"], WARES), c["prestige"]) for c in values["customers"]["cards"]]
    edition.queue, edition.customer_count = values["market"]["queue"], len(cards)
    for index, card in enumerate(cards):
        customer = edition.customers[index]
        customer.wares, customer.prestige = card
        customer.twins = set_of(other for other in range(index) if cards[other] == card)


def _pack_price(price: Price, printed: Values) -> None:
    price.cubes, price.wares = bundle_of(printed, CUBES), bundle_of(printed, WARES)
    price.time = printed.get("time", 0)


def _restrict(terms: Terms, restriction: Restriction) -> None:
    verb, value = restriction.verb, restriction.value
    if verb == "grant":
        add_gift(terms.gift, restriction)
    elif verb == "ban":
        terms.banned |= 1 << names.AREAS.index(value)
    else:
        terms.forced |= 1 << names.AREAS.index(value)
