"""The craft buildings and the mill."""

from . import restrictions
from .payment import can_pay, pay, spend_time
from .terms import FARMYARD, GOODS, PASS, WORKSHOP


def moves(table, family):
    found = {
        ("train", generation, building)
        for generation in family.generations_at(FARMYARD)
        for building in table.edition["craft"]
    }
    for _, building in family.working_in("crafts"):
        found |= _production_moves(table, building)
    for good in GOODS:
        if table.available(good) and can_pay(family, _workshop(table, good)["price"]):
            found.add(("buy", good))
    if table.available("coins") and can_pay(family, _mill_price(table)):
        found.add(("mill",))
    return found


def train(table, family, generation, building):
    family.move(generation, FARMYARD, ("crafts", building))
    spend_time(table, family, table.edition["craft"][building]["train_time"])
    move = yield from restrictions.choose(
        table, family, {PASS, *_production_moves(table, building)}
    )
    if move != PASS:
        _, good = move
        produce(table, family, good)


def produce(table, family, good):
    table.give(family, good)
    spend_time(table, family, _workshop(table, good)["produce_time"])


def buy(table, family, good):
    table.give(family, good)
    yield from pay(table, family, _workshop(table, good)["price"])


def mill(table, family):
    table.give(family, "coins", table.edition["mill"]["coins_gained"])
    yield from pay(table, family, _mill_price(table))


def _production_moves(table, building):
    goods = [good for good in GOODS if WORKSHOP[good] == building]
    return {("produce", good) for good in goods if table.available(good)}


def _workshop(table, good):
    return table.edition["craft"][WORKSHOP[good]]


def _mill_price(table):
    return {item: table.edition["mill"][item] for item in ("time", "grain")}
