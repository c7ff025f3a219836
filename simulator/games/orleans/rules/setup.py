"""Laying out a new game."""

from simulator.engine.bits import lowest, members
from simulator.engine.interface import set_up
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck, pick
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.gifts import give
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import add_place, put
from simulator.games.orleans.rules.position import GOOD_DRAW, Phase, Player, Position
from simulator.games.orleans.rules.recruiting import take_tile
from simulator.games.orleans.rules.rounds import move_on
from simulator.games.orleans.rules.travel import load


@implements(set_up)
def _set_up(game: Position, edition: Packed, rotation: int, tested: int, luck: Luck) -> None:
    game.players, game.event = edition.players, names.NONE
    _lay_out_supply(game, edition)
    _lay_out_goods(game, edition, luck)
    for seat in range(game.players):
        player = game.seats[seat]
        player.market = player.followers = edition.start_followers
        player.coins, player.stations_left = edition.start_coins, edition.stations
        player.town = edition.map.capital
        for place in members(names.BOARD_PLACES):
            add_place(edition, player, place)
        player.coins += edition.table.extra_coins[seat]
        player.extra_points = edition.table.extra_points[seat]
        if seat == tested:
            _impose_terms(game, edition, player)
        else:
            player.orders.banned_tiles = edition.terms.reserved_tiles
    game.turn.left = edition.exclusions
    game.phase = Phase.EXCLUDE if edition.exclusions else Phase.ROUND_DUE
    move_on(game, edition, luck)


@jit
def _lay_out_supply(game: Position, edition: Packed) -> None:
    game.followers, game.technology = edition.table.followers, edition.technology
    game.tiles, game.development_citizens = edition.tiles, edition.development.citizen_spaces
    for trade in range(names.TRADE_COUNT):
        game.track_citizens |= int(edition.tracks[trade].citizen > 0) << trade
    for event in range(names.EVENT_TYPES):
        game.events[event] = edition.events[event].count
    for deed in range(edition.deed_count):
        game.deeds[deed] = edition.deeds[deed].followers


@jit
def _lay_out_goods(game: Position, edition: Packed, luck: Luck) -> None:
    total = 0
    for good in range(names.GOOD_TYPES):
        game.goods[good] = edition.goods[good].count
        total += edition.goods[good].count
    for drawn in range(edition.table.goods_removed):
        game.lost.goods[_draw_good(game, luck, drawn, total)] += 1
    drawn = int(edition.table.goods_removed)
    for route in range(edition.map.route_count):
        for _ in range(edition.map.routes[route].goods[edition.players - 2]):
            load(game, route, _draw_good(game, luck, drawn, total))
            drawn += 1


@jit
def _draw_good(game: Position, luck: Luck, drawn: int, total: int) -> int:
    position, good = pick(luck, GOOD_DRAW, drawn, total - drawn), 0
    while position >= game.goods[good]:
        position, good = position - game.goods[good], good + 1
    game.goods[good] -= 1
    return good


@jit
def _impose_terms(game: Position, edition: Packed, player: Player) -> None:
    """Apply an experiment's terms.

    A granted technology comes from the supply, while that has any.
    """
    terms = edition.terms
    player.orders, player.has_habit = terms.orders, terms.has_habit
    give(game, edition, player, terms.gift)
    for place in members(terms.granted_tiles):
        take_tile(game, edition, player, place)
    for place in members(terms.granted_sites):
        if game.technology:
            game.technology, player.has_placed_technology = game.technology - 1, True
            put(player, place, lowest(edition.places[place].farmer_spaces), names.TECHNOLOGY)
