"""What an experiment forces on the tested player: an area of the game, or the pursuit of a tile."""

from simulator.core.bits import has, members
from simulator.core.jit import jit, subroutine
from simulator.games.orleans import travel
from simulator.games.orleans.crowds import kinds_in
from simulator.games.orleans.deeds import wanted_trades
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.names import GUILDHALL, HALLS, TRADER
from simulator.games.orleans.recruiting import recruitable
from simulator.games.orleans.state import Orleans, Player


@jit
def forced_areas(game: Orleans, player: Player) -> int:
    """Traders are among them for as long as a pursued tile is on offer."""
    orders = player.orders
    return (orders.forced | int(orders.pursued_tiles & game.tiles != 0) << TRADER) & ~orders.banned


@subroutine
def forced_places(game: Orleans, edition: Edition, player: Player) -> int:
    """The set of those that must be activated before anything else is planned, if they can be."""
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
def _could_act(game: Orleans, edition: Edition, player: Player, place: int) -> bool:
    if place == GUILDHALL:
        return travel.may_build(game, player)
    if has(HALLS, place):
        return kinds_in(player.market) & wanted_trades(game) != 0
    return travel.routes_from(edition, player.town, place) != 0
