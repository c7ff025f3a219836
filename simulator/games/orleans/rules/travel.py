"""The map: the merchant's trips, the goods on the way, and trading stations."""

from simulator.engine.bits import has, members, without
from simulator.engine.interface import Moves
from simulator.engine.jit import jit
from simulator.engine.moves import move_of, offer_extras
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import GOOD_TYPES, NO_GOOD
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position


@jit
def routes_from(edition: Packed, town: int, vehicle: int) -> int:
    return edition.towns[town].routes[edition.places[vehicle].way]


@jit
def far_end(edition: Packed, route: int, town: int) -> int:
    return edition.map.routes[route].ends - town


@jit
def goods_on(game: Position, route: int) -> int:
    goods = 0
    for good in range(GOOD_TYPES):
        goods |= int(has(game.laden[good], route)) << good
    return goods


@jit
def load(game: Position, route: int, good: int) -> None:
    game.twice_laden[good] |= game.laden[good] & 1 << route
    game.laden[good] |= 1 << route


@jit
def offer_trips(game: Position, edition: Packed, player: Player, place: int, moves: Moves) -> None:
    for route in members(routes_from(edition, player.town, place)):
        offer_extras(
            moves, move_of(Kind.TRAVEL, place, route), goods_on(game, route) | 1 << NO_GOOD
        )


@jit
def set_out(game: Position, edition: Packed, player: Player, route: int, good: int) -> None:
    player.town = far_end(edition, route, player.town)
    if good != NO_GOOD:
        player.goods[good] += 1
        if not has(game.twice_laden[good], route):
            game.laden[good] = without(game.laden[good], route)
        game.twice_laden[good] = without(game.twice_laden[good], route)


@jit
def closed_towns(game: Position, player: Player) -> int:
    """The set of towns where the player may not build."""
    return game.built | player.stations


@jit
def may_build(game: Position, player: Player) -> bool:
    return player.stations_left > 0 and not has(closed_towns(game, player), player.town)


@jit
def build(game: Position, edition: Packed, player: Player) -> None:
    player.stations_left -= 1
    player.stations |= 1 << player.town
    game.built |= int(player.town != edition.map.capital) << player.town
