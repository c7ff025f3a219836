"""The map: merchants, the goods on the way, and trading stations."""

ROUTE_KINDS = {"ship": "water", "wagon": "road", "horse_wagon": "road"}


def offers(table, player, place):
    return {
        ("travel", place, name, good)
        for name, route in table.edition["map"]["route"].items()
        if route["kind"] == ROUTE_KINDS[place] and player.town in route["ends"]
        for good in (None, *+table.routes[name])
    }


def move_merchant(table, player, route, good):
    one_end, other_end = table.edition["map"]["route"][route]["ends"]
    player.town = other_end if player.town == one_end else one_end
    if good:
        table.routes[route][good] -= 1
        player.goods[good] += 1


def can_build(table, player):
    in_the_way = [player] if player.town == table.edition["map"]["capital"] else table.players
    return player.stations_left > 0 and all(player.town not in each.stations for each in in_the_way)


def build(player):
    player.stations_left -= 1
    player.stations.add(player.town)
