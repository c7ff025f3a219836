"""Reads the small text files that users edit."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from simulator.errors import InputError

LARGEST_FILE = 2_000_000  # bytes
# For a file without a byte-order mark. Latin-1 takes any byte, so nothing is ever guessed.
ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "latin-1"]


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
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands read no such file

    content = read_bytes(path, what) or b"\n"  # the library would log a warning for no bytes
    text = UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup
    return re.sub(r"\r\n?", "\n", text or "")


def read_toml(path: Path, what: str) -> dict[str, Any]:
    text = read_text(path, what)
    try:
        return tomllib.loads(text.replace("\xa0", " "))  # as pasted from a web page
    except (ValueError, RecursionError) as error:
        raise InputError(f"The {what} {path} is not valid TOML: {error}.") from None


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
    """With ~ expanded. If there is no such user, it is a name that starts with ~."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser would raise
