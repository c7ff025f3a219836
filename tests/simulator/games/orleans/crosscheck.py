"""What the cross-check needs to know of Orléans."""

from simulator.engine.luck import below, chance
from simulator.engine.moves import kind_of
from simulator.games.orleans.rules import names, position
from simulator.games.orleans.rules.moves import ITEMS, Kind
from simulator.games.orleans.rules.recruiting import has_run_out
from tests.reference.orleans import Game as Reference
from tests.reference.orleans import events, scoring, travel
from tests.simulator.games.crosscheck import CrossCheck, Fault
from tests.simulator.games.orleans import editions
from tests.simulator.games.orleans.translation import move_in_words, position_in_words
from tests.simulator.games.orleans.whims import new_player
from tests.simulator.games.playthrough import luck_for

PURPOSES = {
    "good": position.GOOD_DRAW,
    "event": position.EVENT_DRAW,
    "draw": position.BAG_DRAW,
    "bathhouse": position.BATHHOUSE_DRAW,
    "plague": position.PLAGUE_DRAW,
    "torture": position.TORTURE_DRAW,
}
PASSIVE_TILES = ("herb_garden", "school")
CORNERS = (
    *("a monk stands in", "a boatman stands in", "a scholar stands in"),
    *("a good is left", "a choice of goods", "a second donation", "a deed is completed"),
    *("a second technology at once", "a debt is forgiven", "the Tower holds followers"),
    *("no technology left", "no station left", "no tile left", "a good has run out"),
    *("a trade has run out", "the last space"),
    *("a farmer without a good", "a craftsman without technology", "more food is owed"),
)


class SharedChance:
    """Gives the reference the luck that the engine has, without looking at the engine's game."""

    def __init__(self, seed):
        self.luck = luck_for(seed)

    def draw(self, key, candidates):
        purpose, *numbers = key
        index = int.from_bytes(bytes(numbers), "big")
        return candidates[below(chance(self.luck, PURPOSES[purpose], index), len(candidates))]


class Check(CrossCheck):
    editions = editions.EDITIONS
    in_words = staticmethod(move_in_words)
    new_player = staticmethod(new_player)
    faults = (
        Fault(scoring, "win_shares", lambda table: [1, 0, 0, 0], "win"),
        Fault(events, "_plague", lambda *_: None, "bag"),
        Fault(events, "_amount", lambda table, by_stack, ordinary: ordinary, "coins|moves|seat"),
        Fault(travel, "ROUTE_KINDS", travel.ROUTE_KINDS | {"ship": "road"}, "moves|position"),
    )
    most_moves = 3000

    def start_reference(self, values, players, seed, **terms):
        self.unasked = []
        self._play_what_is_forced()
        return Reference(values, players, SharedChance(seed), **terms)

    def positions(self):
        self.table = self.reference.snapshot()
        return position_in_words(self.engine), self.table

    def score_columns(self, seat):
        pad = {f"score_{name}": points for name, points in self.reference.score_pad(seat).items()}
        return {**pad, "tiebreak": self.reference.tiebreak(seat)}

    def apply(self, move, words):
        super().apply(move, words)
        self._play_what_is_forced()

    def events(self, move, words):
        yield "move", Kind(kind_of(move)).name
        yield words[:2]
        yield from self._details(words)
        yield from self._shortages()
        while self.unasked:
            yield self.unasked.pop()

    def events_at_the_end(self, family):
        rulings = self.engine.edition["rulings"]
        return [(name, bool(value)) for name, value in rulings.items()]

    @classmethod
    def wanted(cls):
        acting = set(names.PLACES) - {*PASSIVE_TILES, "sacristy"}
        return [
            *(("move", kind.name) for kind in Kind),
            *(("tile", tile) for tile in names.TILES),
            *(("acts", place) for place in sorted(acting)),
            *(("recruits", trade) for trade in names.TRADES),
            *(("deed", deed) for deed in editions.ORIGINAL["deed"]),
            *(("reward", reward) for reward in ("coins", "development")),
            *(("forfeit", item) for item in ITEMS),
            *(("loses", item, held) for item in ("station", "technology") for held in (0, 1)),
            *(("spared", event) for event in events.HARMFUL),
            *((name, value) for name in editions.ORIGINAL["rulings"] for value in (False, True)),
            *CORNERS,
        ]

    def _play_what_is_forced(self):
        """The reference never asks a decision that has one move, but for whom to keep."""
        game = self.engine.position
        while not game.over and len(moves := self.engine.legal_moves()) == 1:
            if game.phase == position.Phase.KEEP:
                return
            if game.phase == position.Phase.TORTURE and moves == ["pass"]:
                self.unasked.append("a debt is forgiven")
            self.step_engine(moves[0])

    def _details(self, words):
        table, phase = self.table, self.engine.position.phase
        match words:
            case ("use", place):
                yield "acts", place
            case ("study", _):
                yield "acts", "pharmacy"
            case ("recruit", place, trade):
                yield from (("acts", place), ("recruits", trade))
                if has_run_out(*self._recruiter(), names.TRADES.index(trade)):
                    yield f"a {trade} without {'a good' if trade == 'farmer' else 'technology'}"
            case ("food", _) if self.engine.position.turn.left > 1:
                yield "more food is owed"
            case ("travel", place, route, good):
                yield "acts", place
                if bool(table["routes"][route]) and not good:
                    yield "a good is left"
                if len(set(table["routes"][route])) > 1:
                    yield "a choice of goods"
            case ("donate", hall, _, deed, reward):
                yield from (("acts", hall), ("deed", deed), ("reward", reward))
                if phase == position.Phase.DONATE:
                    yield "a second donation"
                if len(table["deeds"][deed]) == 1:
                    yield "a deed is completed"
            case ("technology", *_) if self.engine.position.turn.floor:
                yield "a second technology at once"
            case ("forfeit", item, which):
                yield "loses", item, which is None
            case ("sacristy",):
                yield "spared", table["event"]
            case ("fill", follower) if follower:
                turn = self.engine.position.turn
                space = (turn.spaces & -turn.spaces).bit_length() - 1
                asked = (*names.TRADES, "")[self.engine.packed.places[turn.place].trades[space]]
                if not follower.endswith(asked):
                    yield f"a {follower.removeprefix('own_')} stands in"

    def _recruiter(self):
        game = self.engine.position
        return game, self.engine.packed, game.seats[game.seat]

    def _shortages(self):
        table = self.table
        player = table["players"][table["seat"]]
        shortages = {
            "no technology left": not table["technology"],
            "no station left": not player["stations_left"],
            "no tile left": not table["tiles"],
            "a good has run out": len(set(table["goods"])) < len(names.GOODS),
            "a trade has run out": len(set(table["followers"])) < len(names.TRADES),
            "the last space": player["development"] == self.engine.packed.development.last_space,
            "the Tower holds followers": len(player["market"]) > self.engine.packed.market_spaces,
        }
        return [name for name, is_so in shortages.items() if is_so]
