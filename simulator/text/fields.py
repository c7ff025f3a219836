"""How the fields of a position are written in words, and read back.

A game lists its fields in a `Table`. Each reads only what its field can hold, or names the cause.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from simulator.errors import InputError, unknown
from simulator.text.phrases import as_name

Label = str | int
_as_name = lru_cache(maxsize=8192)(as_name)  # a position asks for the same thousand each time
At = str | int  # a field of a record, or an index of an array


class FieldError(InputError):
    def __init__(self, problem: str, key: str = "") -> None:
        super().__init__(f"{key}: {problem}" if key else problem)
        self.problem, self.key = problem, key


class Field(ABC):
    """Reads and writes one field.

    `holder` is a NumPy record or array, and `words` is what TOML holds.
    """

    @abstractmethod
    def write(self, holder: Any, at: At) -> Any: ...

    @abstractmethod
    def read(self, holder: Any, at: At, words: Any) -> None: ...


@dataclass
class Number(Field):
    least: int = 0
    most: int | None = None

    def write(self, holder: Any, at: At) -> int:
        return int(holder[at])

    def read(self, holder: Any, at: At, words: Any) -> None:
        most = np.iinfo(holder[at].dtype).max
        most = most // 2 if most > 127 else most  # leaves room for the value to grow in play
        holder[at] = whole(words, self.least, most if self.most is None else self.most)


class Flag(Field):
    def write(self, holder: Any, at: At) -> bool:
        return bool(holder[at])

    def read(self, holder: Any, at: At, words: Any) -> None:
        holder[at] = expect(words, bool, "true or false")


@dataclass
class OneOf(Field):
    """A number that stands for a thing. A list of labels is numbered from 0."""

    labels: Sequence[Label] | Mapping[int, Label]

    def write(self, holder: Any, at: At) -> Label:
        return self.labels[int(holder[at])]

    def read(self, holder: Any, at: At, words: Any) -> None:
        holder[at] = self.number_of(words)

    def number_of(self, words: Any) -> int:
        if _plain(words) not in self._numbers:
            raise unknown("value", str(words)[:60], [str(self.labels[n]) for n in self._all])
        return self._numbers[_plain(words)]

    @cached_property
    def _all(self) -> list[int]:
        return list(self.labels if isinstance(self.labels, Mapping) else range(len(self.labels)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {_plain(self.labels[number]): number for number in self._all}


class SetOf(OneOf):
    """One bit for each member, written as a list."""

    def write(self, holder: Any, at: At) -> Any:
        group = int(holder[at])
        return [self.labels[n] for n in self._all if group >> n & 1] if group else []

    def read(self, holder: Any, at: At, words: Any) -> None:
        numbers = [self.number_of(each) for each in expect(words, list, "a list in [ ]")]
        for number in numbers:
            if numbers.count(number) > 1:
                raise InputError(f"{self.labels[number]} is listed twice.")
        holder[at] = sum(1 << number for number in numbers)


@dataclass
class Counts(Field):
    """Several counts in one int, written as `{ beer = 2 }` or, if `listed`, as a list."""

    labels: Sequence[Label]
    listed: bool = False
    bits: Sequence[range] = ()  # each count's bits; a bundle's by default

    def write(self, holder: Any, at: At) -> Any:
        packed = int(holder[at])
        counts = {
            label: count
            for label, start, mask in (self._parts if packed else ())
            if (count := packed >> start & mask)
        }
        return [label for label, n in counts.items() for _ in range(n)] if self.listed else counts

    def read(self, holder: Any, at: At, words: Any) -> None:
        if isinstance(words, list):
            pairs = [(each, 1) for each in words]
        else:
            pairs = list(expect(words, dict, "a list in [ ] or a table in { }").items())
        counts = Counter[int]()
        for label, count in pairs:
            counts[self._kinds.number_of(label)] += whole(count, 0, 127)
        for kind, count in counts.items():
            if count >> len(self._bits[kind]):
                raise InputError(f"the game has no room for {count} × {self.labels[kind]}.")
        holder[at] = sum(count << self._bits[kind].start for kind, count in counts.items())

    @cached_property
    def _bits(self) -> Sequence[range]:
        return self.bits or [range(8 * kind, 8 * kind + 7) for kind in range(len(self.labels))]

    @cached_property
    def _parts(self) -> list[tuple[Label, int, int]]:
        pairs = zip(self.labels, self._bits, strict=False)
        return [(label, bits.start, (1 << len(bits)) - 1) for label, bits in pairs]

    @cached_property
    def _kinds(self) -> OneOf:
        return OneOf(self.labels)


@dataclass
class ListOf(Field):
    """The start of an array. The field `length` of its record, if any, says how long it is."""

    items: Sequence[Field]  # one for each item that it may have
    length: str = ""

    def write(self, holder: Any, at: At) -> list[Any]:
        items = self.items[: holder[self.length]] if self.length else self.items
        return [item.write(holder[at], number) for number, item in enumerate(items)]

    def read(self, holder: Any, at: At, words: Any) -> None:
        count, most = len(expect(words, list, "a list in [ ]")), len(self.items)
        if count > most or (count < most and not self.length):
            raise InputError(
                f"should have {'at most ' if self.length else ''}{most} items, not {count}."
            )
        if self.length:
            holder[self.length] = count
        for number, each in enumerate(words):
            _within(number + 1, self.items[number], holder[at], number, each)


@dataclass
class ByName(Field):
    """An array with a name for each item. Items that are zero are left out."""

    labels: Sequence[str]
    item: Field | Sequence[Field]

    def write(self, holder: Any, at: At) -> dict[str, Any]:
        array, labels = holder[at].tolist(), enumerate(self.labels)
        return {label: self._items[n].write(array, n) for n, label in labels if array[n]}

    def read(self, holder: Any, at: At, words: Any) -> None:
        holder[at] = 0
        for number, each in named_items(words, self.labels).items():
            _within(self.labels[number], self._items[number], holder[at], number, each)

    @cached_property
    def _items(self) -> Sequence[Field]:
        return [self.item] * len(self.labels) if isinstance(self.item, Field) else self.item


@dataclass
class Custom(Field):
    """Words for several fields of a record at once."""

    writer: Callable[[Any], Any]
    reader: Callable[[Any, Any], None]

    def write(self, holder: Any, at: At) -> Any:
        return self.writer(holder)

    def read(self, holder: Any, at: At, words: Any) -> None:
        self.reader(holder, words)


# One entry of a `Table`: the record's field of the same name; a field of another name; or a
# function of the entries before it, which gives None to leave the entry out.
FieldSpec = Field | tuple[str, Field] | Callable[[Any], "Field | tuple[str, Field] | None"]


class Table(Field):
    """A record. Every key is needed, and no other is taken."""

    def __init__(self, **entries: FieldSpec) -> None:
        self.entries = {k: (k, e) if isinstance(e, Field) else e for k, e in entries.items()}

    def write(self, holder: Any, at: At) -> dict[str, Any]:
        record = holder[at]
        return {
            key: found[1].write(record, found[0])
            for key, entry in self.entries.items()
            if (found := entry if isinstance(entry, tuple) else self._field(key, record))
        }

    def read(self, holder: Any, at: At, words: Any) -> None:
        record, keys = holder[at], list(self.entries)
        given = {keys[number]: each for number, each in named_items(words, keys).items()}
        for key in keys:
            found = self._field(key, record)
            if found and key in given:
                _within(key, found[1], record, found[0], given[key])
            elif found or key in given:
                raise FieldError("is missing." if found else "has no meaning at this point.", key)

    def _field(self, key: str, record: Any) -> tuple[str, Field] | None:
        entry = self.entries[key]
        if isinstance(entry, tuple):
            return entry
        found = entry(record)
        return (key, found) if isinstance(found, Field) else found


def turn_in(phases: Mapping[int, Sequence[str]], **entries: FieldSpec) -> FieldSpec:
    """The turn under way, with just the entries that the pending decision still needs."""
    tables = {phase: Table(**{key: entries[key] for key in keys}) for phase, keys in phases.items()}
    return lambda game: None if game["over"] else tables.get(int(game["phase"]))


def decision(names: Sequence[str], when_over: int) -> Field:
    """The pending decision, by its name in the order of the phases, or `game over`."""
    choice = OneOf([*names, "game over"])

    def read(game: Any, words: Any) -> None:
        number = choice.number_of(words)
        game["over"] = number == len(names)
        game["phase"] = when_over if game["over"] else number

    return Custom(lambda game: choice.labels[-1 if game["over"] else game["phase"]], read)


def numbered(count: int) -> list[Label]:
    """Labels for seats and cards, which people count from 1."""
    return list(range(1, count + 1))


def or_none(labels: Sequence[Label]) -> OneOf:
    return OneOf({-1: "none", **dict(enumerate(labels))})


def named_items(words: Any, labels: Sequence[str]) -> dict[int, Any]:
    """A table's values by the number of their key."""
    numbers, items = {_plain(label): number for number, label in enumerate(labels)}, {}
    for key, item in expect(words, dict, "a table, such as { name = value }").items():
        if _plain(key) not in numbers:
            raise unknown("key", key[:60], labels)
        if numbers[_plain(key)] in items:
            raise InputError(f"{key} is given twice.")
        items[numbers[_plain(key)]] = item
    return items


def whole(words: Any, least: int, most: int) -> int:
    if isinstance(words, str) and re.fullmatch(r"-?[0-9]{1,19}", words.strip()):
        words = int(words)  # typed in quotes
    if type(words) is not int or not least <= words <= most:
        raise InputError(f"should be a whole number from {least} to {most}, not {words!r:.40}.")
    return words


def expect(words: Any, kind: type, description: str) -> Any:
    if not isinstance(words, kind):
        raise InputError(f"should be {description}, not {words!r:.40}.")
    return words


def _within(key: Label, field: Field, holder: Any, at: At, words: Any) -> None:
    try:
        field.read(holder, at, words)
    except FieldError as error:
        raise FieldError(error.problem, f"{key}.{error.key}") from None
    except InputError as error:
        raise FieldError(str(error), str(key)) from None


def _plain(label: object) -> str:
    return _as_name(str(label), " ")
