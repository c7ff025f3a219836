"""Reads the small text files that users edit."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from simulator.errors import InputError

MAX_FILE_BYTES = 2_000_000
# Tried in order on a file without a byte-order mark. Latin-1 takes any byte, so the library never
# has to guess.
ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "latin-1"]
# tomllib's memory grows with the square of a key's parts, and deep values overflow the stack.
MAX_DEPTH = 16
MAX_WORD_LENGTH = 200  # the longest number, or key without quotes
# A comment or a string of TOML. The closing quotes are optional, so that no match backtracks.
_TEXT = re.compile(
    r'''(#.*|"""(?:[^\\"]+|\\[\s\S]|"(?!""))*"{0,5}|"(?:[^\\"\n]+|\\.)*"?'''
    r"""|'''(?:[^']+|'(?!''))*'{0,5}|'[^'\n]*'?)"""
)
_ODD_SPACES = re.compile(r"[\xa0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")
_LIMITS = {
    rf"(?:\.[^.,=\n]*){{{MAX_DEPTH}}}": f"a key of more than {MAX_DEPTH} parts",
    rf"\b\w{{{MAX_WORD_LENGTH + 1}}}": f"a key or a number of over {MAX_WORD_LENGTH} characters",
}


def read_bytes(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {what} {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The {what} {path} is larger than {MAX_FILE_BYTES // 10**6} MB.")
    return content


def read_text(path: Path, what: str) -> str:
    return decoded(read_bytes(path, what))


def decoded(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands read no such file

    # The library would log a warning for an empty file.
    text = UnicodeDammit(content or b"\n", user_encodings=ENCODINGS).unicode_markup
    return re.sub(r"\r\n?", "\n", text or "")


def read_toml(path: Path, what: str) -> dict[str, Any]:
    return parse_toml(read_text(path, what), f"The {what} {path}")


def read_shipped(path: Path, optional: bool = False) -> dict[str, Any]:
    """One of a game's own TOML or JSON files. An `optional` one that it lacks is empty."""
    if optional and not path.exists():
        return {}
    text = path.read_text(encoding="utf-8")
    content = json.loads(text) if path.suffix == ".json" else tomllib.loads(text)
    return {key: value for key, value in content.items() if key != "format"}


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """All TOML from users passes through here. `source` begins any error's sentence."""
    text = tidy_toml(text)
    bare = _TEXT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for pattern, excess in _LIMITS.items():
        if found := re.search(pattern, bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise InputError(f"{source} has {excess}, in line {line}.")
    try:
        content = tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")[int(place[1]) - 1 :] if place else []
        shown = f" The line is: {lines[0].strip()[:80]}" if lines else ""
        raise InputError(f"{source} is not valid TOML: {error}.{shown}") from None
    except RecursionError:
        content = None
    if content is None or _depth(content) > MAX_DEPTH:
        raise InputError(f"{source} nests its lists and tables more than {MAX_DEPTH} deep.")
    return content


def tidy_toml(toml: str) -> str:
    """Remove what TOML refuses: a web page's spaces, and the DEL that 0.2.0 wrote in notes."""
    parts = _TEXT.split(toml)
    parts[::2] = [_ODD_SPACES.sub(" ", part) for part in parts[::2]]
    parts[1::2] = [p.replace("\x7f", r"\u007f") if p[0] == '"' else p for p in parts[1::2]]
    return "".join(parts)


def _depth(content: dict[str, Any]) -> int:
    depth, level = 0, list[Any]([content])
    while level:
        items = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for each in items for item in each if isinstance(item, dict | list)]
        depth += 1
    return depth


def take_format(content: dict[str, Any], newest: int, source: str) -> int:
    """Remove and return a file's format version, which is 1 if it has none."""
    version = content.pop("format", 1)
    if isinstance(version, str) and re.fullmatch(r"[0-9]{1,9}", version):
        version = int(version)
    if type(version) is not int or version < 1:
        raise InputError(f"{source} has format {version!r}, which is not a version number.")
    if version > newest:
        raise InputError(
            f"{source} has format {version}, and this villagesim reads up to {newest}. Upgrade it."
        )
    return version


def user_path(path: str | os.PathLike[str]) -> Path:
    """The path with ~ expanded. If there is no such user, the ~ is part of the name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser would raise
