"""A market day."""

from . import deaths, restrictions
from .payment import can_pay, pay
from .terms import PASS


def hold(table, opener):
    sellers = table.clockwise_from(opener.seat)
    fee = {}  # the opener's first sale is free
    while sellers and table.stalls:
        seller = sellers.pop(0)
        table.seat = seller.seat
        sales = {PASS, *moves(table, seller, fee)}
        move = yield from restrictions.choose_action(table, seller, "market", sales)
        if move != PASS:
            _, tile = move
            yield from _serve(table, seller, tile, fee)
            sellers.append(seller)
        fee = {item: table.edition["market"][item] for item in ("green", "time")}
    table.refill_market()
    table.seat = opener.seat


def moves(table, seller, fee):
    def face(tile):
        customer = table.customer(tile)
        return {good: n for good, n in customer["goods"].items() if n}, customer["prestige"]

    def lowest_equal(tile):
        return min(other for other in table.stalls if face(other) == face(tile))

    return {
        ("serve", lowest_equal(tile))
        for tile in table.stalls
        if can_pay(seller, table.customer(tile)["goods"] | fee)
    }


def _serve(table, seller, tile, fee):
    table.stalls.remove(tile)
    seller.served.add(tile)
    due_at_end_of_turn = seller.deaths_due
    yield from pay(table, seller, table.customer(tile)["goods"] | fee)
    yield from deaths.resolve(table, seller, postponed=due_at_end_of_turn)
