"""Everything on the table: the set-up, the supply, the citizens and the way a player is asked."""

from collections import Counter

from ..restrictions import Restrictions
from .player import Player
from .terms import EVENTS, FOLLOWERS, GOODS, NEUTRAL, TILES, pile


class Table:
    def __init__(self, edition, players, chance, restrictions=None):
        self.restrictions = restrictions or Restrictions()
        self.edition = edition
        self.rulings = edition["rulings"]
        self.chance = chance
        self.setup = edition["players"][str(players)]
        self.players = [Player(edition, seat) for seat in range(players)]
        for player in self.players:
            player.coins += self.house_rule("extra_coins", player.seat)

        self.seat = 0  # who decides now; None once the game is over
        self.round = 0
        self.starter = 0
        self.event = None
        self.events = Counter({event: edition["event"][event]["count"] for event in EVENTS})
        self.draws_made = Counter()

        self.followers = Counter(self.setup["followers"])
        self.goods = Counter({good: edition["good"][good]["count"] for good in GOODS})
        self.technology = edition["technology"]
        self.tiles = set(TILES) - set(self.rulings["excluded_places"])
        self.deeds = {name: Counter(deed["followers"]) for name, deed in edition["deed"].items()}
        self.citizens = _citizens(edition)
        self.removed = Counter()  # followers and goods by name, "technology" and "stations"

        self.removed.update(self._draw_goods(self.setup["goods_removed"]))
        self.routes = {
            name: self._draw_goods(route["goods"][players - 2])
            for name, route in edition["map"]["route"].items()
        }

    def _draw_goods(self, count):
        drawn = Counter()
        for _ in range(min(count, self.goods.total())):
            good = self._draw(("good",), pile(self.goods, GOODS))
            self.goods[good] -= 1
            drawn[good] += 1
        return drawn

    def _draw(self, key, candidates):
        nth = self.draws_made[key]
        self.draws_made[key] += 1
        return self.chance.draw((*key, nth), candidates)

    def take_from_bag(self, player, purpose, among=FOLLOWERS):
        follower = self._draw((purpose, self.round, player.seat), pile(player.bag, among))
        player.bag[follower] -= 1
        return follower

    def house_rule(self, key, seat):
        by_seat = self.setup.get(key, [])
        return by_seat[seat] if seat < len(by_seat) else 0

    def in_turn(self):
        return self.players[self.starter :] + self.players[: self.starter]

    def sole_first(self, measure):
        """The player with the most, or None if that is shared."""
        most = max(map(measure, self.players))
        firsts = [player for player in self.players if measure(player) == most]
        return firsts[0] if len(firsts) == 1 else None

    def ask(self, player, moves):
        """The player's choice. A single move is made without asking."""
        if len(moves) == 1:
            return next(iter(moves))
        self.seat = player.seat
        return (yield moves)

    def give_good(self, player, good):
        self.goods[good] -= 1
        player.goods[good] += 1

    def give_technology(self, player):
        self.technology -= 1
        player.technology += 1

    def claim_citizen(self, player, where):
        if where in self.citizens:
            self.citizens.remove(where)
            player.citizens += 1

    def develop(self, player, steps):
        track = self.edition["development"]
        coins = dict(zip(track["coin_spaces"], track["coins"], strict=True))
        for _ in range(min(steps, track["last_space"] - player.development)):
            player.development += 1
            player.coins += coins.get(player.development, 0)
            self.claim_citizen(player, ("development", player.development))

    def snapshot(self):
        return {
            "over": self.seat is None,
            "seat": self.seat,
            "round": self.round,
            "starter": self.starter,
            "event": self.event,
            "events": pile(self.events, EVENTS),
            "followers": pile(self.followers, NEUTRAL),
            "goods": pile(self.goods, GOODS),
            "technology": self.technology,
            "tiles": sorted(self.tiles, key=TILES.index),
            "routes": {name: pile(goods, GOODS) for name, goods in self.routes.items()},
            "deeds": {name: pile(wanted, NEUTRAL) for name, wanted in self.deeds.items()},
            "citizens": set(self.citizens),
            "removed": {
                "followers": pile(self.removed, NEUTRAL),
                "goods": pile(self.removed, GOODS),
                "technology": self.removed["technology"],
                "stations": self.removed["stations"],
            },
            "players": [player.snapshot() for player in self.players],
        }


def _citizens(edition):
    return (
        {("track", kind) for kind, track in edition["track"].items() if track.get("citizen")}
        | {("development", space) for space in edition["development"]["citizen_spaces"]}
        | {("deed", deed) for deed in edition["deed"]}
    )
