"""Plays a compiled engine and its reference rules side by side, and names the first difference."""

import random
from collections import Counter
from typing import NamedTuple

from tests.simulator.games.playthrough import Playthrough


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
    games = 204  # enough to reach all that is `wanted`
    most_moves = 1000  # some extreme editions would go on for twenty times as long
    share_finished = 0.7  # of the games, at least, within so many moves

    def __init__(self, edition, players, seed):
        self.engine = Playthrough(edition, players, seed)
        self.reference = self.start_reference(edition.values, players, seed)

    def start_reference(self, values, players, seed):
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
        self.engine.apply(move)
        self.reference.apply(words)

    @classmethod
    def play(cls, seed, number):
        """One game of a seed's series. Return counts of what happened, or raise `Disagreement`."""
        rng, families = random.Random(f"{seed}/{number}"), cls.editions.families
        edition = (family := families[number % len(families)])(rng)
        players = edition.game.player_counts[number % len(edition.game.player_counts)]
        check, played = cls(edition, players, rng.getrandbits(63)), []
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
            raise Disagreement(f"{where}: {error}") from None
        tally["finished"] += check.reference.over
        tally.update(check.events_at_the_end(family.__name__))
        return tally

    @classmethod
    def never_reached(cls, tally):
        return [event for event in dict.fromkeys(cls.wanted()) if not tally[event]]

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
