"""Random editions that validate."""

from simulator.core.editions import built_in_edition
from simulator.games.village import GAME
from tests.simulator.games.alterations import Alteration, values_at_limit

BUILT_IN = built_in_edition(GAME)


def random_edition(rng):
    return rng.choice([built_in, generous, altered, extreme])(rng)


def built_in(rng):
    return BUILT_IN


def generous(rng):
    """The built-in board, with the means for aimless players to get everywhere on it."""
    changes = {"players.*.extra_coins.*": rng.choice([8, 60]), "life_track": rng.choice([10, 25])}
    changes["rulings"] = {name: rng.random() < 0.5 for name in BUILT_IN["rulings"]}
    if rng.random() < 0.4:
        changes["supply"] = {name: rng.randint(1, 4) for name in BUILT_IN["supply"]}
    return BUILT_IN.changed(changes)


def altered(rng):
    """Values near the built-in ones."""
    return _altered(rng, share=rng.choice([0.2, 0.8]), at_limit=0)


def extreme(rng):
    """Some or all values at the least or the most that validates."""
    return _altered(rng, share=1, at_limit=rng.choice([0.05, 0.3, 1]))


def at_the_limit(pick):
    return _valid(values_at_limit(BUILT_IN, pick))


def _altered(rng, share, at_limit):
    values = Alteration(BUILT_IN, rng, share, at_limit).values()
    if rng.random() < 0.5:
        for table in values["players"].values():
            table["extra_coins"] = [30]
    return _valid(values)


def _valid(values):
    """Mend the values that must suit each other."""
    for players, table in values["players"].items():
        seats = int(players)
        for extra in ("extra_coins", "extra_prestige"):
            table[extra] = (table[extra] * seats)[:seats]
        for row in (table["spaces"], table["chronicle"]):
            row["crafts"] += not any(row.values())
        table["graves"] = min(table["graves"], seats * sum(values["generations"]))
    return BUILT_IN.changed(values)
