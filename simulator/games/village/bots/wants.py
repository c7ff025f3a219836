"""What cubes and wares are worth, given the customers and the road ahead."""

from typing import NamedTuple

from simulator.engine.bits import first, has, members, size
from simulator.engine.bundles import count_of, lacking, one_of_each, total
from simulator.engine.jit import jit
from simulator.games.village.bots.outlook import Outlook
from simulator.games.village.rules import names
from simulator.games.village.rules.life import occupied
from simulator.games.village.rules.names import FARMYARD, IN_CHURCH, ON_THE_MAP
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family
from simulator.games.village.rules.stock import coins_needed
from simulator.games.village.rules.travel import fare

FAR = 99  # cubes, when there is no new city to go to
QUEUE_FRONT = 3
MAX_DEMAND = 12  # points for one customer, so that a bundle can hold the sum


class Wants(NamedTuple):
    """The worth of one more of each cube and ware."""

    cubes: tuple[float, float, float, float]
    wares: tuple[float, float, float, float, float, float]


@jit
def next_trip(edition: Packed, family: Family) -> tuple[int, int]:
    """The cubes that the nearest new city lacks: how many, and their bundle."""
    fewest, wanted = FAR, 0
    if has(family.banned, names.TRAVEL):
        return fewest, wanted
    for origin in members(occupied(family) & ON_THE_MAP or 1 << FARMYARD):
        for city in members(edition.places[origin].neighbours & ~family.cities):
            short = lacking(fare(edition, origin, city), family.cubes)
            if total(short) < fewest:
                fewest, wanted = total(short), short
    return fewest, wanted


@jit
def city_prestige(edition: Packed, family: Family) -> int:
    """What one more city adds at the end."""
    cities = size(family.cities)
    return edition.travel.prestige[cities + 1] - edition.travel.prestige[cities]


@jit
def wants_of(outlook: Outlook) -> Wants:
    game, edition, family, weights = outlook.game, outlook.edition, outlook.family, outlook.weights
    distance, for_trip = next_trip(edition, family)
    at_stalls = in_queue = ready = 0
    may_sell = int(not has(family.banned, names.MARKET))
    for customer in members(game.stalls * may_sell):
        demand = _demand(outlook, customer)
        at_stalls, ready = at_stalls + demand, ready | int(demand == 0)
    for place in range(min(game.waiting, QUEUE_FRONT) * may_sell):
        in_queue += _demand(outlook, game.queue[place])
    for_sale = weights.green_for_sale * ready * int(_lacks_one(family, edition.market.cubes))
    green = weights.green + for_sale
    green += weights.green_for_step * int(_lacks_one(family, edition.council.green))
    cubes = (
        _cube(outlook, names.BROWN, weights.brown, for_trip),
        _cube(outlook, names.PINK, weights.pink, for_trip),
        _cube(outlook, names.ORANGE, weights.orange, for_trip),
        _cube(outlook, names.GREEN, green, 0),
    )
    return Wants(cubes, _wares(outlook, at_stalls, in_queue, distance))


@jit
def cubes_cost(outlook: Outlook, cubes: int) -> float:
    weights = outlook.weights
    coins, paid = coins_needed(outlook.family, cubes), cubes - lacking(cubes, outlook.family.cubes)
    plain = weights.brown * count_of(paid, names.BROWN) + weights.pink * count_of(paid, names.PINK)
    plain += weights.orange * count_of(paid, names.ORANGE)
    plain += weights.green * count_of(paid, names.GREEN)
    return plain * weights.cube_spent * outlook.future + coins * outlook.coin


@jit
def wares_cost(outlook: Outlook, wares: int) -> float:
    weights = outlook.weights
    plain = weights.scroll * count_of(wares, names.SCROLL) + weights.ox * count_of(wares, names.OX)
    plain += weights.horse * count_of(wares, names.HORSE)
    plain += weights.plow * count_of(wares, names.PLOW)
    plain += weights.wagon * count_of(wares, names.WAGON)
    plain += weights.grain * count_of(wares, names.GRAIN)
    return plain * weights.ware_spent * outlook.future


@jit
def _lacks_one(family: Family, cubes: int) -> bool:
    return coins_needed(family, cubes) == 1


@jit
def _demand(outlook: Outlook, index: int) -> int:
    """A bundle: for each ware that a customer lacks, its share of the prestige."""
    customer = outlook.edition.customers.cards[index]
    short = lacking(customer.wares, outlook.family.wares)
    return one_of_each(short) * (min(customer.prestige, MAX_DEMAND) >> min(total(short) >> 1, 2))


@jit
def _cube(outlook: Outlook, colour: int, plain: float, for_trip: int) -> float:
    weights, held = outlook.weights, count_of(outlook.family.cubes, colour)
    worth = plain / (1 + weights.cube_glut * held)
    worth += weights.cube_for_trip * int(count_of(for_trip, colour) > 0)
    worth += weights.cube_for_well * int(held + 1 == outlook.edition.well_cubes)
    return worth * outlook.future


@jit
def _wares(
    outlook: Outlook, at_stalls: int, in_queue: int, distance: int
) -> tuple[float, float, float, float, float, float]:
    family, weights, places = outlook.family, outlook.weights, occupied(outlook.family)
    has_plow = count_of(family.wares, names.PLOW) > 0
    has_animal = count_of(family.wares, names.HORSE) + count_of(family.wares, names.OX) > 0
    for_plow = weights.team * outlook.career * int(has_animal & (not has_plow))
    for_animal = weights.team * outlook.career * int(has_plow & (not has_animal))
    can_rise = places >> names.FIRST_STAGE & first(names.RANK_COUNT - 1) != 0
    for_step = weights.scroll_for_step * int(can_rise & (count_of(family.wares, names.SCROLL) == 0))
    road = (city_prestige(outlook.edition, family) + 2) * int(distance != FAR)
    for_trip = weights.wagon_for_trip * road / (1 + 0.3 * distance)
    for_trip *= 0.3 if count_of(family.wares, names.WAGON) else 1.0
    is_pious = (places & IN_CHURCH != 0) | has(places, names.BAG)
    grain = weights.grain + 0.4 * weights.demand * count_of(at_stalls, names.GRAIN)
    return (
        _good(outlook, names.SCROLL, weights.scroll, for_step, at_stalls, in_queue),
        _good(outlook, names.HORSE, weights.horse, for_animal, at_stalls, in_queue),
        _good(outlook, names.PLOW, weights.plow, for_plow, at_stalls, in_queue),
        _good(outlook, names.OX, weights.ox, for_animal, at_stalls, in_queue),
        _good(outlook, names.WAGON, weights.wagon, for_trip, at_stalls, in_queue),
        grain * outlook.future + weights.grain_for_church * int(is_pious),
    )


@jit
def _good(
    outlook: Outlook, good: int, plain: float, special: float, at_stalls: int, in_queue: int
) -> float:
    weights = outlook.weights
    worth = plain / (1 + weights.good_glut * count_of(outlook.family.wares, good)) + special
    worth += weights.demand * count_of(at_stalls, good)
    return (worth + weights.queue_demand * count_of(in_queue, good)) * outlook.future
