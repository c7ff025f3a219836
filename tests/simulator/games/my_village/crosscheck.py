"""What the cross-check needs to know of My Village."""

from simulator.engine.luck import below, chance
from simulator.engine.moves import kind_of, subject_of
from simulator.games.my_village.rules import names, position
from simulator.games.my_village.rules.moves import Kind
from tests.reference.my_village import Game as Reference
from tests.reference.my_village import scoring, steward, village_board
from tests.simulator.games.crosscheck import CrossCheck, Fault
from tests.simulator.games.my_village import editions
from tests.simulator.games.my_village.translation import move_in_words, position_in_words
from tests.simulator.games.my_village.whims import new_player
from tests.simulator.games.playthrough import luck_for

PURPOSES = {
    "white": position.WHITE_DICE,
    "black": position.BLACK_DICE,
    "customers": position.CUSTOMER_DRAW,
    **{("monk", s): position.FIRST_MONK_DRAW + i for i, s in enumerate(names.MONK_STACKS)},
    **{("travel", s): position.FIRST_TRAVEL_DRAW + i for i, s in enumerate(names.TRAVEL_STACKS)},
    **{("redraw", s): position.FIRST_TRAVEL_REDRAW + i for i, s in enumerate(names.TRAVEL_STACKS)},
}


class SharedChance:
    """Gives the reference the luck that the engine has, without looking at the engine's game."""

    def __init__(self, seed):
        self.luck = luck_for(seed)

    def dice(self, round_number, colour, count):
        fraction = chance(self.luck, PURPOSES[colour], round_number) >> 3
        return [1 + (fraction * 6**digit >> 60) % 6 for digit in range(1, count + 1)]

    def rat(self, nth_death):
        return 1 + below(chance(self.luck, position.RAT_DIE, nth_death), 6)

    def draw(self, pile, cards):
        return cards[below(chance(self.luck, PURPOSES[pile], len(cards)), len(cards))]


class Check(CrossCheck):
    editions = editions.EDITIONS
    in_words = staticmethod(move_in_words)
    new_player = staticmethod(new_player)
    share_finished = 0.8
    faults = (
        Fault(village_board, "HEADMAN_PATH", {"house": ["story"]}, "the legal moves"),
        Fault(steward, "_affordable", lambda *_: dict.fromkeys(range(1, 5), (9, 0)), "time|moves"),
        Fault(scoring, "tiebreak", lambda village: village.coins, "tiebreak"),
        Fault(scoring, "_church", lambda table, village: 0, "score_church|win"),
    )

    def start_reference(self, values, players, seed, **terms):
        boards = [names.BOARDS[row["board"]] for row in self.engine.rows()]
        return Reference(values, players, boards, SharedChance(seed), **terms)

    def positions(self):
        return position_in_words(self.engine), self.reference.snapshot()

    def score_columns(self, seat):
        pad = {f"score_{name}": points for name, points in self.reference.score_pad(seat).items()}
        return pad | {"tiebreak": self.reference.tiebreak(seat)}

    def events_at_the_end(self, family):
        has_built_in_cards = family in ("built_in", "generous")
        return _cards_owned(self.reference.snapshot()) if has_built_in_cards else ()

    def events(self, move, words):
        game = self.engine.position
        yield "move", Kind(kind_of(move)).name
        if game.phase == position.Phase.PAYMENT:
            yield "pay for", Kind(kind_of(game.turn.action)).name
        if game.villages.raw["is_spared"].any():
            yield ("answer after another sanatory",)
        match words:
            case ("church" | "council" as kind, name, _) if name in self.engine.edition.added(kind):
                yield "new", kind, self.engine.edition[f"{kind}.{name}.ability"]
            case ("accept" | "decline" as answer,):
                yield "answer", position.Phase(game.phase).name, answer == "accept"
            case ("dice", _, _, markers):
                yield "dice turned", markers
            case ("use" | "tile" as word, (banner, _)):
                yield word, banner
                if (word, banner) == ("use", "customer") and _has_tile(game, move):
                    yield ("serve the tile's customer",)
            case ("use" | "tile" | "plow" | "pay" | "mark", *_):
                yield words[:2]

    @classmethod
    def wanted(cls):
        return [
            *_built_in_cards(),
            *(("move", kind.name) for kind in Kind),
            *(("answer", phase, yes) for phase in ("REDRAW", "SANATORY") for yes in (True, False)),
            *(("answer", "MONK_ACTION", yes) for yes in (True, False)),
            *(("plow", source) for source in ("smithy", "guild")),
            *(("pay", good) for good in (*names.GOODS, "wild", "coins")),
            *(("dice turned", markers) for markers in range(3)),
            *(("mark", space) for space in names.AREAS + names.PROFESSIONS),
            *((word, b) for word in ("use", "tile") for b in ("play", "school", "council")),
            *((word, b) for word in ("use", "tile") for b in ("craft", "field", "customer")),
            *(("pay for", kind.name) for kind in Kind if Kind.CHURCH <= kind <= Kind.WHITE_BANNERS),
            *(
                ("new", kind, card)
                for kind, cards in editions.BUILT_IN.cards.items()
                for card in cards
            ),
            ("answer after another sanatory",),
            ("use", "meeting_place"),
            ("serve the tile's customer",),
        ]


def _built_in_cards():
    values = editions.BUILT_IN.values
    return [
        *((kind, name) for kind in ("church", "council") for name in values[kind]),
        *(("craft", n, tuple(b)) for n, craft in values["craft"].items() for b in craft["banners"]),
        *(("monk", s, i) for s, cards in values["monk"].items() for i in range(len(cards))),
        *(("travel", s, i) for s, t in values["travel"].items() for i in range(len(t["cards"]))),
        *(("served", i) for i in range(len(values["customers"]["cards"]))),
    ]


def _has_tile(game, move):
    return game.villages[game.seat].tile == subject_of(move)


def _cards_owned(table):
    for village in table["villages"]:
        yield from (("church", village["church"]), ("council", village["council"]))
        yield from (("craft", *craft) for craft in village["crafts"].items())
        yield from (("travel", names.TRAVEL_STACKS[i], c) for i, c in enumerate(village["travel"]))
        yield from (("served", customer) for customer in village["served"])
    for stack, cards in editions.BUILT_IN["monk"].items():
        left = [table["monk_tops"][stack], *table["monk_piles"][stack]]
        yield from (("monk", stack, card) for card in range(len(cards)) if card not in left)
