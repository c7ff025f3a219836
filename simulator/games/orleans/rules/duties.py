"""What an experiment forces on the tested player: an area of the game, or the pursuit of a tile."""

from simulator.engine.bits import has, members
from simulator.engine.jit import jit, subroutine
from simulator.games.orleans.rules import travel
from simulator.games.orleans.rules.crowds import kinds_in
from simulator.games.orleans.rules.deeds import wanted_trades
from simulator.games.orleans.rules.names import GUILDHALL, HALLS, TRADER
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position
from simulator.games.orleans.rules.recruiting import recruitable


@jit
def forced_areas(game: Position, player: Player) -> int:
    """The set of forced areas. Traders are among them for as long as a pursued tile is on offer."""
    orders = player.orders
    return (orders.forced | int(orders.pursued_tiles & game.tiles != 0) << TRADER) & ~orders.banned


@subroutine
def forced_places(game: Position, edition: Packed, player: Player) -> int:
    """The set of places that must be activated before anything else is planned, if they can be."""
    areas, places = forced_areas(game, player), 0
    for place in members(player.places & ~player.active):
        printed = edition.places[place]
        if printed.recruits:
            is_due = recruitable(game, edition, player, printed.recruits & areas) != 0
        else:
            is_due = has(areas, printed.area) and _could_act(game, edition, player, place)
        places |= int(is_due) << place
    return places


@jit
def _could_act(game: Position, edition: Packed, player: Player, place: int) -> bool:
    if place == GUILDHALL:
        return travel.may_build(game, player)
    if has(HALLS, place):
        return kinds_in(player.market) & wanted_trades(game) != 0
    return travel.routes_from(edition, player.town, place) != 0
