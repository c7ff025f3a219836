"""The editions and restrictions that a network's training games are played under."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, Self

from simulator.declaration.board_game import AREA, NONE, Restriction
from simulator.editions.edition import Edition
from simulator.editions.plausible import plausible_set
from simulator.editions.ranges import Sampler
from simulator.engine.records import Array, zeros
from simulator.errors import InputError
from simulator.text.keys import matches

FACTORS = (0.5, 1.5, 2, 2, 3, 4)  # for all the points of a strategy's area
MOST_NUDGES, LARGEST_NUDGE = 16, 3  # single numbers that are changed, whatever their evidence
SWITCHED_SHARE = 0.04  # of the rulings, and other values that are yes or no
NEARBY_SHARE, GAMES_A_VARIATION, MOST_VARIATIONS = 0.25, 2500, 100
RESTRICTED_SHARE = 0.25  # of the games
PLAUSIBLE_SHARE, CROSSED_SHARE = 0.8, 0.25  # of the variations, and of the decks of one
LARGEST_GIFT = 12
RESTRICTED_COPIES = 2  # for each variation, of the editions that are played as they stand


class Cases(NamedTuple):
    """Editions, each packed for a player count and its restrictions."""

    records: Array[Any]
    weights: list[float]  # their shares of the games
    origins: list[int]  # the places of the curriculum's editions that they were made from


@dataclass(frozen=True)
class Curriculum:
    editions: tuple[Edition, ...]
    players: tuple[int, ...]
    variations: int = 0  # how many other editions are made from them
    varied_share: float = 0.0  # of the games
    is_wide: bool = False  # whether those also have whole areas made richer or poorer
    restrictions: tuple[Restriction, ...] = ()  # in every game; with variations, any in some

    @classmethod
    def around(cls, editions: Sequence[Edition], players: Sequence[int], games: int) -> Self:
        """Mostly these editions, and some like them, for so many games."""
        variations = min(math.ceil(games / GAMES_A_VARIATION), MOST_VARIATIONS)
        return cls(tuple(editions), tuple(players), variations, NEARBY_SHARE)

    def packed(self, seed: int) -> Cases:
        game, found = self.editions[0].game, list(self._cases(random.Random(seed)))
        records = zeros(game.components, len(found))
        for index, (edition, players, restrictions, *_) in enumerate(found):
            try:
                records[index] = game.pack(edition.values, players, restrictions)
            except InputError:  # this edition rules the restriction out
                records[index] = game.pack(edition.values, players, ())
        return Cases(records, [case[-2] for case in found], [case[-1] for case in found])

    def _cases(
        self, luck: random.Random
    ) -> Iterator[tuple[Edition, int, Sequence[Restriction], float, int]]:
        counts = [*self.players, *[2] * (2 in self.players)]  # two players get a double share
        share = (1 - self.varied_share) / len(self.editions) / len(counts)
        copies = math.ceil(RESTRICTED_COPIES * self.variations / len(self.editions) / len(counts))
        free = 1 - RESTRICTED_SHARE * bool(copies)
        for (origin, edition), players in product(enumerate(self.editions), counts):
            yield edition, players, self.restrictions, share * free, origin
            for _ in range(copies):
                rule = _any_restriction(edition, luck)
                yield edition, players, [rule], share * RESTRICTED_SHARE / copies, origin
        samplers = [Sampler(edition) for edition in self.editions] if self.variations else []
        for _ in range(self.variations):
            edition = self._varied(samplers[origin := luck.randrange(len(samplers))], luck)
            share = self.varied_share / self.variations / len(counts)
            for players in counts:
                rules = [_any_restriction(edition, luck)] * (luck.random() < RESTRICTED_SHARE)
                yield edition, players, rules, share, origin

    def _varied(self, sampler: Sampler, luck: random.Random) -> Edition:
        members = plausible_set(sampler.edition.game).values()
        if members and luck.random() < PLAUSIBLE_SHARE:
            return sampler.draw(luck.getrandbits(60), _crossed(luck.choices(members, k=2), luck))
        edition = sampler.draw(luck.getrandbits(60)) if luck.random() < 0.7 else sampler.edition
        changes: dict[str, Any] = {}
        if self.is_wide and luck.random() < 0.5:
            strategy = luck.choice([each for each in edition.game.styles if each.rests_on])
            changes = scaled(edition, strategy.rests_on, luck.choice(FACTORS))
        numbers = [key for key, value in edition.flat.items() if type(value) is int and value]
        nudged = luck.sample(numbers, luck.randint(0, MOST_NUDGES))
        nudges = {key: edition.flat[key] + _nudge(edition.flat[key], luck) for key in nudged}
        switches = [key for key, value in edition.flat.items() if type(value) is bool]
        nudges |= {key: not edition.flat[key] for key in switches if luck.random() < SWITCHED_SHARE}
        for attempt in (nudges | changes, changes):
            with suppress(InputError):  # beyond a limit
                return edition.changed(attempt)
        return edition


def scaled(edition: Edition, patterns: Sequence[str], factor: float) -> dict[str, Any]:
    """The changes that multiply these numbers, and lists of numbers."""
    return {
        key: [round(n * factor) for n in value]
        if isinstance(value, list)
        else round(value * factor)
        for key, value in edition.flat.items()
        if any(matches(key, pattern) for pattern in patterns)
    }


def _crossed(parents: Sequence[dict[str, Any]], luck: random.Random) -> dict[str, Any]:
    """Each deck is one parent's, so that a network cannot learn the plausible editions by heart."""
    decks = dict.fromkeys(key.partition(".")[0] for key in parents[0])
    sources = {deck: parents[luck.random() < CROSSED_SHARE] for deck in decks}
    return {key: sources[key.partition(".")[0]][key] for key in parents[0]}


def _nudge(value: int, luck: random.Random) -> int:
    return luck.choice((-1, 1)) * luck.randint(1, luck.randint(1, min(abs(value), LARGEST_NUDGE)))


def _any_restriction(edition: Edition, luck: random.Random) -> Restriction:
    game = edition.game
    subject = luck.choice([*edition.cards, *edition.cards, *[AREA] * 2 * bool(game.areas), ""])
    if not subject:
        gift = luck.choice(list(game.gifts))
        return Restriction("grant", gift, str(luck.randint(1, LARGEST_GIFT)))
    if subject == AREA:
        return Restriction(luck.choice(("ban", "force")), AREA, luck.choice(game.areas))
    if luck.random() < 0.1:
        return Restriction("reserve", subject, NONE)
    verb: Any = luck.choice(("reserve", "reserve", "force", "ban", "grant"))
    return Restriction(verb, subject, luck.choice(edition.cards[subject]), verb == "reserve")
