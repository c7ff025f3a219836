"""Prestige at the end of the game, and the tie-break."""


def score_pad(table, seat):
    edition, village = table.edition, table.villages[seat]
    return {
        "church": _church(table, village),
        "council": _council(table, village),
        "fields": len(village.fields) * _prestige(edition["field"]),
        "travel": sum(_prestige(card) for card in table.travel_cards(village)),
        "customers": sum(_prestige(table.customer(index)) for index in village.served),
        "story": village.house,
        "laborers": village.laborers * edition["day_laborer_prestige"],
        "hand": _prestige(edition["hand"]) if table.hand_owner == seat else 0,
    }


def tiebreak(village):
    goods = sum(village.goods.values()) + sum(village.fields) + village.wild
    return village.coins + goods + village.tree


def win_shares(table):
    results = [
        (sum(score_pad(table, seat).values()), tiebreak(village))
        for seat, village in enumerate(table.villages)
    ]
    best = max(results)
    return [1 / results.count(best) if result == best else 0.0 for result in results]


def _prestige(card):
    return card.get("prestige", 0)


def _church(table, village):
    if village.church is None:
        return 0
    by_windows = [0, *table.edition["window_prestige"]]
    windows = min(table.windows(village), len(by_windows) - 1)
    return _prestige(table.edition["church"][village.church]) + by_windows[windows]


def _council(table, village):
    edition, ability = table.edition, table.ability(village, "council")
    points = _prestige(edition["meeting_place"]) if village.meeting_place else 0
    if village.council is None:
        return points
    council = edition["council"][village.council]
    points += _prestige(council)
    if ability == "area":
        cards = {
            "travel": len(village.travel),
            "crafts": len(village.crafts),
            "customers": len(village.served),
            "church": (1 if village.church else 0) + village.monks,
            "fields": len(village.fields),
        }
        points += council.get("prestige_per_card", 0) * sum(cards[area] for area in village.marks)
    if ability == "population":
        points += council.get("prestige_per_villager", 0) * len(village.marks & village.villagers)
    return points
