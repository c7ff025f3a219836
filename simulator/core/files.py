"""Reads the small text files that users edit."""

import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from simulator.core.errors import InputError

LARGEST_FILE = 2_000_000  # bytes


def read_bytes(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {what} {path}: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"The {what} {path} is larger than {LARGEST_FILE // 10**6} MB.")
    return content


def read_text(path: Path, what: str) -> str:
    text = from_bytes(read_bytes(path, what)).best()
    if text is None:
        raise InputError(f"The {what} {path} is not a text file.")
    return str(text)


def read_toml(path: Path, what: str) -> dict[str, Any]:
    text = "\n".join(read_text(path, what).splitlines())
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The {what} {path} is not valid TOML: {error}.") from None


def take_format(content: dict[str, Any], newest: int, source: str) -> int:
    """Remove and return a file's format version, which is 1 if it has none."""
    version = content.pop("format", 1)
    if type(version) is not int or version < 1:
        raise InputError(f"{source} has format {version!r}, which is not a version number.")
    if version > newest:
        raise InputError(
            f"{source} has format {version}, and this villagesim reads up to {newest}. Upgrade it."
        )
    return version
