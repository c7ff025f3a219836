"""Goods, and paying with them.

Goods are held in bundles (see `bundles`). After the five types comes a sixth kind: wild goods
in a store, and "any good" in a price.
"""

from simulator.engine.bits import first, members, size, without
from simulator.engine.bundles import count_of, first_kind, kinds_before, lacking, one, total
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.my_village.rules.life import pay_time
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.names import ANY_GOOD, PLOW, WILD
from simulator.games.my_village.rules.packed import Gain, Packed, Price
from simulator.games.my_village.rules.position import Phase, Position, Village

UNAFFORDABLE = 1 << 30  # coins
ALL_KINDS = first(ANY_GOOD + 1)


@jit
def short_of(wanted: int, stock: int) -> int:
    """The bundle of goods of the five types that `stock` lacks."""
    return kinds_before(lacking(wanted, stock), ANY_GOOD)


@jit
def stock_of(village: Village) -> int:
    """All goods that can be spent, which include the plows on fields."""
    return village.store + size(village.plowed_fields) * one(PLOW)


@jit
def goods_missing(price: int, stock: int) -> int:
    """How many goods of a price cannot be paid, with wild goods put to their best use."""
    typed = total(short_of(price, stock)) - count_of(stock, WILD)
    return max(typed, total(price) - total(stock), 0)


@jit
def coins_needed(firm_goods: int, goods_or_coins: int, coins_per_good: int, stock: int) -> int:
    """The fewest coins with which a price can be paid."""
    if firm_goods and goods_missing(firm_goods, stock):
        return UNAFFORDABLE
    return goods_missing(firm_goods + goods_or_coins, stock) * coins_per_good


@jit
def price_coins(price: Price, village: Village) -> int:
    """The fewest coins with which a card can be bought."""
    goods = coins_needed(
        price.firm_goods, price.goods_or_coins, price.coins_per_good, stock_of(village)
    )
    return price.coins + goods


@jit
def charge(game: Position, edition: Packed, village: Village, price: Price) -> None:
    """Charge a price. Time and coins are paid at once, and the goods one decision at a time."""
    village.coins -= price.coins
    pay_time(game, edition, village, price.time)
    owe(game, price.firm_goods, price.goods_or_coins, price.coins_per_good)


@jit
def receive(village: Village, gain: Gain) -> None:
    """Give the village a gain, whose goods need neither a building nor a free space."""
    village.store += gain.goods
    village.coins += gain.coins
    village.tree += gain.story


@jit
def owe(game: Position, firm_goods: int, goods_or_coins: int, coins_per_good: int) -> None:
    turn = game.turn
    turn.firm_goods, turn.goods_or_coins = firm_goods, goods_or_coins
    turn.coins_per_good = coins_per_good
    game.phase = Phase.PAYMENT


@jit
def is_paid(game: Position) -> bool:
    return game.turn.firm_goods | game.turn.goods_or_coins == 0


@jit
def offer_payments(game: Position, village: Village, moves: Moves) -> None:
    """The ways to pay the next good that leave the rest of the price payable."""
    due, stock = _next_good(game), stock_of(village)
    for good in members(ALL_KINDS if due == ANY_GOOD else 1 << due | 1 << WILD):
        if count_of(stock, good) and _rest_is_payable(game, stock - one(good), village.coins):
            offer_if(count_of(village.store, good) > 0, moves, move_of(Kind.PAY_GOOD, good))
            for field in members(village.plowed_fields if good == PLOW else 0):
                offer(moves, move_of(Kind.PAY_FIELD_PLOW, field))
    coins_left = village.coins - game.turn.coins_per_good
    if not game.turn.firm_goods and _rest_is_payable(game, stock, coins_left):
        offer(moves, move_of(Kind.PAY_COINS))


@jit
def pay_good(game: Position, village: Village, move: int) -> None:
    if kind_of(move) == Kind.PAY_GOOD:
        village.store -= one(subject_of(move))
    elif kind_of(move) == Kind.PAY_FIELD_PLOW:
        village.plowed_fields = without(village.plowed_fields, subject_of(move))
    else:
        village.coins -= game.turn.coins_per_good
    game.turn.firm_goods, game.turn.goods_or_coins = _owed_after_next(game)


@jit
def produce(village: Village, good: int, spaces: int) -> None:
    if count_of(village.store, good) < spaces:
        village.store += one(good)


@jit
def _next_good(game: Position) -> int:
    """The next good to pay.

    The order is fixed, so that one payment is not offered in many orders.
    """
    return first_kind(game.turn.firm_goods or game.turn.goods_or_coins)


@jit
def _owed_after_next(game: Position) -> tuple[int, int]:
    turn, paid = game.turn, one(_next_good(game))
    if turn.firm_goods:
        return turn.firm_goods - paid, turn.goods_or_coins
    return 0, turn.goods_or_coins - paid


@subroutine
def _rest_is_payable(game: Position, stock: int, coins: int) -> bool:
    firm_goods, goods_or_coins = _owed_after_next(game)
    return coins_needed(firm_goods, goods_or_coins, game.turn.coins_per_good, stock) <= coins
