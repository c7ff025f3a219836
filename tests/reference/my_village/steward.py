"""The steward's office, which brings customers to the market."""

from .terms import END

MOST_PAID_WITH_MONK = 2


def can_visit(table, village, coins_for_dice=0, with_monk=False):
    on_offer = len(table.display)
    if table.has_benefit(village, "trading") and table.customer_pile:
        on_offer += 1
    prices = _affordable(table, village, village.coins - coins_for_dice, with_monk)
    return any(count <= on_offer for count in prices)


def visit(table, village, with_monk=False):
    if table.has_benefit(village, "trading"):
        table.reveal_customer()
    on_offer = len(table.display)
    prices = _affordable(table, village, village.coins, with_monk)

    taken = 0
    while True:
        moves = {END} if taken in prices else set()
        if any(taken < count <= on_offer for count in prices):
            moves |= {("take", index) for index in table.display}
        move = yield moves
        if move == END:
            break
        table.display.remove(move[1])
        village.market.add(move[1])
        taken += 1

    time, coins = prices[taken]
    village.time += time
    village.coins -= coins
    table.refill_display()


def _affordable(table, village, purse, with_monk):
    """Each number of customers that the village may leave with, and its (time, coins)."""
    steward = table.edition["steward"]
    printed = list(zip(steward["time"], steward["coins"], strict=True))
    if with_monk:
        printed = printed[:MOST_PAID_WITH_MONK]
    free = 1 if table.has_benefit(village, "trading") else 0
    prices = {
        free + paid: (time, coins)
        for paid, (time, coins) in enumerate(printed, start=1)
        if coins <= purse
    }
    if free and table.ruling("trading_free_card_alone"):
        prices[1] = (0, 0)
    return prices
