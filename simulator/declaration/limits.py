"""What a printed value may be, as pydantic types that also say how the engine holds it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from simulator.engine.bits import set_of
from simulator.engine.bundles import bundle_of

MAX_NAME_LENGTH = 20  # the longest name of a new card
# A new card cannot have these names, which mean something else in a filter, a heading, a key or a
# CSV file.
TAKEN_NAMES = (
    *("none", "any", "all", "and", "or", "not", "in", "yes", "no", "true", "false"),
    *("na", "nan", "null", "inf", "arm", "rate", "ability", "gain", "goods", "onward"),
)


@dataclass(frozen=True)
class Packing:
    """Turns a value into the number, or the list of numbers, that its field holds."""

    convert: Callable[[Any], Any]


def packed_as(convert: Callable[[Any], Any], limits: Any) -> Any:
    return Annotated[limits, Packing(convert)]


def checked(limits: Any, check: Callable[[Any], None]) -> Any:
    """The limits with a further check, which raises ValueError."""

    def validate(value: Any) -> Any:
        check(value)
        return value

    return Annotated[limits, AfterValidator(validate)]


def whole(least: int, most: int) -> Any:
    return Annotated[int, BeforeValidator(_no_booleans), Field(ge=least, le=most)]


def word(words: Sequence[str]) -> Any:
    """One of the words, held as its number."""
    return packed_as(words.index, Literal[*words])


def list_of(limits: Any, least: int | None = None, most: int | None = None) -> Any:
    return Annotated[list[limits], Field(min_length=least, max_length=most)]


def distinct(limits: Any) -> Any:
    return checked(limits, _has_no_twins)


def some_of(words: Sequence[str]) -> Any:
    """A list of different words, held as a set."""
    return packed_as(lambda some: set_of(map(words.index, some)), distinct(list_of(word(words))))


def amounts(things: Sequence[str], limits: Any) -> Any:
    return dict[Literal[*things], limits]  # type: ignore[valid-type]


def bundle(things: Sequence[str]) -> Any:
    return packed_as(lambda counts: bundle_of(counts, things), amounts(things, FEW))


def by_count(limits: Any) -> Any:
    """A table that is indexed by a count. As printed it starts at 1, and its field starts at 0."""
    return packed_as(lambda table: [0, *table], limits)


def check_new_card(name: str, ability: object, built_in: Sequence[str]) -> None:
    if len(name) > MAX_NAME_LENGTH or not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise ValueError(
            f"a card's name has up to {MAX_NAME_LENGTH} letters a to z, digits and single spaces "
            f"or _, and begins with a letter. '{name[:60]}' does not"
        )
    if name in TAKEN_NAMES:
        raise ValueError(f"'{name}' has another meaning, and cannot name a card")
    if ability not in built_in:
        raise ValueError(f"the ability of {name} should be one of: {', '.join(built_in)}")


def _no_booleans(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


def _has_no_twins(items: list[Any]) -> None:
    for index, item in enumerate(items):
        if item in items[:index]:
            raise ValueError(f"lists {item} twice")


FEW = whole(0, 9)
SOME = whole(1, 9)
SPACES = whole(0, 20)
MANY = TIME = whole(0, 99)
AMOUNT = whole(0, 999)
PRESTIGE = whole(-999, 999)
