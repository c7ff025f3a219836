"""Dotted keys into nested values, such as `travel.a.cards.2.prestige`. Lists count from 1."""

import tomllib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from simulator.core.errors import InputError, unknown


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


def look_up(values: Any, key: str) -> Any:
    parts = key.split(".")
    for depth, part in enumerate(parts):
        children = _children(values)
        if part not in children:
            raise _unknown_key(".".join(parts[:depth]), part, children)
        values = children[part]
    return values


def assign(values: Any, key: str, new: Any, whole: Sequence[str], prefix: str = "") -> list[str]:
    """Change `values` in place, and return the keys that were given a value.

    A table is merged into what is there, key by key; anything else replaces it.
    """
    name, _, rest = (part.strip() for part in key.lower().partition("."))
    children = _children(values)
    if name == "*" and children:
        each = [_join(child, rest) if rest else child for child in children]
        return [done for child in each for done in assign(values, child, new, whole, prefix)]
    in_whole_table = isinstance(values, dict) and prefix.rpartition(".")[2] in whole
    if name not in children and (rest or not in_whole_table):
        raise _unknown_key(prefix, name, children)
    here = _join(prefix, name)
    if rest:
        return assign(children[name], rest, new, whole, here)
    if isinstance(new, dict) and name not in whole and _children(children.get(name)):
        merged = [assign(children[name], part, item, whole, here) for part, item in new.items()]
        return [done for keys in merged for done in keys]
    values[int(name) - 1 if isinstance(values, list) else name] = _lower_case(new)
    return [here]


def parse_setting(text: str) -> tuple[str, Any]:
    """Read KEY=VALUE."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"'{text}' is not of the form KEY=VALUE.")
    return key.lower(), parse_value(value)


def parse_value(text: str) -> Any:
    """Read a TOML value. A shell eats quotes, so what is not TOML is taken as a word."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def _children(values: Any) -> dict[str, Any]:
    if isinstance(values, list):
        return {str(number): item for number, item in enumerate(values, start=1)}
    return values if isinstance(values, dict) else {}


def _lower_case(value: Any) -> Any:
    """A copy with keys and words in lower case."""
    if isinstance(value, dict):
        return {_lower_case(key): _lower_case(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_lower_case(item) for item in value]
    return value.strip().lower() if isinstance(value, str) else value


def _join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


def _unknown_key(prefix: str, name: str, children: dict[str, Any]) -> InputError:
    key = _join(prefix, name)
    if not children:
        return InputError(f"Unknown key '{key}': {prefix} has no parts.")
    if "1" in children:
        return InputError(f"Unknown key '{key}': {prefix} has items 1 to {len(children)}.")
    return unknown("key", key, [_join(prefix, child) for child in children])
