"""What one player owns."""

from collections import Counter

from .terms import BAG, COLOURS, FARMYARD, GOODS


class Family:
    def __init__(self, seat, generations):
        self.seat = seat
        everyone = [number for number, size in enumerate(generations, 1) for _ in range(size)]
        self.members = [(generation, FARMYARD) for generation in everyone if generation == 1]
        self.unborn = [generation for generation in everyone if generation > 1]
        self.dead = {"chronicle": 0, "graves": 0, "removed": 0}

        self.stock = Counter()  # cubes, goods, grain and coins
        self.time = 0  # spent since the start of the game
        self.deaths_due = 0
        self.turns = 0
        self.areas_used = set()  # in this round
        self.cities = set()
        self.served = set()
        self.track = {"city_rewards": 0, "privileges": 0, "masses": 0, "extra": 0}

    def generations_at(self, place):
        return {generation for generation, where in self.members if where == place}

    def working_in(self, area):
        """(generation, building or city or stage or window) for each member in the area."""
        return [(generation, spot) for generation, (kind, spot) in self.members if kind == area]

    def visible(self):
        return [(generation, place) for generation, place in self.members if place != BAG]

    def move(self, generation, origin, destination):
        self.members.remove((generation, origin))
        self.members.append((generation, destination))

    def snapshot(self):
        return {
            "members": sorted(self.members),
            "unborn": list(self.unborn),
            "dead": dict(self.dead),
            "stock": {item: self.stock[item] for item in (*COLOURS, *GOODS, "grain", "coins")},
            "time": self.time,
            "cities": sorted(self.cities),
            "served": sorted(self.served),
            "track": dict(self.track),
        }
