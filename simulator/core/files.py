"""Reads the small text files that users edit."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from simulator.core.errors import InputError

LARGEST_FILE = 2_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what editors and spreadsheets save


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
    # With no chunks to sample, the library goes by what decodes. Guessing from the language
    # fails on keys and numbers: it takes a lone UTF-8 minus sign for Windows-1252.
    content = read_bytes(path, what)
    text = from_bytes(content, steps=1, chunk_size=0, cp_isolation=ENCODINGS).best()
    if text is None:
        raise InputError(f"The {what} {path} is not text in UTF-8, UTF-16 or Windows-1252.")
    return re.sub(r"\r\n?", "\n", str(text))


def read_toml(path: Path, what: str) -> dict[str, Any]:
    text = read_text(path, what)
    try:
        return tomllib.loads(text)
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
