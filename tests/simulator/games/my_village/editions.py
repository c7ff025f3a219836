"""Random editions that validate."""

import copy
from collections import Counter
from itertools import chain

from simulator.editions.edition import first_released
from simulator.games.my_village import GAME
from simulator.games.my_village.rules import names
from tests.simulator.games.alterations import RandomEditions

BUILT_IN = first_released(GAME)  # the rules' tests rely on cards that never move
GOODS = (*names.GOODS, "any")
PRICED = ("church", "council", "craft", "travel")


class Editions(RandomEditions):
    fixed_keys = tuple(f"craft.{name}.good" for name in BUILT_IN["craft"])

    def altered(self, rng):
        return self.designed(rng) if rng.random() < 0.5 else super().altered(rng)

    def designed(self, rng):
        """New cards, and prices that can mostly be paid. Rats come often, to meet sanatories."""
        values = copy.deepcopy(self.generous(rng).values)
        values["start_coins"] = [rng.choice([4, 12, 40])] * 4
        for table in values["players"].values():
            table["rat_distance"] = 4
        self.redraw(values, rng, share=1)
        decks = [*(values[kind].values() for kind in PRICED), *values["monk"].values()]
        for card in chain([values["field"], values["meeting_place"]], *decks):
            card["goods"] = Counter(rng.choices(GOODS, k=rng.choice([0, 0, 1, 2])))
            card["coins_per_good"], card["coins"] = rng.randint(0, 2), rng.randint(0, 2)
        for card in chain(values["church"].values(), values["council"].values()):
            card["gain"] = Counter(rng.choices((*GOODS, "coins", "story"), k=rng.randint(0, 6)))
        return self._valid(values)

    def redraw(self, values, rng, share):
        for kind, cards in GAME.cards.items():
            for number in range(rng.choice([1, 3, 8]) if rng.random() < share else 0):
                ability = rng.choice([cards[0], *cards])  # more sanatories
                card = values[kind][f"new_{number}"] = copy.deepcopy(values[kind][ability])
                for key in card.keys() - {"banner", "goods", "gain"}:
                    card[key] = rng.choice([card[key], rng.randint(0, 3)])
                card |= {"ability": ability, "banner": rng.sample(range(2, 13), 3)}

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
        steward = values["steward"]
        prices = len(steward["time"])
        steward["coins"] = ((steward["coins"] or [0]) * prices)[:prices]
        for card in chain(values["church"].values(), values["council"].values()):
            if "windows" in card:
                card["windows"] = min(card["windows"], len(values["window_prestige"]))
            for good in card["gain"].keys() & GOODS:
                card["gain"][good] = min(card["gain"][good], names.MAX_GAINED)


EDITIONS = Editions(BUILT_IN)
random_edition, at_the_limit = EDITIONS.any, EDITIONS.at_the_limit
