"""Paying coins, and giving up an item for each that is missing."""

from simulator.engine.bits import members, without
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck
from simulator.engine.moves import move_of, offer_details
from simulator.games.orleans.rules.crowds import NEUTRAL, one
from simulator.games.orleans.rules.development import may_step_back
from simulator.games.orleans.rules.drawing import luck_index, pick_follower
from simulator.games.orleans.rules.moves import (
    A_FOLLOWER,
    A_GOOD,
    A_STATION,
    A_STEP,
    A_TECHNOLOGY,
    A_TILE,
    IN_HAND,
    Kind,
)
from simulator.games.orleans.rules.names import GOOD_TYPES, MAX_SPACES, TECHNOLOGY, TILE_PLACES
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import lift, vacate
from simulator.games.orleans.rules.position import TORTURE_DRAW, Phase, Player, Position


@jit
def pay(game: Position, player: Player, coins: int, afterwards: Phase) -> None:
    paid = min(coins, player.coins)
    player.coins -= paid
    game.turn.debt, game.turn.after_torture = coins - paid, afterwards
    _go_on(game)


@jit
def goods_held(player: Player) -> int:
    """The set of goods that the player has any of."""
    goods = 0
    for good in range(GOOD_TYPES):
        goods |= int(player.goods[good] > 0) << good
    return goods


@jit
def offer_forfeits(edition: Packed, player: Player, moves: Moves) -> None:
    """Offer the items to give up.

    A player with nothing left passes, and the rest of the debt is forgiven.
    """
    offer_details(moves, move_of(Kind.FORFEIT, A_STATION), player.stations)
    offer_if(player.stations_left > 0, moves, move_of(Kind.FORFEIT, A_STATION, IN_HAND))
    offer_if(player.bag & NEUTRAL != 0, moves, move_of(Kind.FORFEIT, A_FOLLOWER))
    offer_if(may_step_back(edition, player), moves, move_of(Kind.FORFEIT, A_STEP))
    offer_details(moves, move_of(Kind.FORFEIT, A_GOOD), goods_held(player))
    offer_details(moves, move_of(Kind.FORFEIT, A_TILE), player.places & TILE_PLACES)
    offer_details(moves, move_of(Kind.FORFEIT, A_TECHNOLOGY), player.mechanised)
    offer_if(player.technology > 0, moves, move_of(Kind.FORFEIT, A_TECHNOLOGY, IN_HAND))
    offer_if(moves.count == 0, moves, move_of(Kind.PASS))


@jit
def forfeit(
    game: Position, edition: Packed, player: Player, item: int, which: int, luck: Luck
) -> None:
    if item == A_STATION:
        _lose_station(game, player, which)
    elif item == A_FOLLOWER:
        _lose_follower(game, player, luck)
    elif item == A_STEP:
        player.development -= 1
    elif item == A_GOOD:
        player.goods[which] -= 1
        game.lost.goods[which] += 1
    elif which == IN_HAND:
        player.technology -= 1
        game.lost.technology += 1
    else:
        _lose_technology(game, edition, player, which)
        if item == A_TILE:
            _lose_tile(edition, player, which)
    player.tortures += 1
    game.turn.debt -= 1
    _go_on(game)


@jit
def _go_on(game: Position) -> None:
    game.phase = game.turn.after_torture
    if game.turn.debt:
        game.phase = Phase.TORTURE


@jit
def _lose_station(game: Position, player: Player, town: int) -> None:
    if town == IN_HAND:
        player.stations_left -= 1
    else:
        player.stations, game.built = without(player.stations, town), without(game.built, town)


@jit
def _lose_follower(game: Position, player: Player, luck: Luck) -> None:
    index = luck_index(game) + game.torture_draws[game.seat]
    lost = one(pick_follower(luck, TORTURE_DRAW, index, player.bag & NEUTRAL))
    game.torture_draws[game.seat] += 1
    player.bag, player.followers = player.bag - lost, player.followers - lost
    game.lost.followers += lost


@jit
def _lose_technology(game: Position, edition: Packed, player: Player, place: int) -> None:
    for space in members(edition.places[place].spaces):
        if player.sites[place].holds[space] == TECHNOLOGY:
            lift(edition, player, place, space)
            game.lost.technology += 1


@jit
def _lose_tile(edition: Packed, player: Player, place: int) -> None:
    player.bag += vacate(edition, player, place)
    player.places, player.sites[place].empty = without(player.places, place), 0
    for space in range(MAX_SPACES):
        player.sites[place].holds[space] = 0
