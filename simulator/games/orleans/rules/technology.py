"""Placing technology tiles, after passing."""

from simulator.engine.bits import first, has, members
from simulator.engine.interface import Moves
from simulator.engine.jit import jit
from simulator.engine.moves import move_of, offer_details
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import TECHNOLOGY
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import lowest_twins, put
from simulator.games.orleans.rules.position import Phase, Player, Position


@jit
def pass_for_the_round(game: Position, player: Player) -> None:
    game.passed |= 1 << game.seat
    game.turn.floor = game.turn.farmer_floor = 0
    _go_on(game, player)


@jit
def offer_technology(game: Position, edition: Packed, player: Player, moves: Moves) -> None:
    for place in members(player.places & ~player.mechanised & ~first(game.turn.floor)):
        printed = edition.places[place]
        spaces = lowest_twins(edition, place, player.sites[place].empty) & printed.technology_spaces
        may_come_first = not has(player.orders.banned_sites, place)
        if not player.has_placed_technology:
            spaces &= printed.farmer_spaces * int(may_come_first)
        elif place < game.turn.farmer_floor and may_come_first:
            spaces &= ~printed.farmer_spaces
        offer_details(moves, move_of(Kind.TECHNOLOGY, place), spaces)


@jit
def place_technology(game: Position, player: Player, place: int, space: int) -> None:
    """Place a technology.

    The first does not start the rising order, since only a farmer's space was open to it.
    """
    put(player, place, space, TECHNOLOGY)
    if player.has_placed_technology:
        game.turn.floor = place
    else:
        game.turn.farmer_floor = place
    player.technology, player.has_placed_technology = player.technology - 1, True
    _go_on(game, player)


@jit
def _go_on(game: Position, player: Player) -> None:
    game.phase = Phase.TECHNOLOGY if player.technology else Phase.ACTION_DONE
