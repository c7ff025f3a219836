"""Customers: attracting them at the steward's office, and serving them."""

from simulator.engine.bits import members, size, without
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck, draw
from simulator.engine.moves import move_of
from simulator.games.my_village.rules.goods import UNAFFORDABLE, goods_missing, stock_of
from simulator.games.my_village.rules.life import church_works, pay_time
from simulator.games.my_village.rules.moves import Kind, offer_each
from simulator.games.my_village.rules.names import NONE, TRADING_CHURCH
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import (
    CUSTOMER_DRAW,
    FIRST_CUSTOMER,
    Phase,
    Position,
    Village,
)


@subroutine
def fill_display(game: Position, cards: int, luck: Luck) -> None:
    while size(game.display) < cards and game.customer_pile:
        customer = draw(luck, CUSTOMER_DRAW, game.customer_pile)
        game.customer_pile = without(game.customer_pile, customer)
        game.display |= 1 << customer


@jit
def steward_coins(game: Position, edition: Packed, village: Village, most: int) -> int:
    """The fewest coins with which a visit for up to `most` paid customers can be made."""
    on_offer = size(game.display)
    if church_works(village, TRADING_CHURCH):
        on_offer += int(game.customer_pile != 0) - 1  # one is revealed and one is free
        if on_offer >= 0 and edition.rulings.trading_free_card_alone:
            return 0
    return _cheapest(edition, 1, min(most, on_offer))


@jit
def visit_steward(game: Position, village: Village, most: int, luck: Luck) -> None:
    turn = game.turn
    turn.most_customers, turn.paid_customers = most, 0
    turn.free_customer_due, turn.free_customer_taken = church_works(village, TRADING_CHURCH), False
    if turn.free_customer_due:
        fill_display(game, size(game.display) + 1, luck)
    game.phase = Phase.STEWARD


@jit
def offer_customers(game: Position, edition: Packed, village: Village, moves: Moves) -> None:
    turn, paid = game.turn, game.turn.paid_customers
    most = min(turn.most_customers, paid + size(game.display))
    if turn.free_customer_due or _cheapest(edition, paid + 1, most) <= village.coins:
        offer_each(moves, Kind.TAKE, game.display)
    has_enough = paid > 0 or (turn.free_customer_taken and edition.rulings.trading_free_card_alone)
    offer_if(has_enough and edition.steward.coins[paid] <= village.coins, moves, move_of(Kind.END))


@jit
def take_customer(game: Position, village: Village, customer: int) -> None:
    game.display = without(game.display, customer)
    village.market |= 1 << customer
    if game.turn.free_customer_due:
        game.turn.free_customer_due, game.turn.free_customer_taken = False, True
    else:
        game.turn.paid_customers += 1


@jit
def leave_steward(game: Position, edition: Packed, village: Village, luck: Luck) -> None:
    village.coins -= edition.steward.coins[game.turn.paid_customers]
    pay_time(game, edition, village, edition.steward.time[game.turn.paid_customers])
    fill_display(game, edition.steward.display, luck)
    game.phase = Phase.BANNER_DONE


@jit
def servable(edition: Packed, village: Village, customers: int) -> int:
    """The customers in a set whose goods the village has."""
    stock, found = stock_of(village), 0
    for customer in members(customers):
        found |= int(goods_missing(edition.customers.cards[customer].goods, stock) == 0) << customer
    return found


@jit
def serve(game: Position, edition: Packed, village: Village, customer: int) -> None:
    village.market = without(village.market, customer)
    village.served |= 1 << customer
    village.customer_prestige += edition.customers.cards[customer].prestige
    if village.tile == FIRST_CUSTOMER + customer:
        village.tile = NONE
    game.phase = Phase.BANNER_DONE


@jit
def _cheapest(edition: Packed, fewest: int, most: int) -> int:
    """The lowest price for `fewest` to `most` customers.

    An edition's prices need not rise with their number.
    """
    coins = UNAFFORDABLE
    for count in range(fewest, most + 1):
        coins = min(coins, edition.steward.coins[count])
    return coins
