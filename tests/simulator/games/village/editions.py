"""Random editions that validate."""

from simulator.editions.edition import built_in_edition
from simulator.games.village import GAME
from tests.simulator.games.alterations import RandomEditions

BUILT_IN = built_in_edition(GAME)


class Editions(RandomEditions):
    def generous(self, rng):
        changes = {"players.*.extra_coins.*": rng.choice([8, 60])}
        changes["life_track"] = rng.choice([10, 25])
        changes["rulings"] = {name: rng.random() < 0.5 for name in BUILT_IN["rulings"]}
        if rng.random() < 0.4:
            changes["supply"] = {name: rng.randint(1, 4) for name in BUILT_IN["supply"]}
        return BUILT_IN.changed(changes)

    def enrich(self, values):
        for table in values["players"].values():
            table["extra_coins"] = [30]

    def mend(self, values):
        for players, table in values["players"].items():
            for row in (table["spaces"], table["chronicle"]):
                row["crafts"] += not any(row.values())
            table["graves"] = min(table["graves"], int(players) * sum(values["generations"]))


EDITIONS = Editions(BUILT_IN)
random_edition, at_the_limit = EDITIONS.any, EDITIONS.at_the_limit
