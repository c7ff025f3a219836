"""Stages a situation from the rulebook on the compiled engine, in the reference rules' words."""

from itertools import count

from simulator.engine.bits import set_of
from simulator.engine.bundles import count_of, one
from simulator.engine.luck import below, chance
from simulator.games.my_village.notation.moves import WHITE_BANNERS, marker_spaces
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.position import RAT_DIE, Phase
from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.my_village.translation import (
    banner_in_words,
    move_in_words,
    position_in_words,
)
from tests.simulator.games.staging import Stage

ACCEPT, DECLINE, END, HEADMAN = ("accept",), ("decline",), ("end",), ("headman",)
STORE = (*names.GOODS, "wild")
DICE = [(colour, pips) for colour in ("white", "black") for pips in range(1, 7)]
BANNERS = list(map(banner_in_words, WHITE_BANNERS))
# Built-in customers, by their place in components.toml.
WAGON_ON_3, PLOW_ON_6, ANY_GOOD_ON_3, TWO_HORSES_ON_ANY, TWO_SCROLLS_ON_ANY = 0, 3, 5, 8, 11


class Scene(Stage):
    """A new game, with seat 0 on board a (5/6), no coins and whatever else is named."""

    in_words = staticmethod(move_in_words)
    is_sound = False

    def __init__(self, changes=(), *, players=3, restrictions=(), tested=0, seed=0, **things):
        edition = BUILT_IN.changed(changes) if changes else BUILT_IN
        super().__init__(edition, players, seed, restrictions=restrictions, tested=tested)
        for seat in range(players):
            self.position.villages[seat].board = seat
        self.give(**{"coins": 0, **things})

    @property
    def table(self):
        return position_in_words(self)

    def village(self, seat=0):
        village = self.table["villages"][seat]
        return village | village.pop("goods")

    def give(self, seat=0, **things):
        """Put things in a village, as they would be after buying them."""
        for name, value in things.items():
            self._give(self.position.villages[seat], name, value)
        return self

    def roll(self, white=(), black=()):
        dice = [("white", pips) for pips in white] + [("black", pips) for pips in black]
        self.position.pool = sum(1 << 4 * DICE.index(die) for die in dice)
        return self

    def roll_for(self, value):
        """A pool of just two white dice, which make `value`."""
        return self.roll([value // 2, value - value // 2])

    def rig_rat(self, pips):
        """Find luck with which the next death rolls this on the rat die."""
        for self.luck.key in count():
            if 1 + below(chance(self.luck, RAT_DIE, self.position.deaths + 1), 6) == pips:
                return self

    def play(self, *moves):
        """Return what changed in the mover's village: numbers by how much, the rest to what."""
        seat = self.position.turn.seat
        before = self.village(seat)
        self.make(*moves)
        return {
            name: now - before[name] if type(now) is int else now
            for name, now in self.village(seat).items()
            if now != before[name]
        }

    def act(self, action, *moves):
        """Like `play`, but opens the turn with two white dice that suit the action."""
        value = 2 if action == HEADMAN else action[-1]
        self.roll_for(value)
        return self.play(action, dice(value // 2, value - value // 2), *moves)

    def idle(self, turns=1):
        """Turns that change nothing: the school's banner, with its action forfeited."""
        for _ in range(turns):
            self.act(("white", 3), use("school"), DECLINE, END)
        return self

    def until_my_turn(self):
        assert self.position.phase == Phase.ACTION
        while self.position.seat != 0:
            self.idle()
        return self

    def _give(self, village, name, value):
        game = self.position
        if name in STORE:
            good = STORE.index(name)
            village.store += (value - count_of(village.store, good)) * one(good)
        elif name in ("church", "council"):
            card = self.edition.cards[name].index(value)
            column = "churches" if name == "church" else "councils"
            setattr(village, name, card)
            setattr(village, f"{name}_ability", getattr(self.packed, column)[card].ability)
            setattr(game, column, getattr(game, column) & ~(1 << card))
        elif name in ("villagers", "without"):
            named = set_of(map(names.PROFESSIONS.index, value))
            village.villagers = named if name == "villagers" else village.villagers & ~named
        elif name == "crafts":
            for craft, banner in value.items():
                village.crafts |= 1 << names.CRAFTS.index(craft)
                village.craft_banners[names.CRAFTS.index(craft)] = 1 << banner
        elif name == "fields":  # whether each has a plow
            village.fields = len(value)
            village.plowed_fields = set_of(field for field, plow in enumerate(value) if plow)
        elif name in ("market", "served"):
            setattr(village, name, set_of(value))
            game.display &= ~set_of(value)
            game.customer_pile &= ~set_of(value)
            if name == "served":
                village.customer_prestige = sum(
                    self.packed.customers.cards[c].prestige for c in value
                )
        elif name == "travel":
            village.journeys = len(value)
            for stack, card in enumerate(value):
                village.travel_cards[stack] = card
                village.travel_prestige += self.packed.travel[stack].cards[card].prestige
                game.travel_piles[stack] &= ~(1 << card)
        elif name == "marks":
            village.marks = set_of(map(marker_spaces(self.packed, village.council).index, value))
        elif name == "tile":
            village.has_meeting_place, village.tile = True, BANNERS.index(value)
        elif name == "headman":
            village.headman = names.HEADMAN_SPACES.index(value)
        elif name == "school":
            village.left_pupil, village.right_pupil = value
        elif name == "time":
            village.time_paid = village.clock = value
        else:
            assert hasattr(village, name), name
            setattr(village, name, value)


def dice(first, second, markers=0):
    """A die is its pips if white, or `black(pips)`."""
    pair = [("white", die) if isinstance(die, int) else die for die in (first, second)]
    return "dice", *sorted(pair), markers


def black(pips):
    return "black", pips


def use(*banner):
    return "use", banner if len(banner) > 1 else banner[0]


def pay(source):
    return "pay", source
