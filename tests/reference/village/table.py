"""Everything on the table: the set-up, the supply, the green bag and the customers."""

from collections import Counter

from ..restrictions import Restrictions
from .family import Family
from .terms import AMPLE_GOODS, CHAPTERS, COLOURS, CUBES, GOODS, SPACES


class Table:
    def __init__(self, edition, players, chance, restrictions=None):
        self.restrictions = restrictions or Restrictions()
        self.edition = edition
        self.chance = chance
        self.setup = edition["players"][str(players)]
        self.supply = Counter(edition["supply"])
        self.families = [self._new_family(seat) for seat in range(players)]

        self.seat = 0  # who decides now; None once the game is over
        self.round = 0
        self.starter = 0
        self.next_starter = None  # who holds the next starting player marker
        self.ender = None  # who filled the chronicle or the graves

        self.green_bag = Counter()
        self.spaces = {space: Counter() for space in SPACES}
        self.chronicle = dict.fromkeys(CHAPTERS, 0)
        self.graves = 0

        self.pile = set(range(len(edition["customers"]["cards"])))
        self.stalls = set()
        self.queue = []
        self.refill_market()

    def _new_family(self, seat):
        def extra(key):
            by_seat = self.setup.get(key, [])
            return by_seat[seat] if seat < len(by_seat) else 0

        family = Family(seat, self.edition["generations"])
        self.give(family, "coins", self.edition["start_coins"])
        family.stock["coins"] += extra("extra_coins")
        family.track["extra"] = extra("extra_prestige")
        return family

    def ruling(self, name):
        return self.edition.get("rulings", {}).get(name, True)

    def clockwise_from(self, seat):
        seat %= len(self.families)
        return self.families[seat:] + self.families[:seat]

    def available(self, item, wanted=1):
        """How many of those wanted the supply can give. An unlimited supply may go below zero."""
        if item in CUBES or self.ruling("limited_supply"):
            return min(wanted, self.supply[item])
        if item in GOODS:
            handed_out = self.edition["supply"][item] - self.supply[item]
            return min(wanted, AMPLE_GOODS - handed_out)
        return wanted

    def give(self, family, item, wanted=1):
        count = self.available(item, wanted)
        self.supply[item] -= count
        family.stock[item] += count

    def take_back(self, family, item, count):
        family.stock[item] -= count
        self.supply[item] += count

    def prepare_round(self):
        self.round += 1
        if self.next_starter is not None:
            self.starter, self.next_starter = self.next_starter, None
        for family in self.families:
            family.areas_used.clear()
        self._fill_green_bag()
        self._seed_spaces()

    def _fill_green_bag(self):
        wanted = {colour: self.setup["bag"].get(colour, 0) for colour in COLOURS}
        wanted["plague"] = self.supply["plague"]
        for cube in CUBES:
            count = self.available(cube, wanted[cube])
            self.supply[cube] -= count
            self.green_bag[cube] += count

    def _seed_spaces(self):
        slots = [space for space in SPACES for _ in range(self.setup["spaces"].get(space, 0))]
        for nth, space in enumerate(slots[: self.green_bag.total()]):
            cube = self.chance.draw(("cube", self.round, nth), _in_order(self.green_bag))
            self.green_bag[cube] -= 1
            self.spaces[space][cube] += 1

    def cubes_on_board(self):
        return sum(cubes.total() for cubes in self.spaces.values())

    def customer(self, tile):
        return self.edition["customers"]["cards"][tile]

    def refill_market(self):
        while len(self.stalls) < self.setup["stalls"] and (self.queue or self.pile):
            self.stalls.add(self.queue.pop(0) if self.queue else self._draw_customer())
        while len(self.queue) < self.edition["market"]["queue"] and self.pile:
            self.queue.append(self._draw_customer())

    def _draw_customer(self):
        nth = len(self.edition["customers"]["cards"]) - len(self.pile)
        tile = self.chance.draw(("customer", nth), sorted(self.pile))
        self.pile.remove(tile)
        return tile

    def snapshot(self):
        return {
            "over": self.seat is None,
            "seat": self.seat,
            "round": self.round,
            "starter": self.starter,
            "next_starter": self.next_starter,
            "ender": self.ender,
            "supply": dict(self.supply),
            "green_bag": _in_order(self.green_bag),
            "spaces": {space: _in_order(cubes) for space, cubes in self.spaces.items()},
            "chronicle": dict(self.chronicle),
            "graves": self.graves,
            "pile": sorted(self.pile),
            "stalls": sorted(self.stalls),
            "queue": list(self.queue),
            "families": [family.snapshot() for family in self.families],
        }


def _in_order(cubes):
    return [cube for cube in CUBES for _ in range(cubes[cube])]
