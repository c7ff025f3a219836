"""What the record holds besides the components' own values: derived tables and restrictions."""

from simulator.declaration.board_game import Restriction, Values
from simulator.declaration.components import write
from simulator.engine.bits import set_of
from simulator.engine.bundles import bundle_of, one
from simulator.games.village.rules import names
from simulator.games.village.rules.names import CUBES, PLACES, WARES
from simulator.games.village.rules.packed import Packed

ENDLESS_COINS = 10**9


def derive(edition: Packed, values: Values) -> None:
    edition.table.bag += values["supply"]["plague"] * one(names.PLAGUE)
    if not values["rulings"]["limited_supply"]:
        edition.supply.wares = bundle_of(dict.fromkeys(WARES, names.MAX_OF_A_WARE), WARES)
        edition.supply.coins = ENDLESS_COINS
    cards = edition.customers.cards
    faces = [(cards[n].wares, cards[n].prestige) for n in range(edition.customers.count)]
    for index, face in enumerate(faces):
        cards[index].twins = set_of(other for other in range(index) if faces[other] == face)
    _lay_out_places(edition)
    _lay_out_map(edition, values["travel"])


def _lay_out_places(edition: Packed) -> None:
    for number, (chapter, _) in enumerate(PLACES[: names.BAG]):
        edition.places[number].chapter = names.CHAPTERS.index(chapter)
        edition.chapter_places[names.CHAPTERS.index(chapter)] |= 1 << number
    for rank in range(names.RANK_COUNT):
        place, stage = edition.places[names.FIRST_STAGE + rank], edition.council.stages[rank]
        place.time, place.prestige = stage.time, stage.prestige
        place, window = edition.places[names.FIRST_WINDOW + rank], edition.church.windows[rank]
        place.grain, place.prestige = window.grain, window.prestige
    for number, name in enumerate(names.WORKSHOP_OF):
        good, craft = edition.goods[number], edition.crafts[names.WORKSHOPS.index(name)]
        good.workshop = PLACES.index(("crafts", name))
        good.time, good.price = craft.produce_time, craft.price
        edition.places[good.workshop].time = craft.train_time
        edition.places[good.workshop].goods |= 1 << number


def _lay_out_map(edition: Packed, travel: Values) -> None:
    cities = {name: PLACES.index(("travel", name)) for name in names.CITIES}
    for name, number in cities.items():
        write(edition.places[number].reward, travel["city"][name])
    for path, cubes in travel["path"].items():
        ends = path.split("_")
        for origin, city in (ends, ends[::-1]):
            if city in cities:  # nobody travels back to the village
                place = edition.places[cities.get(origin, names.FARMYARD)]
                place.neighbours |= 1 << cities[city]
                place.fares[names.CITIES.index(city)] = bundle_of(cubes, CUBES)


def restrict(edition: Packed, restriction: Restriction) -> None:
    terms, verb, value = edition.terms, restriction.verb, restriction.value
    if verb == "grant":
        restriction.add_to(terms)
    elif verb == "ban":
        terms.banned |= 1 << names.AREAS.index(value)
    else:
        terms.forced |= 1 << names.AREAS.index(value)
