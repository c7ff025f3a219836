"""Stages a situation from the rulebook on the compiled engine, in the reference rules' words."""

from collections import Counter

from simulator.engine.bits import first, set_of
from simulator.engine.bundles import bundle_of, count_of, one, total
from simulator.games.village.rules import life, names, stock
from tests.simulator.games.staging import Stage
from tests.simulator.games.village.editions import BUILT_IN
from tests.simulator.games.village.translation import PLACES, move_in_words, position_in_words

PASS, HOME, BAG = ("pass",), ("farmyard", 0), ("bag", 0)
# Built-in customers, by their place in components.toml.
PLOW, OX, WAGON, THREE_GRAIN = 0, 1, 4, 6
GRAIN_SCROLL, HORSE, SCROLL_PLOW, HORSE_PLOW = 8, 11, 16, 22


class Scene(Stage):
    """A new game in which nobody has a coin, and seat 0 has whatever is named.

    Things come from the supply, and the invariants are checked after every move.
    """

    in_words = staticmethod(move_in_words)

    def __init__(self, changes=(), *, players=3, restrictions=(), tested=0, seed=0, **things):
        edition = BUILT_IN.changed({"start_coins": 0, **dict(changes)})
        super().__init__(edition, players, seed, restrictions=restrictions, tested=tested)
        self.give(**things)

    @property
    def table(self):
        return position_in_words(self)

    def family(self, seat=0):
        family = self.table["families"][seat]
        return family | family.pop("stock") | family.pop("track")

    def give(self, seat=0, *, members=None, time=0, cities="", coins=0, **things):
        """`members` replaces the living ones. All others count as unborn."""
        game, family = self.position, self.position.families[seat]
        stock.take_cubes(game, family, bundle_of(things, names.COLOURS))
        stock.take_wares(game, family, bundle_of(things, names.WARES))
        stock.take_coins(game, family, coins)
        life.age(self.packed, family, time)
        family.cities |= set_of(PLACES.index(("travel", city)) for city in cities)
        self.is_sound &= not cities  # the markers come without the cities' rewards
        if members is not None:
            self._settle(family, members)
        return self

    def board(self, **cubes):
        """Leave just these cubes on the spaces."""
        game = self.position
        for space, name in enumerate(names.SPACES):
            wanted = bundle_of(Counter(cubes.get(name, "").split()), names.CUBES)
            game.supply.cubes += game.spaces[space] - wanted
            game.cubes_left += total(wanted) - total(game.spaces[space])
            game.spaces[space] = wanted
        return self

    def market(self, *stalls):
        """The other customers line up in the order of their numbers."""
        game, rest = self.position, [tile for tile in range(24) if tile not in stalls]
        game.stalls, game.pile = set_of(stalls), first(24) - set_of([*stalls, *rest[:5]])
        game.queue.raw[:5], game.customers_drawn = rest[:5], len(stalls) + 5
        return self

    def at(self, space):
        """Begin a space's action, by a cube that is of no use there and goes straight back."""
        game, number = self.position, names.SPACES.index(space)
        cube = "green" if space in ("crafts", "travel") else "orange"
        family = game.families[self.seat]
        game.supply.cubes -= one(names.CUBES.index(cube))
        game.spaces[number] += one(names.CUBES.index(cube))
        game.cubes_left += 1
        self.play(("take", space, cube))
        stock.take_cubes(game, family, -one(names.CUBES.index(cube)))
        return self

    def mass(self):
        """Take the round's last cube and do nothing."""
        self.board(travel="green").play(("take", "travel", "green"))
        return self

    def play(self, *moves):
        """Return how the first mover's numbers changed."""
        seat = self.seat
        before = self.family(seat)
        self.make(*moves)
        numbers = {name: n for name, n in self.family(seat).items() if isinstance(n, int)}
        return {name: n - before[name] for name, n in numbers.items() if n != before[name]}

    def _settle(self, family, members):
        for place in range(names.PLACE_COUNT):
            for generation in range(names.GENERATIONS):
                for _ in range(count_of(family.people[place], generation)):
                    life.leave(self.packed, family, generation, place)
        family.unborn += family.living
        family.living = sum(one(generation - 1) for generation, _ in members)
        family.unborn -= family.living
        for generation, place in members:
            life.arrive(self.packed, family, generation - 1, PLACES.index(place))
