"""The final score, and who wins."""


def score_pad(table, seat):
    edition, player = table.edition, table.players[seat]
    citizens = player.citizens
    if table.sole_first(lambda each: len(each.stations)) is player:
        citizens += edition["most_stations_citizens"]
    return {
        "coins": player.coins * edition["coin_points"],
        "goods": sum(edition["good"][good]["points"] for good in player.goods.elements()),
        "stations": len(player.stations) * player.status,
        "citizens": citizens * player.status,
        "extra": table.house_rule("extra_points", seat) + table.restrictions.gift(seat, "points"),
    }


def win_shares(table):
    results = [
        (sum(score_pad(table, player.seat).values()), player.development)
        for player in table.players
    ]
    best = max(results)
    return [(result == best) / results.count(best) for result in results]
