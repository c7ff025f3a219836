"""Dotted keys into nested values, such as `travel.a.cards.2.prestige`. Lists count from 1."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any

from simulator.errors import MAX_CHOICES_LISTED, InputError
from simulator.files.reading import parse_toml
from simulator.text.phrases import tidy


def flatten(values: Any, whole: Sequence[str], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each single value with its key. A list of numbers, or a `whole` table, is one value."""
    is_table = isinstance(values, dict) and prefix.rpartition(".")[2] not in whole
    is_deck = isinstance(values, list) and values and isinstance(values[0], dict)
    if is_table or is_deck:
        for name, child in _children(values).items():
            yield from flatten(child, whole, _join(prefix, name))
    else:
        yield prefix, values


def matches(key: str, pattern: str) -> bool:
    """Whether `key` is, or lies under, a pattern in which * stands for one part."""
    parts, wanted = key.split("."), pattern.split(".")
    return len(parts) >= len(wanted) and all(map(fnmatchcase, parts, wanted))


def is_named(key: str, pattern: str) -> bool:
    """Whether a pattern stands for `key` itself, and not for something above it."""
    return key.count(".") == pattern.count(".") and matches(key, pattern)


def overlap(key: str, other: str) -> bool:
    """Whether one of two keys is, or lies under, the other."""
    return matches(key, other) or matches(other, key)


def upwards(key: str) -> Iterator[str]:
    """The key, and then each key above it."""
    while key:
        yield key
        key = key.rpartition(".")[0]


def clean(key: object) -> str:
    """A key as typed, in the form that editions use."""
    return ".".join(part.strip().replace(" ", "_") for part in tidy(str(key)).split("."))


def check_distinct(table: Mapping[str, Any], source: str) -> None:
    """Refuse a key that has two values under two spellings, such as Time and time."""
    seen: dict[str, Any] = {}
    for typed, value in flatten(table, ()):
        if seen.setdefault(clean(typed), value) != value:
            raise InputError(f"{source}: {clean(typed)} is given twice, with different values.")


def look_up(values: Any, key: str) -> Any:
    parts = key.split(".")
    for depth, part in enumerate(parts):
        if part not in _children(values):
            raise _unknown_key(".".join(parts[:depth]), ".".join(parts[depth:]), values)
        values = _children(values)[part]
    return values


def find(values: Any, key: str) -> Any:
    """The value of a key, or None if there is no such key."""
    for part in key.split("."):
        values = _children(values).get(part)
    return values


def split(values: Any, key: str, new: Any, whole: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """The replacements that a change stands for: * is expanded, and tables merge by key."""
    parts = clean(key).split(".")
    depth = parts.index("*") if "*" in parts else len(parts)
    old = _children(find(values, ".".join(parts[:depth])) if depth else values)
    if old and depth < len(parts):
        for name in old:
            yield from split(
                values, ".".join([*parts[:depth], name, *parts[depth + 1 :]]), new, whole
            )
    elif old and isinstance(new, dict) and parts[-1] not in whole:
        for name, item in new.items():
            yield from split(values, f"{key}.{name}", item, whole)
    else:
        yield ".".join(parts), new


def place_of(values: Any, key: str, whole: Sequence[str]) -> tuple[Any, int | str]:
    """The table or list that holds `key`, and its index there. A `whole` table may gain a key."""
    above, _, name = key.rpartition(".")
    if above.rpartition(".")[2] not in whole or not isinstance(look_up(values, above), dict):
        look_up(values, key)
    parent = look_up(values, above) if above else values
    return parent, int(name) - 1 if isinstance(parent, list) else name


def parse_setting(text: str) -> tuple[str, Any]:
    """Read KEY=VALUE."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"'{text}' is not of the form KEY=VALUE.")
    return clean(key), parse_value(value)


def parse_value(text: str) -> Any:
    """Read a TOML value. A shell eats quotes, so what is not TOML is taken as a word."""
    try:
        (value,) = parse_toml(f"value = {text}", "It").values()
        return value
    except ValueError:
        return text


def _children(values: Any) -> dict[str, Any]:
    if isinstance(values, list):
        return {str(number): item for number, item in enumerate(values, start=1)}
    return values if isinstance(values, dict) else {}


def _join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


def _keys_under(values: Any) -> Iterator[str]:
    for name, child in _children(values).items():
        yield name
        yield from (_join(name, key) for key in _keys_under(child))


def _unknown_key(prefix: str, rest: str, values: Any) -> InputError:
    message, children = f"Unknown key '{_join(prefix, rest)[:80]}'", _children(values)
    if not children:
        return InputError(f"{message}: {prefix} has no parts.")
    if "1" in children:
        return InputError(f"{message}: {prefix} has items 1 to {len(children)}.")
    message += "."
    if nearest := get_close_matches(rest[:80], list(_keys_under(values)), n=1):
        message += f" Did you mean '{_join(prefix, nearest[0])}'?"
    if prefix and len(children) <= MAX_CHOICES_LISTED:
        return InputError(f"{message} {prefix} has: {', '.join(children)}.")
    return InputError(f"{message} `villagesim cards show` lists the keys.")
