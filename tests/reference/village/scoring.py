"""Prestige at the end of the game, and the tie-break."""


def score_pad(table, seat):
    edition, family = table.edition, table.families[seat]
    return {
        "travel": _by_count(edition["travel"]["prestige"], len(family.cities)),
        "council": _by_rank(edition["council"]["stage"], family.working_in("council")),
        "church": _by_rank(edition["church"]["window"], family.working_in("church")),
        "chronicle": _by_count(edition["chronicle_prestige"], family.dead["chronicle"]),
        "customers": sum(table.customer(tile)["prestige"] for tile in family.served),
        "coins": family.stock["coins"] * edition["coin_prestige"],
        **family.track,
    }


def tiebreak(family):
    return len(family.served), len(family.members)


def win_shares(table):
    results = [
        (sum(score_pad(table, family.seat).values()), tiebreak(family)) for family in table.families
    ]
    best = max(results)
    return [1 / results.count(best) if result == best else 0.0 for result in results]


def _by_count(prestige, count):
    """`prestige` starts at a count of one, and its last entry stands for any higher count."""
    return [0, *prestige][min(count, len(prestige))]


def _by_rank(ranks, members):
    return sum(ranks[str(rank)]["prestige"] for _, rank in members)
