"""Trips over the map. One from the farmyard starts at the village."""

from simulator.engine.bits import has, members
from simulator.engine.bundles import covers
from simulator.engine.interface import Moves
from simulator.engine.jit import jit
from simulator.engine.moves import detail_of, move_of, offer_details, subject_of
from simulator.games.village.rules.life import generations_at, occupied, pay_time, send
from simulator.games.village.rules.moves import Kind, way_of
from simulator.games.village.rules.names import FARMYARD, FIRST_CITY, ON_THE_MAP
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.stock import grant_cubes, has_cubes, owe, take_coins, take_wares


@jit
def fare(edition: Packed, origin: int, city: int) -> int:
    return edition.places[origin].fares[city - FIRST_CITY]


@jit
def origins(family: Family) -> int:
    return occupied(family) & (ON_THE_MAP | 1 << FARMYARD)


@jit
def may_travel(edition: Packed, family: Family) -> bool:
    for origin in members(origins(family) * int(covers(family.wares, edition.travel.wagons))):
        for city in members(edition.places[origin].neighbours):
            if has_cubes(family, fare(edition, origin, city)):
                return True
    return False


@jit
def offer_trips(edition: Packed, family: Family, moves: Moves) -> None:
    for origin in members(origins(family) * int(covers(family.wares, edition.travel.wagons))):
        for city in members(edition.places[origin].neighbours):
            if has_cubes(family, fare(edition, origin, city)):
                trip = move_of(Kind.TRAVEL, city, 0, origin)
                offer_details(moves, trip, generations_at(family, origin))


@jit
def set_out(game: Position, edition: Packed, family: Family, move: int) -> None:
    send(edition, family, detail_of(move), way_of(move), subject_of(move))
    pay_time(game, edition, family, edition.travel.time)
    take_wares(game, family, -edition.travel.wagons)
    owe(game, fare(edition, way_of(move), subject_of(move)), move)


@jit
def visit(game: Position, edition: Packed, family: Family, city: int) -> None:
    if not has(family.cities, city):
        family.cities |= 1 << city
        family.travel_prestige += edition.places[city].reward.prestige
        take_coins(game, family, edition.places[city].reward.coins)
        grant_cubes(game, edition.places[city].reward.cubes)
