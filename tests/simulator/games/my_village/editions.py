"""Random editions that validate."""

from simulator.core.editions import built_in_edition
from simulator.games.my_village import GAME
from tests.simulator.games.alterations import Alteration, values_at_limit

BUILT_IN = built_in_edition(GAME)


def random_edition(rng):
    return rng.choice([built_in, generous, altered, extreme])(rng)


def built_in(rng):
    return BUILT_IN


def generous(rng):
    """The built-in cards, with the means for aimless players to get to all of them."""
    rulings = {name: rng.random() < 0.5 for name in BUILT_IN["rulings"]}
    changes = {"start_coins.*": 99, "life_track": 16, "rulings": rulings}
    if rng.random() < 0.5:
        changes |= {"craft.*.banners": ["any"] * 4, "craft.*.use_time": 0}
    return BUILT_IN.changed(changes)


def altered(rng):
    """Values near the built-in ones."""
    return _altered(rng, share=rng.choice([0.2, 0.8]), at_limit=0)


def extreme(rng):
    """Some or all values at the least or the most that validates."""
    return _altered(rng, share=1, at_limit=rng.choice([0.05, 0.3, 1]))


def at_the_limit(pick):
    """Every number and every list's length at its limit. `pick` is `min` or `max`."""
    return _valid(values_at_limit(BUILT_IN, pick))


def _altered(rng, share, at_limit):
    values = Alteration(BUILT_IN, rng, share, at_limit).values()
    if rng.random() < 0.5:
        values["start_coins"] = [30] * 4
    return _valid(values)


def _valid(values):
    """Mend the values that must suit each other."""
    for players, table in values["players"].items():
        seats = int(players)
        table["turns_each"] = min(table["turns_each"], 12 // seats)
        needed = 2 * seats * table["turns_each"]
        table["white_dice"] = min(max(table["white_dice"], needed - table["black_dice"]), 12)
        table["black_dice"] = max(table["black_dice"], needed - table["white_dice"])
        for extra in ("extra_coins", "extra_story", "extra_prestige"):
            table[extra] = (table[extra] * seats)[:seats]
    steward, cloister = values["steward"], values["church"]["cloister"]
    steward["coins"] = ((steward["coins"] or [0]) * len(steward["time"]))[: len(steward["time"])]
    cloister["windows"] = min(cloister["windows"], len(values["window_prestige"]))
    return BUILT_IN.changed(values)
