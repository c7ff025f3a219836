"""Random editions that validate."""

from simulator.editions.edition import built_in_edition
from simulator.games.my_village import GAME
from tests.simulator.games.alterations import RandomEditions

BUILT_IN = built_in_edition(GAME)


class Editions(RandomEditions):
    fixed_keys = tuple(f"craft.{name}.good" for name in BUILT_IN["craft"])

    def generous(self, rng):
        rulings = {name: rng.random() < 0.5 for name in BUILT_IN["rulings"]}
        changes = {"start_coins.*": 99, "life_track": 16, "rulings": rulings}
        if rng.random() < 0.5:
            changes |= {"craft.*.banners": ["any"] * 4, "craft.*.use_time": 0}
        return BUILT_IN.changed(changes)

    def enrich(self, values):
        values["start_coins"] = [30] * 4

    def mend(self, values):
        for players, table in values["players"].items():
            table["turns_each"] = min(table["turns_each"], 12 // int(players))
            needed = 2 * int(players) * table["turns_each"]
            table["white_dice"] = min(max(table["white_dice"], needed - table["black_dice"]), 12)
            table["black_dice"] = max(table["black_dice"], needed - table["white_dice"])
        steward, cloister = values["steward"], values["church"]["cloister"]
        prices = len(steward["time"])
        steward["coins"] = ((steward["coins"] or [0]) * prices)[:prices]
        cloister["windows"] = min(cloister["windows"], len(values["window_prestige"]))


EDITIONS = Editions(BUILT_IN)
random_edition, at_the_limit = EDITIONS.any, EDITIONS.at_the_limit
