"""Everything on the table: the set-up, the shared pieces and the card piles."""

from ..restrictions import Restrictions
from .terms import PROFESSIONS, banner_values
from .village import Village


class Table:
    def __init__(self, edition, players, boards, chance, restrictions=None):
        self.restrictions = restrictions or Restrictions()
        self.edition = edition
        self.chance = chance
        self.setup = edition["players"][str(players)]
        self.villages = [self._new_village(seat, boards[seat]) for seat in range(players)]

        self.seat = 0  # who decides now; None once the game is over
        self.round = 0
        self.starter = 0
        self.hand_owner = 0
        self.hand_story = 0
        self.hand_taken = False
        self.dice = []
        self.rat = 0
        self.deaths = 0
        self.chronicle = dict.fromkeys(PROFESSIONS, 0)

        self.churches = set(edition["church"])
        self.councils = set(edition["council"])
        self.fields = edition["field"].get("copies", 0)
        self.crafts = {
            name: [banner_values(banner) for banner in craft.get("banners", [])]
            for name, craft in edition["craft"].items()
        }

        self.display = set()
        self.customer_pile = _indexes(edition["customers"].get("cards", []))
        self.refill_display()

        self.monk_piles = {stack: _indexes(cards) for stack, cards in edition["monk"].items()}
        self.monk_tops = {}
        for stack in self.monk_piles:
            self.reveal_monk(stack)

        self.travel_piles = {
            letter: _indexes(stack.get("cards", [])) for letter, stack in edition["travel"].items()
        }
        self.drawn = None  # the travel card that its buyer may still send back

    def _new_village(self, seat, board):
        def extra(kind):
            key = f"extra_{kind}"
            by_seat = self.setup.get(key) or []
            for_seat = by_seat[seat] if seat < len(by_seat) else 0
            return for_seat + self.edition["board"][board].get(key, 0)

        return Village(
            board=board,
            coins=self.edition["start_coins"][seat] + extra("coins"),
            tree=extra("story"),
            house=extra("prestige"),
        )

    def ruling(self, name):
        return self.edition.get("rulings", {}).get(name, True)

    def prepare_round(self):
        self.round += 1
        self.starter = self.hand_owner
        self.hand_taken = False
        self.hand_story += 1
        self.dice = [
            (colour, pips)
            for colour in ("white", "black")
            for pips in self.chance.dice(self.round, colour, self.setup.get(f"{colour}_dice", 0))
        ]

    def reveal_customer(self):
        if self.customer_pile:
            self.display.add(self._draw("customers", self.customer_pile))

    def refill_display(self):
        while self.customer_pile and len(self.display) < self.edition["steward"]["display"]:
            self.reveal_customer()

    def reveal_monk(self, stack):
        pile = self.monk_piles[stack]
        self.monk_tops[stack] = self._draw(("monk", stack), pile) if pile else None

    def _draw(self, name, pile):
        index = self.chance.draw(name, sorted(pile))
        pile.remove(index)
        return index

    def customer(self, index):
        return self.edition["customers"]["cards"][index]

    def top_monk(self, stack):
        return self.edition["monk"][stack][self.monk_tops[stack]]

    def travel_cards(self, village):
        """The cards of a village's journeys, first to last."""
        stacks = self.edition["travel"]
        journeys = zip(sorted(stacks), village.travel, strict=False)
        return [stacks[letter]["cards"][index] for letter, index in journeys]

    def ability(self, village, kind):
        """That of the village's church or council, or None if it has none."""
        name = getattr(village, kind)
        return name and self.edition[kind][name].get("ability", name)

    def has_benefit(self, village, ability):
        """A church helps only while the abbot is there."""
        return self.ability(village, "church") == ability and "abbot" in village.villagers

    def windows(self, village):
        cloister = self.ability(village, "church") == "cloister"
        built_in = self.edition["church"][village.church].get("windows", 0) if cloister else 0
        return built_in + village.monks

    def snapshot(self):
        return {
            "over": self.seat is None,
            "seat": self.seat,
            "round": self.round,
            "starter": self.starter,
            "hand_owner": self.hand_owner,
            "hand_story": self.hand_story,
            "hand_taken": self.hand_taken,
            "dice": sorted(self.dice),
            "rat": self.rat,
            "deaths": self.deaths,
            "chronicle": dict(self.chronicle),
            "display": sorted(self.display),
            "customer_pile": sorted(self.customer_pile),
            "churches": sorted(self.churches),
            "councils": sorted(self.councils),
            "fields": self.fields,
            "crafts": _each_sorted(self.crafts),
            "monk_tops": dict(self.monk_tops),
            "monk_piles": _each_sorted(self.monk_piles),
            "travel_piles": _each_sorted(self.travel_piles),
            "drawn": self.drawn,
            "villages": [village.snapshot() for village in self.villages],
        }


def _indexes(cards):
    return set(range(len(cards)))


def _each_sorted(piles):
    return {name: sorted(pile) for name, pile in piles.items()}
