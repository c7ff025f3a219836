"""Plays a compiled engine and its reference rules side by side, and names the first difference."""

import random
from collections import Counter
from dataclasses import astuple
from functools import cache
from math import gcd
from typing import NamedTuple

from simulator.declaration.board_game import LATE
from tests.simulator.games.experiments import restrictions_of, sorts_of
from tests.simulator.games.playthrough import Playthrough

ROUND = 12  # games that pair every kind of edition with every table
BOUND = "bound by"  # with a sort of restriction: the games in which it made a difference


class Disagreement(AssertionError):
    pass


def agree(what, engine, reference):
    if engine == reference:
        return
    if isinstance(engine, list) and isinstance(reference, list) and len(engine) == len(reference):
        engine, reference = dict(enumerate(engine)), dict(enumerate(reference))
    if isinstance(engine, dict) and isinstance(reference, dict):
        for key in engine | reference:
            agree(f"{what}, {key}", engine.get(key), reference.get(key))
    raise Disagreement(f"{what}: the engine has {engine}, the reference {reference}.")


def _start_of(play):
    """What a grant changes. A forced area is on record from the start, and so is left out."""
    return play.rows(), str(play)


class Fault(NamedTuple):
    """A mistake to plant in the reference rules, to show that the check can fail."""

    module: object
    name: str
    replacement: object
    noticed_in: str  # a pattern for the message


class CrossCheck:
    """One game on both. Each game's `crosscheck` module offers a subclass named `Check`."""

    editions = None  # the game's `RandomEditions`
    new_player = None  # as in its `conformance` module
    in_words = None  # from its `translation`
    faults = ()
    most_moves = 1000  # some extreme editions would go on for twenty times as long
    share_finished = 0.7  # of the games, at least, within so many moves

    def __init__(self, edition, players, seed, restrictions=(), tested=0):
        self.engine = Playthrough(edition, players, seed, restrictions=restrictions, tested=tested)
        # The same game without the restrictions, for as long as they have made no difference.
        self.free = Playthrough(edition, players, seed) if restrictions else None
        self.is_bound = bool(self.free) and _start_of(self.free) != _start_of(self.engine)
        self.is_late = any(each.subject.startswith(LATE) for each in restrictions)
        terms = {"restrictions": list(map(astuple, restrictions)), "tested": tested}
        self.reference = self.start_reference(edition.values, players, seed, **terms)

    def start_reference(self, values, players, seed, **terms):
        raise NotImplementedError

    def positions(self):
        """The engine's and the reference's, in the same words."""
        raise NotImplementedError

    def score_columns(self, seat):
        """The reference's score pad and tie-break, as a row's `score_*` and `tiebreak`."""
        raise NotImplementedError

    def events(self, move, words):
        """What a move that is about to be played, by its number, shows to have been reached."""
        raise NotImplementedError

    def events_at_the_end(self, family):
        return ()

    @classmethod
    def wanted(cls):
        """The events that the games must reach between them."""
        raise NotImplementedError

    def apply(self, move, words):
        self.step_engine(move)
        self.reference.apply(words)

    def step_engine(self, move):
        if self.free and not self.is_bound:
            self.is_bound = self.free.legal_moves() != self.engine.legal_moves()
            if not self.is_bound:
                self.free.apply(move)
        self.engine.apply(move)
        if self.is_late and not self.is_bound:
            self.is_bound = _start_of(self.free) != _start_of(self.engine)

    @classmethod
    def play(cls, seed, number):
        """One game of a seed's series. Return counts of what happened, or raise `Disagreement`."""
        rng, families = random.Random(f"{seed}/{number}"), cls.editions.families
        edition = (family := families[number % len(families)])(rng)
        players = edition.game.player_counts[number % len(edition.game.player_counts)]
        sort = cls.sort_for(number)
        restrictions = restrictions_of(sort, edition, rng) if sort else ()
        tested, played = rng.randrange(players), []
        check = cls(edition, players, rng.getrandbits(63), restrictions, tested)
        choosers = [cls.new_player(rng) for _ in range(players)]
        tally = Counter(["games", ("players", players), ("edition", family.__name__)])
        try:
            check._compare()
            while not check.reference.over and len(played) < cls.most_moves:
                played.append(move := check.engine.pick(choosers[check.reference.seat]))
                words = cls.in_words(move)
                tally.update(["moves", *check.events(check.engine.code_of(move), words)])
                check.apply(move, words)
                check._compare()
        except Disagreement as error:
            where = f"Seed {seed}, game {number}, after {len(played)} moves ending {played[-6:]}"
            terms = "".join(f", with {each} on seat {tested}" for each in restrictions)
            raise Disagreement(f"{where}{terms}: {error}") from None
        tally[BOUND, sort] += check.is_bound
        check.engine.check()
        tally["finished"] += check.reference.over
        tally.update(check.events_at_the_end(family.__name__))
        return tally

    @classmethod
    @cache
    def sorts(cls):
        """The games take these restrictions in turn, so that each meets every edition and table."""
        sorts = sorts_of(cls.editions.built_in(None).game)
        sorts += [None] * (len(sorts) // 3)
        while gcd(len(sorts), ROUND) > 1:
            sorts.append(None)
        return sorts

    @classmethod
    def sort_for(cls, number):
        return cls.sorts()[number % len(cls.sorts())]

    @classmethod
    def never_reached(cls, tally):
        bonds = [(BOUND, sort) for sort in cls.sorts() if sort]
        return [event for event in dict.fromkeys([*cls.wanted(), *bonds]) if not tally[event]]

    def _compare(self):
        agree("the position", *self.positions())
        shares = self.reference.win_shares()
        for seat, row in enumerate(self.engine.rows()):
            columns = self.score_columns(seat)
            total = sum(points for name, points in columns.items() if name.startswith("score_"))
            columns = {**columns, "score": total, "win": shares[seat]}
            agree(f"seat {seat}", {name: row[name] for name in columns}, columns)
        if self.reference.over:
            return
        offered = dict(Counter(map(self.in_words, self.engine.legal_moves())))  # a repeat shows
        agree("the legal moves", offered, dict.fromkeys(self.reference.legal_moves(), 1))
        agree("the number of legal moves", len(self.engine.codes()), len(offered))
