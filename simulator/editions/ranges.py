"""Draws editions from the plausible ranges that a game ships in its ranges.toml."""

import random
from collections import Counter
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import ASSUMED, Edition
from simulator.files.reading import read_toml, take_format
from simulator.text.keys import matches

RANGES_FORMAT = 1
MOST_TRIES = 3000  # at keeping a range's facts, which the user's own values may rule out

Unknowns = dict[str, list[str]]  # the keys that share each draw, by the key or pattern naming them


class Range(BaseModel):
    """The head of My Village's ranges.toml explains the fields."""

    model_config = ConfigDict(extra="forbid")

    each: list[str] = []
    alike: list[str] = []
    when: dict[str, bool] = {}
    one_of: list[Any] = []
    within: int = 0
    shuffled: bool = False
    retyped: list[str] = []
    rising: bool = False
    different: bool = False
    include: dict[str, list[Any]] = {}

    def draw(self, stand_ins: list[Any], luck: random.Random) -> list[Any]:
        if self.shuffled:
            return luck.sample(stand_ins, len(stand_ins))
        if self.retyped:
            return [self._retype(price, luck) for price in stand_ins]
        if self.within:
            return [value + luck.randint(-self.within, self.within) for value in stand_ins]
        return luck.choices(self.one_of, k=len(stand_ins))

    def may_draw(self, stand_ins: list[Any], own: Any, value: Any) -> bool:
        """Whether the value could come out where the stand-in is `own`."""
        if self.shuffled:
            return value in stand_ins
        if self.retyped:
            return isinstance(value, dict) and sum(value.values()) == sum(own.values())
        if self.within:
            return isinstance(value, int) and abs(value - own) <= self.within
        return value in self.one_of

    def broken_facts(self, values: dict[str, Any]) -> int:
        listed = list(values.values())
        broken = int(self.rising and listed != sorted(listed))
        if self.different:
            broken += len(listed) - len(set(map(repr, listed)))
        for pattern, wanted in self.include.items():
            found = Counter(repr(value) for key, value in values.items() if matches(key, pattern))
            broken += (Counter(map(repr, wanted)) - found).total()
        return broken

    def _retype(self, price: dict[str, int], luck: random.Random) -> dict[str, int]:
        goods = Counter(price).elements()
        drawn = (luck.choice(self.retyped) if good in self.retyped else good for good in goods)
        return dict(Counter(sorted(drawn)))


class Ranges(BaseModel):
    model_config = ConfigDict(extra="forbid")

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
    def unknowns(self) -> Unknowns:
        return {name: keys for _, unknowns in self._parts for name, keys in unknowns.items()}

    @property
    def rulings(self) -> list[str]:
        """Those that nobody has settled, and that make a difference."""
        edition = self.edition
        keys = [key for key in self._keys(self._ranges.rulings) if edition.evidence(key) == ASSUMED]
        return [
            key for key in keys if not edition.changed({key: not edition[key]}).plays_like(edition)
        ]

    def draw(self, seed: int) -> Edition:
        luck = random.Random(seed)
        changes: dict[str, Any] = {}
        for each, unknowns in self._parts:
            changes |= self._draw_range(each, unknowns, luck)
        return self.edition.changed(changes)

    def may_draw(self, key: str, value: Any) -> bool:
        """Whether some drawn edition could have this value."""
        flat = self.edition.flat
        return any(
            each.may_draw([flat[keys[0]] for keys in unknowns.values()], flat[key], value)
            for each, unknowns in self._parts
            if any(key in keys for keys in unknowns.values())
        )

    def _draw_range(self, each: Range, unknowns: Unknowns, luck: random.Random) -> dict[str, Any]:
        """The first draw that keeps every fact, or else the one that keeps the most."""
        known = {key: self.edition.flat[key] for key in self._keys(each.each)}
        stand_ins = [self.edition.flat[keys[0]] for keys in unknowns.values()]
        tries = []
        for _ in range(MOST_TRIES if unknowns else 1):
            drawn = zip(unknowns.values(), each.draw(stand_ins, luck), strict=True)
            changes = {key: value for keys, value in drawn for key in keys}
            tries.append((each.broken_facts(known | changes), changes))
            if not tries[-1][0]:
                break
        return min(tries, key=lambda tried: tried[0])[1]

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
    content = read_toml(game.folder / "ranges.toml", "plausible ranges")
    take_format(content, RANGES_FORMAT, "The plausible ranges")
    return Ranges.model_validate(content)
