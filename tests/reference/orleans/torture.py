"""Paying coins, and what is taken from a player who has too few."""

from .terms import NEUTRAL, TILES


def pay(table, player, coins):
    paid = min(coins, player.coins)
    player.coins -= paid
    for _ in range(coins - paid):
        moves = {("forfeit", *item) for item in _items(table, player)}
        if not moves:
            return
        _, item, which = yield from table.ask(player, moves)
        _forfeit(table, player, item, which)


def _items(table, player):
    yield from (("station", town) for town in player.stations)
    if player.stations_left:
        yield "station", None
    if any(player.bag[follower] for follower in NEUTRAL):
        yield "follower", None
    step_back = {player.development, player.development - 1}
    if player.development and step_back.isdisjoint(table.edition["development"]["coin_spaces"]):
        yield "development", None
    yield from (("good", good) for good in +player.goods)
    for place, spaces in player.places.items():
        if place in TILES:
            yield "tile", place
        if "technology" in spaces:
            yield "technology", place
    if player.technology:
        yield "technology", None


def _forfeit(table, player, item, which):
    match item, which:
        case "station", None:
            player.stations_left -= 1
            table.removed["stations"] += 1
        case "station", town:
            player.stations.remove(town)
            table.removed["stations"] += 1
        case "follower", None:
            table.removed[table.take_from_bag(player, "torture", among=NEUTRAL)] += 1
        case "development", None:
            player.development -= 1
        case "good", good:
            player.goods[good] -= 1
            table.removed[good] += 1
        case "tile", tile:
            player.vacate(tile, player.bag)
            table.removed["technology"] += player.places.pop(tile).count("technology")
        case "technology", None:
            player.technology -= 1
            table.removed["technology"] += 1
        case "technology", place:
            player.places[place][player.places[place].index("technology")] = None
            table.removed["technology"] += 1
