"""Plays the compiled engine and the reference rules side by side."""

import random
from collections import Counter

from simulator.core.luck import below, chance
from simulator.core.moves import kind_of
from simulator.games.village import GAME, names, state
from simulator.games.village.moves import Kind
from simulator.games.village.scoring import PER_CUSTOMER
from tests.reference.village import Game as Reference
from tests.simulator.games.agreement import Disagreement, agree
from tests.simulator.games.playthrough import Playthrough, luck_for
from tests.simulator.games.village import editions
from tests.simulator.games.village.translation import PLACES, move_in_words, position_in_words
from tests.simulator.games.village.whims import new_player

MOST_MOVES_PLAYED = 1000  # some extreme editions would go on for twenty times as long
FAMILIES = (editions.built_in, editions.generous, editions.altered, editions.extreme)
PURPOSES = {"cube": state.CUBE_DRAW, "customer": state.CUSTOMER_DRAW, "mass": state.MASS_DRAW}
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


def check_game(seed, number):
    """Play one game of a seed's series. Return counts of what happened, or raise `Disagreement`."""
    rng = random.Random(f"{seed}/{number}")
    family, players = FAMILIES[number % 4], GAME.player_counts[number % 3]
    edition, luck_seed = family(rng), rng.getrandbits(63)
    engine = Playthrough(edition, players, luck_seed)
    luck = SharedChance(luck_seed)
    reference = Reference(edition.values, players, luck)
    choosers, played = [new_player(rng) for _ in range(players)], []
    tally = Counter(["games", ("players", players), ("edition", family.__name__)])
    try:
        while (moves := _compare(engine, reference)) and len(played) < MOST_MOVES_PLAYED:
            move = choosers[reference.seat](list(moves))
            played.append(moves[move])
            tally.update(["moves", *_events(engine.position, move, moves[move])])
            luck.starter = reference.snapshot()["starter"]
            engine.apply(move)
            reference.apply(moves[move])
    except Disagreement as error:
        where = f"Seed {seed}, game {number}, after {len(played)} moves ending {played[-6:]}"
        raise Disagreement(f"{where}: {error}") from None
    tally["finished"] += reference.over
    return tally


def never_reached(tally):
    """The kinds of move, the rare events and the components that no game got to."""
    paths = [path.split("_") for path in editions.BUILT_IN["travel.path"]]
    wanted = [
        *(("move", kind.name) for kind in Kind),
        *(("privilege", stage) for stage in (1, 2, 3, 4)),
        *((word, good) for word in ("produce", "buy", "good") for good in names.GOODS),
        *(("action", space) for space in names.SPACES),
        *(("offer", colour) for colour in (*names.COLOURS, None)),
        *(("bury", place) for place in PLACES[: names.BAG]),
        *(("serve", tile) for tile in range(len(editions.BUILT_IN["customers.cards"]))),
        *(("trip", *ends) for path in paths for ends in (path, path[::-1]) if ends[1] != "village"),
        *(("promote", window) for window in (2, 3, 4)),
        *("death at the market", "death out of turn", "free last action", "no grave left"),
    ]
    return [thing for thing in wanted if not tally[thing]]


def _compare(engine, reference):
    """Return the legal moves, each with its words."""
    ours, theirs = position_in_words(engine.position, engine.packed), reference.snapshot()
    for family in theirs["families"]:
        dead = family["dead"]
        family["dead"] = {"chronicle": dead["chronicle"], "all": sum(dead.values())}
    if not engine.edition["rulings.limited_supply"]:
        for table in (ours, theirs):
            table["supply"] = {cube: table["supply"][cube] for cube in names.CUBES}
    agree("the position", ours, theirs)
    shares = reference.win_shares()
    for seat, row in enumerate(engine.rows()):
        pad = Counter()
        for name, points in reference.score_pad(seat).items():
            pad[f"score_{EARNED_IN.get(name, name)}"] += points
        customers, living = reference.tiebreak(seat)
        pad = {**pad, "score": pad.total(), "tiebreak": PER_CUSTOMER * customers + living}
        pad["win"] = shares[seat]
        agree(f"seat {seat}", {column: row[column] for column in pad}, pad)
    if reference.over:
        return {}
    legal = engine.legal_moves()
    moves = {move: move_in_words(move) for move in legal}
    offered = dict(Counter(moves[move] for move in legal))  # so that a repeat shows
    agree("the legal moves", offered, dict.fromkeys(reference.legal_moves(), 1))
    return moves


def _events(position, move, words):
    yield "move", Kind(kind_of(move)).name
    match words:
        case ("travel", _, origin, city):
            yield "trip", origin, city
        case ("promote", _, window):
            yield "promote", window
        case ("action", _) if not position.cubes_left:
            yield "free last action"
        case ("bury", _) if position.turn.sale_deaths:
            yield (
                "death at the market"
                if position.seat == position.turn.seat
                else "death out of turn"
            )
        case ("bury", _) if not position.free_graves:
            yield "no grave left"
    yield words[:2]
