"""Market day, when everyone acts out of turn."""

from simulator.engine.bits import first, has, members, nth, size, without
from simulator.engine.bundles import covers
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck, pick
from simulator.engine.moves import subject_of
from simulator.engine.seats import left_of
from simulator.games.village.rules.life import age
from simulator.games.village.rules.names import MARKET
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import CUSTOMER_DRAW, Family, Phase, Position
from simulator.games.village.rules.stock import has_cubes, owe, take_wares


@jit
def satisfied(game: Position, edition: Packed, family: Family) -> int:
    """The customers at the stalls whose wares the family has. Of equal ones, only the first."""
    found = 0
    for index in members(game.stalls):
        customer = edition.customers.cards[index]
        is_first = customer.twins & game.stalls == 0
        found |= int(covers(family.wares, customer.wares) & is_first) << index
    return found


@jit
def open_market(game: Position) -> None:
    game.turn.sellers, game.turn.free_sale = first(game.players), True
    game.seat = left_of(game, game.seat, game.players - 1)  # so that the opener comes next
    game.phase = Phase.SALE_DONE


@jit
def serve(game: Position, edition: Packed, family: Family, move: int) -> None:
    index, is_paid = subject_of(move), int(not game.turn.free_sale)
    game.stalls = without(game.stalls, index)
    family.served |= 1 << index
    family.customer_prestige += edition.customers.cards[index].prestige
    take_wares(game, family, -edition.customers.cards[index].wares)
    game.turn.sale_deaths = age(edition, family, edition.market.time * is_paid)
    game.turn.free_sale = False
    owe(game, edition.market.cubes * is_paid, move)


@jit
def leave_market(game: Position) -> None:
    game.turn.sellers, game.turn.free_sale = without(game.turn.sellers, game.seat), False
    game.phase = Phase.SALE_DONE


@jit
def call_next_seller(game: Position, edition: Packed, luck: Luck) -> None:
    """Pass the decision to the next seller.

    Whoever cannot sell is out, as if they had passed. When all are out, the day ends.
    """
    while game.turn.sellers:
        game.seat = left_of(game, game.seat)
        if has(game.turn.sellers, game.seat):
            if _can_sell(game, edition, game.families[game.seat]):
                game.phase = Phase.SALE
                return
            leave_market(game)
    fill_market(game, edition, luck)
    game.seat, game.phase = game.turn.seat, Phase.TURN_DONE


@subroutine
def fill_market(game: Position, edition: Packed, luck: Luck) -> None:
    """The queue moves up, and is filled from the pile."""
    while True:
        if game.waiting and size(game.stalls) < edition.table.stalls:
            game.stalls |= 1 << game.queue[0]
            game.waiting -= 1
            for place in range(game.waiting):
                game.queue[place] = game.queue[place + 1]
        elif game.pile and game.waiting < edition.market.queue:
            game.queue[game.waiting] = _draw_customer(game, luck)
            game.waiting += 1
        else:
            return


@jit
def _can_sell(game: Position, edition: Packed, family: Family) -> bool:
    if has(family.banned, MARKET) or not satisfied(game, edition, family):
        return False
    return game.turn.free_sale or has_cubes(family, edition.market.cubes)


@jit
def _draw_customer(game: Position, luck: Luck) -> int:
    pile = game.pile
    customer = nth(pile, pick(luck, CUSTOMER_DRAW, game.customers_drawn, size(pile), pile))
    game.pile = without(pile, customer)
    game.customers_drawn += 1
    return customer
