"""Stages a situation from the rulebook on the compiled engine, in the reference rules' words."""

from collections import Counter

from simulator.games.orleans.rules import drawing, names, places, planning, recruiting, travel
from simulator.games.orleans.rules.crowds import one
from simulator.games.orleans.rules.development import develop
from simulator.games.orleans.rules.hourglass import begin_event
from simulator.games.orleans.rules.names import FOLLOWERS, GOODS, PLACES, TRADES
from simulator.games.orleans.rules.position import Phase
from simulator.games.orleans.rules.rounds import move_on
from tests.simulator.games.orleans.editions import ORIGINAL
from tests.simulator.games.orleans.translation import move_in_words, position_in_words
from tests.simulator.games.staging import Stage

PASS = ("pass",)
PIECES = (*FOLLOWERS, None, "technology")  # what a space holds
BARE = {"start_coins": 0, "start_followers": []}
OWN = {"start_followers": ORIGINAL["start_followers"]}
_EDITIONS = {}


class Scene(Stage):
    """Round 1 of a game in which nobody has a coin or a follower, and seat 0 has what is named.

    Things come from the supply, and the invariants are checked after every move.
    """

    in_words = staticmethod(move_in_words)

    def __init__(self, changes=(), *, players=3, restrictions=(), tested=0, seed=0, **things):
        edition = _edition(dict(changes))
        super().__init__(edition, players, seed, restrictions=restrictions, tested=tested)
        self.towns, self.routes = edition["map.towns"], list(edition["map.route"])
        self.give(**things)

    @property
    def table(self):
        return position_in_words(self)

    def player(self, seat=0):
        return self.table["players"][seat]

    def give(self, seat=0, *, bag="", market="", tiles="", goods="", stations="", **more):
        """Lists are words with spaces between them. `more` takes `coins`, `development`,
        `technology`, `town`, steps on a track, and what a place holds, with - for an empty space.
        """
        game, edition, player = self.position, self.packed, self.position.seats[seat]
        for tile in [*tiles.split(), *(name for name in more if name in names.TILES)]:
            recruiting.take_tile(game, edition, player, PLACES.index(tile))
        player.bag += sum(one(self._hire(player, name)) for name in bag.split())
        player.market += sum(one(self._hire(player, name)) for name in market.split())
        for good in goods.split():
            recruiting.take_good(game, player, GOODS.index(good))
        for town in stations.split():
            player.town = self.towns.index(town)
            travel.build(game, edition, player)
        player.town = self.towns.index(more.pop("town", "orleans"))
        coins = player.coins + more.pop("coins", 0)
        develop(game, edition, player, more.pop("development", 0))
        player.coins = coins
        for _ in range(more.pop("technology", 0)):
            recruiting.take_technology(game, player)
        for name, value in more.items():
            if name in TRADES:
                player.tracks[TRADES.index(name)] = value
            else:
                self._fill(player, PLACES.index(name), value.split())
        return self

    def route(self, name, goods=""):
        """Leave just these goods on a route."""
        game, route = self.position, self.routes.index(name)
        for good in map(GOODS.index, self.table["routes"][name]):
            game.goods[good] += 1
            game.laden[good] &= ~(1 << route)
            game.twice_laden[good] &= ~(1 << route)
        for good in map(GOODS.index, goods.split()):
            game.goods[good] -= 1
            travel.load(game, route, good)
        return self

    def run_out_of(self, good):
        game, number = self.position, GOODS.index(good)
        game.lost.goods[number] += game.goods[number]
        game.goods[number] = 0
        return self

    def drawing(self):
        drawing.begin_draw(self.position, self.packed, 0)
        return self

    def planning(self):
        planning.begin_planning(self.position, 0)
        return self._settled()

    def acting(self, event="income", seat=0):
        game = self.position
        game.seat, game.phase, game.passed = seat, Phase.ACT, 0
        return self.turn_up(event)

    def meet(self, event):
        """Begin phase 6. Return how seat 0 changed until the next decision."""
        before = self._counts(0)
        self.turn_up(event)
        begin_event(self.position, self.packed, 0, self.luck)
        self._settled().check()
        return self._changes(0, before)

    def play(self, *moves):
        """Return how the first mover's numbers, goods and bag changed."""
        seat = self.seat
        before = self._counts(seat)
        self.make(*moves)
        return self._changes(seat, before)

    def idle(self):
        """Draw nobody, pass, or give up a station in hand."""
        least = (PASS, ("draw", 0), ("forfeit", "station", None), min(self.moves, key=repr))
        self.make(next(move for move in least if move in self.moves))

    def idle_until(self, phase, seat=0):
        self.idle()
        while (self.position.phase, self.seat) != (phase, seat):
            self.idle()
        return self

    def turn_up(self, event):
        """In place of the round's, which goes back among those to come."""
        game = self.position
        game.events[game.event] += 1
        game.event = names.EVENTS.index(event)
        game.events[game.event] -= 1
        return self

    def _settled(self):
        move_on(self.position, self.packed, self.luck)
        return self

    def _counts(self, seat):
        player = self.player(seat)
        counts = Counter(player["goods"] + player["bag"], stations=len(player["stations"]))
        counts.update({name: player[name] for name in ("coins", "development", "citizens")})
        counts["technology"] = player["technology"]
        return counts

    def _changes(self, seat, before):
        after = self._counts(seat)
        after.subtract(before)
        return {name: change for name, change in after.items() if change}

    def _hire(self, player, name):
        """One of the player's own comes off the market."""
        follower = FOLLOWERS.index(name)
        if follower >= names.FIRST_OWN:
            player.market -= one(follower)
        else:
            self.position.followers -= one(follower)
            player.followers += one(follower)
        return follower

    def _fill(self, player, place, pieces):
        for space, name in enumerate(pieces):
            if name == "technology":
                self.position.technology -= 1
                player.has_placed_technology = True
            elif name != "-":
                self._hire(player, name)
            if name != "-":
                places.put(player, place, space, PIECES.index(name))


def staffed(place):
    """The followers that a place asks for, as `give` takes them."""
    printed = (ORIGINAL["action"] | ORIGINAL["place"])[place]["followers"]
    return {place: " ".join(printed).replace("any", "farmer")}


def _edition(changes):
    """Checking an edition takes longer than most scenes."""
    key = repr(changes)
    if key not in _EDITIONS:
        _EDITIONS[key] = ORIGINAL.changed(BARE | changes)
    return _EDITIONS[key]
