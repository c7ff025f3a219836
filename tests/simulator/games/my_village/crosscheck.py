"""Plays the compiled engine and the reference rules side by side."""

import random
from collections import Counter

from simulator.core.luck import below, chance
from simulator.core.moves import kind_of, subject_of
from simulator.games.my_village import GAME, names, state
from simulator.games.my_village.moves import Kind
from tests.reference.my_village import Game as Reference
from tests.simulator.games.agreement import Disagreement, agree
from tests.simulator.games.my_village import editions
from tests.simulator.games.my_village.translation import move_in_words, position_in_words
from tests.simulator.games.my_village.whims import new_player
from tests.simulator.games.playthrough import Playthrough, luck_for

MOST_MOVES_PLAYED = 1000  # some extreme editions would go on for twenty times as long
FAMILIES = (editions.built_in, editions.generous, editions.altered, editions.extreme)
PURPOSES = {
    "white": state.WHITE_DICE,
    "black": state.BLACK_DICE,
    "customers": state.CUSTOMER_DRAW,
    **{("monk", s): state.FIRST_MONK_DRAW + i for i, s in enumerate(names.MONK_STACKS)},
    **{("travel", s): state.FIRST_TRAVEL_DRAW + i for i, s in enumerate(names.TRAVEL_STACKS)},
    **{("redraw", s): state.FIRST_TRAVEL_REDRAW + i for i, s in enumerate(names.TRAVEL_STACKS)},
}


class SharedChance:
    """Gives the reference the luck that the engine has, without looking at the engine's game."""

    def __init__(self, seed):
        self.luck = luck_for(seed)

    def dice(self, round_number, colour, count):
        fraction = chance(self.luck, PURPOSES[colour], round_number) >> 3
        return [1 + (fraction * 6**digit >> 60) % 6 for digit in range(1, count + 1)]

    def rat(self, nth_death):
        return 1 + below(chance(self.luck, state.RAT_DIE, nth_death), 6)

    def draw(self, pile, cards):
        return cards[below(chance(self.luck, PURPOSES[pile], len(cards)), len(cards))]


def check_game(seed, number):
    """Play one game of a seed's series. Return counts of what happened, or raise `Disagreement`."""
    rng = random.Random(f"{seed}/{number}")
    family, players = FAMILIES[number % 4], GAME.player_counts[number % 3]
    edition, luck_seed = family(rng), rng.getrandbits(63)
    engine = Playthrough(edition, players, luck_seed)
    boards = [names.BOARDS[row["board"]] for row in engine.rows()]
    reference = Reference(edition.values, players, boards, SharedChance(luck_seed))
    choosers, played = [new_player(rng) for _ in range(players)], []
    tally = Counter(["games", ("players", players), ("edition", family.__name__)])
    try:
        while (moves := _compare(engine, reference)) and len(played) < MOST_MOVES_PLAYED:
            move = choosers[reference.seat](list(moves))
            played.append(moves[move])
            tally.update(["moves", *_events(engine.position, move, moves[move])])
            engine.apply(move)
            reference.apply(moves[move])
    except Disagreement as error:
        where = f"Seed {seed}, game {number}, after {len(played)} moves ending {played[-6:]}"
        raise Disagreement(f"{where}: {error}") from None
    tally["finished"] += reference.over
    if family in (editions.built_in, editions.generous):
        tally.update(_cards_owned(reference.snapshot()))
    return tally


def never_reached(tally):
    """The kinds of move, the rare events and the built-in cards that no game got to."""
    values = editions.BUILT_IN.values
    wanted = [
        *(("move", kind.name) for kind in Kind),
        *(("answer", phase, yes) for phase in ("REDRAW", "SANATORY") for yes in (True, False)),
        *(("answer", "MONK_ACTION", yes) for yes in (True, False)),
        *(("plow", source) for source in ("smithy", "guild")),
        *(("pay", good) for good in (*names.GOODS, "wild", "coins")),
        *(("dice turned", markers) for markers in range(3)),
        *(("mark", space) for space in names.AREAS + names.PROFESSIONS),
        *((word, b) for word in ("use", "tile") for b in ("play", "school", "council")),
        *((word, b) for word in ("use", "tile") for b in ("craft", "field", "customer")),
        ("use", "meeting_place"),
        ("serve the tile's customer",),
        *((kind, name) for kind in ("church", "council") for name in values[kind]),
        *(("craft", n, tuple(b)) for n, craft in values["craft"].items() for b in craft["banners"]),
        *(("monk", s, i) for s, cards in values["monk"].items() for i in range(len(cards))),
        *(("travel", s, i) for s, t in values["travel"].items() for i in range(len(t["cards"]))),
        *(("served", i) for i in range(len(values["customers"]["cards"]))),
    ]
    return [thing for thing in dict.fromkeys(wanted) if not tally[thing]]


def _compare(engine, reference):
    """Return the legal moves, each with its words."""
    agree("the position", position_in_words(engine.position, engine.packed), reference.snapshot())
    shares = reference.win_shares()
    for seat, row in enumerate(engine.rows()):
        pad = {f"score_{name}": points for name, points in reference.score_pad(seat).items()}
        pad |= {"score": sum(pad.values()), "tiebreak": reference.tiebreak(seat)}
        pad["win"] = shares[seat]
        agree(f"seat {seat}", {column: row[column] for column in pad}, pad)
    if reference.over:
        return {}
    legal = engine.legal_moves()
    moves = {move: move_in_words(engine.position, engine.packed, move) for move in legal}
    offered = dict(Counter(moves[move] for move in legal))  # so that a repeat shows
    agree("the legal moves", offered, dict.fromkeys(reference.legal_moves(), 1))
    return moves


def _events(position, move, words):
    yield "move", Kind(kind_of(move)).name
    match words:
        case ("accept" | "decline" as answer,):
            yield "answer", state.Phase(position.phase).name, answer == "accept"
        case ("dice", _, _, markers):
            yield "dice turned", markers
        case ("use" | "tile" as word, (banner, _)):
            yield word, banner
            if (word, banner) == ("use", "customer") and _has_tile(position, move):
                yield ("serve the tile's customer",)
        case ("use" | "tile" | "plow" | "pay" | "mark", *_):
            yield words[:2]


def _has_tile(position, move):
    return position.villages[position.seat].tile == subject_of(move)


def _cards_owned(table):
    for village in table["villages"]:
        yield from (("church", village["church"]), ("council", village["council"]))
        yield from (("craft", *craft) for craft in village["crafts"].items())
        yield from (("travel", names.TRAVEL_STACKS[i], c) for i, c in enumerate(village["travel"]))
        yield from (("served", customer) for customer in village["served"])
    for stack, cards in editions.BUILT_IN["monk"].items():
        left = [table["monk_tops"][stack], *table["monk_piles"][stack]]
        yield from (("monk", stack, card) for card in range(len(cards)) if card not in left)
