"""Phases 1, 2 and 6: the hour glass, the census and the events."""

from .terms import EVENTS, NEUTRAL, PASS, pile
from .torture import pay

HARMFUL = ("harvest", "taxes", "plague")


def turn_up(table):
    if table.round == 1:
        table.event = "pilgrimage"
    else:
        table.event = table.chance.draw(("event", table.round), _top_stack(table))
    table.events[table.event] -= 1


def _top_stack(table):
    if not table.rulings["three_event_stacks"]:
        return pile(table.events, EVENTS)
    seen = {
        event: table.edition["event"][event]["count"] - table.events[event]
        for event in EVENTS
        if table.events[event]
    }
    return [event for event in seen if seen[event] == min(seen.values())]


def take_census(table):
    if first := table.sole_first(lambda player: player.tracks["farmer"]):
        first.coins += table.setup["census_gain"]
    if last := table.sole_first(lambda player: -player.tracks["farmer"]):
        yield from pay(table, last, table.setup["census_loss"])


def meet(table, player):
    if table.event in HARMFUL and player.is_active("sacristy"):
        move = yield from table.ask(player, {("sacristy",), PASS})
        if move != PASS:
            player.vacate("sacristy", player.bag)
            return

    printed = table.edition["event"][table.event]
    match table.event:
        case "income":
            player.coins += (
                _amount(table, "coins_by_stack", printed["coins_per_status"]) * player.status
            )
        case "trading_day":
            coins = _amount(table, "coins_by_stack", printed["coins_per_station"])
            player.coins += coins * len(player.stations)
        case "taxes":
            goods = _amount(table, "goods_by_stack", printed["goods_per_coin"])
            yield from pay(table, player, player.goods.total() // goods)
        case "harvest":
            yield from _harvest(table, player, printed)
        case "plague":
            _plague(table, player)


def _amount(table, by_stack, ordinary):
    if not table.rulings.get("amounts_by_stack"):
        return ordinary
    printed = table.edition["event"][table.event]
    turned_up = printed["count"] - table.events[table.event]
    return printed[by_stack][:turned_up][-1]


def _harvest(table, player, printed):
    owed = _amount(table, "food_by_stack", 1)
    while owed and (moves := {("food", good) for good in printed["foods"] if player.goods[good]}):
        _, good = yield from table.ask(player, moves)
        player.goods[good] -= 1
        table.goods[good] += 1
        owed -= 1
    yield from pay(table, player, owed * printed["coins"])


def _plague(table, player):
    if player.bag.total():
        follower = table.take_from_bag(player, "plague")
        destination = table.followers if follower in NEUTRAL else player.bag
        destination[follower] += 1
