"""Paying a price, with coins as jokers, and taking cubes of one's choice.

A price is a dict of cubes by colour, goods, "grain", "coins" and "time".
"""

from .terms import COLOURS


def can_pay(family, price):
    needed = {item: count for item, count in price.items() if item not in (*COLOURS, "time")}
    needed["coins"] = price.get("coins", 0) + _cubes_short(family, price, COLOURS)
    return all(family.stock[item] >= count for item, count in needed.items())


def pay(table, family, price):
    for item, count in price.items():
        if item == "time":
            spend_time(table, family, count)
        elif item not in COLOURS:
            table.take_back(family, item, count)
    for colour in COLOURS:
        yield from _pay_colour(table, family, price, colour)


def spend_time(table, family, time):
    lap = table.edition["life_track"]
    family.deaths_due += (family.time + time) // lap - family.time // lap
    family.time += time


def choose_cubes(table, family, wanted):
    def in_supply(colours):
        return sum(table.supply[colour] for colour in colours)

    left = min(wanted, in_supply(COLOURS))
    colours = COLOURS
    while left:
        _, colour = yield {
            ("cube", colour)
            for index, colour in enumerate(colours)
            if table.available(colour) and in_supply(colours[index:]) >= left
        }
        table.give(family, colour)
        colours = colours[colours.index(colour) :]
        left -= 1


def _pay_colour(table, family, price, colour):
    owed = price.get(colour, 0)
    later = COLOURS[COLOURS.index(colour) + 1 :]
    spare_coins = family.stock["coins"] - _cubes_short(family, price, later)
    fewest, most = _cubes_short(family, price, [colour]), min(owed, spare_coins)
    coins = fewest
    if most > fewest:
        _, _, coins = yield {("pay", colour, count) for count in range(fewest, most + 1)}
    table.take_back(family, "coins", coins)
    table.take_back(family, colour, owed - coins)


def _cubes_short(family, price, colours):
    return sum(max(0, price.get(colour, 0) - family.stock[colour]) for colour in colours)
