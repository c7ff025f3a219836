"""Draws editions from the ranges that a game ships in its ranges.toml."""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import ASSUMED, Edition, first_released
from simulator.files.reading import read_shipped
from simulator.text.keys import matches

MAX_TRIES = 3000  # draws that try to keep a range's facts, which the user's own values may rule out

Unknowns = dict[str, list[str]]  # the keys that share each draw, by the key or pattern naming them


class Range(BaseModel, extra="forbid"):
    """The head of My Village's ranges.toml explains the fields."""

    each: list[str] = []
    alike: list[str] = []
    when: dict[str, bool] = {}
    one_of: list[Any] = []
    within: int = 0
    shuffled: bool = False
    retyped: list[str] = []
    some: float = 0.0
    instead: Any = None
    rising: bool = False
    different: bool = False
    include: dict[str, list[Any]] = {}

    def draw(self, guesses: list[Any], luck: random.Random) -> list[Any]:
        if self.some:
            share = self.some * luck.random()
            guesses = [self._eased(each) if luck.random() < share else each for each in guesses]
        if self.shuffled:
            return luck.sample(guesses, len(guesses))
        if self.retyped:
            return [self._retype(price, luck) for price in guesses]
        if self.within:
            return [value + luck.randint(-self.within, self.within) for value in guesses]
        return luck.choices(self.one_of, k=len(guesses))

    def broken_facts(self, values: dict[str, Any]) -> int:
        listed = list(values.values())
        broken = int(self.rising and listed != sorted(listed))
        if self.different:
            broken += len(listed) - len(set(map(repr, listed)))
        for pattern, wanted in self.include.items():
            found = Counter(repr(value) for key, value in values.items() if matches(key, pattern))
            broken += (Counter(map(repr, wanted)) - found).total()
        return broken

    def _eased(self, value: Any) -> Any:
        if self.instead is not None:
            return self.instead
        goods = list(Counter(value).elements())
        return dict(Counter(goods[1:] or goods))

    def _retype(self, price: dict[str, int], luck: random.Random) -> dict[str, int]:
        goods = Counter(price).elements()
        drawn = (luck.choice(self.retyped) if good in self.retyped else good for good in goods)
        return dict(Counter(sorted(drawn)))


class Ranges(BaseModel, extra="forbid"):
    doubted: list[str] = []  # kinds of evidence whose values are drawn, as the assumed ones are
    rulings: list[str] = []
    keep: list[str] = []
    range: list[Range] = []


class Sampler:
    """Editions that differ from one edition only in values that nobody has vouched for."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._ranges = _shipped_ranges(edition.game)
        self._parts = [
            (each, self._unknowns_of(each))
            for each in self._ranges.range
            if all(edition[key] == value for key, value in each.when.items())
        ]

    @property
    def parts(self) -> int:
        """How many ranges are drawn, each on its own."""
        return len(self._parts)

    @property
    def unknowns(self) -> Unknowns:
        return {name: keys for _, unknowns in self._parts for name, keys in unknowns.items()}

    @property
    def rulings(self) -> list[str]:
        """The rulings that nobody has settled, and that make a difference."""
        edition = self.edition
        keys = [key for key in self._keys(self._ranges.rulings) if edition.evidence(key) == ASSUMED]
        return [
            key for key in keys if not edition.changed({key: not edition[key]}).plays_like(edition)
        ]

    def draw(self, seed: int, like: Mapping[str, Any] | None = None) -> Edition:
        """Draw an edition.

        It takes the values of `like`, except in a range whose facts they would break.
        """
        luck, changes = random.Random(seed), dict[str, Any]()
        for part in range(self.parts):
            changes |= self.draw_part(part, luck, like or {})
        return self.edition.changed(changes)

    def draw_part(self, part: int, luck: random.Random, like: Mapping[str, Any]) -> dict[str, Any]:
        """The first draw of one range that keeps every fact, or else the one that keeps most."""
        each, unknowns = self._parts[part]
        known = {key: self.edition.flat[key] for key in self._keys(each.each)}
        tries, guesses = [], [self._guess(keys[0]) for keys in unknowns.values()]
        for number in range(MAX_TRIES if unknowns else 1):
            drawn = zip(unknowns.values(), each.draw(guesses, luck), strict=True)
            changes = {key: value for keys, value in drawn for key in keys}
            if not number:
                changes |= {key: like[key] for key in changes if key in like}
            tries.append((each.broken_facts(known | changes), changes))
            if not tries[-1][0]:
                break
        return min(tries, key=lambda tried: tried[0])[1]

    def _guess(self, key: str) -> Any:
        return first_released(self.edition.game).flat.get(key, self.edition.flat[key])

    def _unknowns_of(self, each: Range) -> Unknowns:
        groups = {key: [key] for key in self._keys(each.each)}
        groups |= {pattern: self._keys([pattern]) for pattern in each.alike}
        free = {name: list(filter(self._is_free, keys)) for name, keys in groups.items()}
        return {name: keys for name, keys in free.items() if keys}

    def _is_free(self, key: str) -> bool:
        is_kept = any(matches(key, pattern) for pattern in self._ranges.keep)
        return not is_kept and self.edition.evidence(key) in (ASSUMED, *self._ranges.doubted)

    def _keys(self, patterns: list[str]) -> list[str]:
        return [key for pattern in patterns for key in _matching(tuple(self.edition.flat), pattern)]


@cache
def _matching(keys: tuple[str, ...], pattern: str) -> list[str]:
    return [key for key in keys if matches(key, pattern)]


@cache
def _shipped_ranges(game: BoardGame) -> Ranges:
    return Ranges.model_validate(read_shipped(game.folder / "ranges.toml"))
