"""Reads the small text files that users edit, and writes files without losing one."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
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


def check_new_file(path: Path, overwrite: bool) -> None:
    """Refuse a place that `new_file` could not, or may not, write to."""
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long
        if not path.is_file():
            raise InputError(f"{path} is not a file. Give the name of a file to write.")
        if not overwrite:
            raise InputError(f"{path} already exists. Replace it with --overwrite.")
    folder = next(filter(os.path.exists, path.absolute().parents))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that may be written to.")


@contextmanager
def new_file(path: Path, overwrite: bool) -> Iterator[Path]:
    """A draft to write to, which becomes `path` only if all goes well."""
    check_new_file(path, overwrite)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.getpid()}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
