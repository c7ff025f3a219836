"""Phase 5: whose action it is, and the places whose action is simply to receive or build."""

from . import deeds, recruiting, restrictions, travel
from .bathhouse import bathe
from .technology import place_technology
from .terms import HALLS, PASS, RECRUITS


def take_actions(table):
    while not all(player.passed for player in table.players):
        for player in table.in_turn():
            if not player.passed:
                yield from _take_action(table, player)
    for player in table.players:
        player.passed = False


def _take_action(table, player):
    active = [place for place in restrictions.open_places(table, player) if player.is_active(place)]
    moves = {move for place in active for move in offers(table, player, place)}
    move = yield from table.ask(player, restrictions.actions(table, player, moves | {PASS}))
    match move:
        case ("pass",):
            player.passed = True
            yield from place_technology(table, player)
        case ("donate", *_):
            yield from deeds.donate(table, player, move)
        case ("use", "bathhouse"):
            yield from bathe(table, player)
        case ("recruit", place, follower):
            player.vacate(place, player.bag)
            yield from recruiting.recruit(table, player, follower)
        case ("travel", place, route, good):
            player.vacate(place, player.bag)
            travel.move_merchant(table, player, route, good)
        case ("study", coins):
            player.vacate("pharmacy", player.bag)
            player.coins -= coins
            table.develop(player, coins * player.printed("pharmacy")["development_per_coin"])
        case ("use", place):
            player.vacate(place, player.bag)
            _use(table, player, place)


def offers(table, player, place):
    if place in RECRUITS:
        return recruiting.offers(table, player, place)
    if place in travel.ROUTE_KINDS:
        return travel.offers(table, player, place)
    if place in HALLS:
        return deeds.offers(table, player, place)
    if place == "pharmacy":
        most = min(player.coins, player.printed(place)["most_coins"])
        return {("study", coins) for coins in range(1, most + 1)}
    return {("use", place)} if _can_use(table, player, place) else set()


def _can_use(table, player, place):
    if place == "guildhall":
        return travel.can_build(table, player)
    if place == "laboratory":
        return table.technology > 0
    if good := player.printed(place).get("good"):
        return table.goods[good] > 0
    return place != "sacristy"


def _use(table, player, place):
    printed = player.printed(place)
    if place == "guildhall":
        travel.build(player)
    if place == "laboratory":
        table.give_technology(player)
    if good := printed.get("good"):
        table.give_good(player, good)
    player.coins += printed.get("coins", 0)
    player.coins += printed.get("coins_per_status", 0) * player.status
    player.coins += printed.get("coins_per_station", 0) * len(player.stations)
    table.develop(player, printed.get("development", 0))
