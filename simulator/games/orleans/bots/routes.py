"""What a trip is worth: the good on the way, and the prospects of the town that it leads to."""

from simulator.engine.bits import has, members, size
from simulator.engine.jit import jit, subroutine
from simulator.engine.weights import ramp
from simulator.games.orleans.bots.outlook import Outlook, good_worth
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position
from simulator.games.orleans.rules.travel import closed_towns, far_end, routes_from

NEIGHBOURS_COUNTED = 3


@jit
def open_towns(game: Position, player: Player) -> int:
    """The set of towns where the player could build."""
    may_build = player.stations_left > 0 and not has(player.orders.banned, names.STATIONS)
    return ~closed_towns(game, player) * int(may_build)


@jit
def all_routes(edition: Packed, town: int) -> int:
    return edition.towns[town].routes[names.ROAD] | edition.towns[town].routes[names.WATER]


@jit
def best_points(game: Position, edition: Packed, routes: int) -> int:
    """The points of the best good on a set of routes."""
    best = 0
    for good in range(names.GOOD_TYPES):
        best = max(best, edition.goods[good].points * int(game.laden[good] & routes != 0))
    return best


@jit
def open_ends(game: Position, edition: Packed, player: Player, town: int, way: int) -> int:
    """How many towns where the player could build lie one such route from this one."""
    towns = 0
    for route in members(edition.towns[town].routes[way]):
        towns |= 1 << far_end(edition, route, town)
    return size(towns & open_towns(game, player))


@subroutine
def town_worth(outlook: Outlook, town: int, emptied: int, built: int) -> float:
    """The worth of standing in a town, once some routes are emptied and some towns built in."""
    game, edition, weights = outlook.game, outlook.edition, outlook.weights
    towns, rivals = open_towns(game, outlook.player) & ~built, 0
    for seat in range(game.players):
        rivals |= int(seat != game.seat) << game.seats[seat].town
    here = weights.open_town * int(has(towns, town))
    here *= 1 - weights.rival_merchant * int(has(rivals, town) and town != edition.map.capital)
    nearby = min(size(edition.towns[town].neighbours & towns), NEIGHBOURS_COUNTED)
    onward = weights.open_neighbour * nearby * outlook.worth.station
    onward += weights.onward_good * best_points(game, edition, all_routes(edition, town) & ~emptied)
    left = outlook.worth.left
    return here * outlook.worth.station * min(left, 1) + onward * ramp(left, weights.travel_horizon)


@jit
def arrival_worth(outlook: Outlook, route: int, built: int) -> float:
    town = far_end(outlook.edition, route, outlook.player.town)
    return outlook.weights.trip + town_worth(outlook, town, 1 << route, built)


@jit
def arrival_bonus(outlook: Outlook) -> float:
    """What arriving in an open town gains by an active Guildhall.

    In the last round it is a whole station.
    """
    return outlook.worth.station * (outlook.weights.build_on_arrival if outlook.worth.left else 1.0)


@jit
def best_trip(outlook: Outlook, vehicle: int, built: int) -> float:
    game, town, best = outlook.game, outlook.player.town, 0.0
    here = town_worth(outlook, town, 0, built)
    for route in members(routes_from(outlook.edition, town, vehicle)):
        load = 0.0
        for good in range(names.GOOD_TYPES):
            if has(game.laden[good], route):
                load = max(load, good_worth(outlook, good))
        best = max(best, load + arrival_worth(outlook, route, built) - here)
    return best
