"""Writes files that neither a crash, a power cut nor a full disk can leave half done."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from simulator.errors import InputError

DRAFTS = ".*.draft"


def check_new_file(path: Path, overwrite: bool) -> None:
    """Refuse a place that cannot, or may not, be written to."""
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long
        if not path.is_file():
            raise InputError(f"{path} is not a file. Give the name of a file to write.")
        if not overwrite:
            raise InputError(f"{path} already exists. Replace it with --overwrite.")
    folder = next(filter(os.path.exists, path.absolute().parents))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that may be written to.")


def write_whole(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """None replaces an earlier file until all are on disk."""
    with _drafts() as drafts:
        for path, content in files.items():
            with _drafting(path, drafts) as file:
                file.write(content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """For content that comes bit by bit. The file becomes `path` only if all goes well."""
    with _drafts() as drafts, _drafting(path, drafts) as file:
        yield file


@contextmanager
def blamed(path: Path) -> Iterator[None]:
    """Name the file in an error, where the system names none, or only a draft."""
    try:
        yield
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def _drafts() -> Iterator[dict[Path, Path]]:
    """The draft of each path. They are renamed at the end, or else deleted."""
    drafts: dict[Path, Path] = {}
    try:
        yield drafts
        for path, draft in drafts.items():
            with blamed(path):
                draft.replace(path)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    for folder in {path.parent for path in drafts}:
        with suppress(OSError):  # Windows and some network drives cannot sync a folder
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


@contextmanager
def _drafting(path: Path, drafts: dict[Path, Path]) -> Iterator[BinaryIO]:
    drafts[path] = path.with_name(DRAFTS.replace("*", secrets.token_hex(6)))
    with blamed(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts[path].open("xb") as file:
            with suppress(OSError):  # a private file stays private
                drafts[path].chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
