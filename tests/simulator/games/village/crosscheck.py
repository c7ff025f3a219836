"""What the cross-check needs to know of Village."""

from collections import Counter

from simulator.engine.luck import below, chance
from simulator.engine.moves import kind_of
from simulator.games.village.rules import names, position
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.scoring import PER_CUSTOMER
from tests.reference.village import Game as Reference
from tests.reference.village import crafts, scoring, terms
from tests.simulator.games.crosscheck import CrossCheck, Fault
from tests.simulator.games.playthrough import luck_for
from tests.simulator.games.village import editions
from tests.simulator.games.village.translation import PLACES, move_in_words, position_in_words
from tests.simulator.games.village.whims import new_player

PURPOSES = {
    "cube": position.CUBE_DRAW,
    "customer": position.CUSTOMER_DRAW,
    "mass": position.MASS_DRAW,
}
EARNED_IN = {"city_rewards": "travel", "privileges": "council", "masses": "church"}


class SharedChance:
    """Gives the reference the luck that the engine has, without looking at the engine's game."""

    def __init__(self, seed):
        self.luck = luck_for(seed)
        self.starter = 0  # the reference's; the engine counts the black bag from that seat

    def draw(self, key, candidates):
        if key[0] == "mass":
            candidates = sorted(candidates, key=lambda p: p != "monk" and 1 + (p[0] < self.starter))
        index = key[1] << 8 | key[2] if len(key) == 3 else key[1]
        return candidates[below(chance(self.luck, PURPOSES[key[0]], index), len(candidates))]


class Check(CrossCheck):
    editions = editions.EDITIONS
    in_words = staticmethod(move_in_words)
    new_player = staticmethod(new_player)
    faults = (
        Fault(scoring, "_by_rank", lambda *_: 0, "score_c"),
        Fault(scoring, "tiebreak", lambda family: (0, 4), "tiebreak"),
        Fault(crafts, "WORKSHOP", terms.WORKSHOP | {"plow": "office"}, "moves|time"),
    )

    def start_reference(self, values, players, seed, **terms):
        self.chance = SharedChance(seed)
        return Reference(values, players, self.chance, **terms)

    def positions(self):
        engine = self.engine
        ours, theirs = position_in_words(engine), self.reference.snapshot()
        for family in theirs["families"]:
            dead = family["dead"]
            family["dead"] = {"chronicle": dead["chronicle"], "all": sum(dead.values())}
        if not engine.edition["rulings.limited_supply"]:
            for table in (ours, theirs):
                table["supply"] = {cube: table["supply"][cube] for cube in names.CUBES}
        return ours, theirs

    def score_columns(self, seat):
        pad = Counter()
        for name, points in self.reference.score_pad(seat).items():
            pad[f"score_{EARNED_IN.get(name, name)}"] += points
        customers, living = self.reference.tiebreak(seat)
        return {**pad, "tiebreak": PER_CUSTOMER * customers + living}

    def apply(self, move, words):
        self.chance.starter = self.reference.snapshot()["starter"]
        super().apply(move, words)

    def events(self, move, words):
        position = self.engine.position
        yield "move", Kind(kind_of(move)).name
        match words:
            case ("travel", _, origin, city):
                yield "trip", origin, city
            case ("promote", _, window):
                yield "promote", window
            case ("action", _) if not position.cubes_left:
                yield "free last action"
            case ("bury", _) if position.turn.sale_deaths:
                is_own_turn = position.seat == position.turn.seat
                yield "death at the market" if is_own_turn else "death out of turn"
            case ("bury", _) if not position.free_graves:
                yield "no grave left"
        yield words[:2]

    @classmethod
    def wanted(cls):
        paths = [path.split("_") for path in editions.BUILT_IN["travel.path"]]
        trips = [ends for path in paths for ends in (path, path[::-1])]
        return [
            *(("move", kind.name) for kind in Kind),
            *(("privilege", stage) for stage in (1, 2, 3, 4)),
            *((word, good) for word in ("produce", "buy", "good") for good in names.GOODS),
            *(("action", space) for space in names.SPACES),
            *(("offer", colour) for colour in (*names.COLOURS, None)),
            *(("bury", place) for place in PLACES[: names.BAG]),
            *(("serve", tile) for tile in range(len(editions.BUILT_IN["customers.cards"]))),
            *(("trip", *ends) for ends in trips if ends[1] != "village"),
            *(("promote", window) for window in (2, 3, 4)),
            *("death at the market", "death out of turn", "free last action", "no grave left"),
        ]
