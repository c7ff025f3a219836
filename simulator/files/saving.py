"""Writes files that neither a crash, a power cut nor a full disk can leave half done."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from simulator.errors import InputError

T = TypeVar("T")
DRAFTS = ".*.draft"
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)  # seconds between tries at a file in use
MAX_WINDOWS_PATH = 259  # letters, unless long paths are turned on


def with_retries(action: Callable[[], T], pauses: Sequence[float] = PAUSES) -> T:
    """Retry, since Windows refuses to replace or delete a file that a virus scanner is reading."""
    for pause in pauses:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def delete(path: Path) -> None:
    with_retries(lambda: path.unlink(missing_ok=True))


def check_new_file(
    path: Path,
    overwrite: bool,
    endings: Sequence[str] = (),
    is_ours: Callable[[Path], bool] | None = None,
) -> None:
    """Refuse a place that cannot, or may not, be written to.

    Even `overwrite` spares a file that `is_ours` does not recognise.
    """
    if endings and path.suffix.lower()[1:] not in endings:
        choices = " or .".join(", .".join(endings).rsplit(", .", 1))
        raise InputError(f"The name {path} must end in .{choices}.")
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long
        if not path.is_file():
            raise InputError(f"{path} is not a file. Give the name of a file to write.")
        if is_ours and not is_ours(path):
            raise InputError(f"{path} exists, and is not one of ours. Choose another name.")
        if not overwrite:
            raise InputError(f"{path} already exists. Replace it with --overwrite.")
    folder = next(filter(os.path.exists, path.absolute().parents))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that may be written to.")


def write_whole(path: Path, content: bytes, pauses: Sequence[float] = PAUSES) -> None:
    write_together({path: content}, pauses)


def write_together(files: Mapping[Path, bytes], pauses: Sequence[float] = PAUSES) -> None:
    """Write several files. None replaces an earlier file until all are on disk."""
    with _drafts(pauses) as drafts:
        for path, content in files.items():
            with _drafting(path, drafts) as file:
                file.write(content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open a file for content that comes bit by bit. It becomes `path` only if all goes well."""
    with _drafts(PAUSES) as drafts, _drafting(path, drafts) as file:
        yield file


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Name the file in an error, where the system names none, or only a draft."""
    try:
        yield
    except OSError as error:
        advice = _windows_advice(path, error) if os.name == "nt" else ""
        raise OSError(f"Cannot write {path}: {error.strerror or error}.{advice}") from error


def _windows_advice(path: Path, error: OSError) -> str:
    if isinstance(error, PermissionError):
        return " If another program has it open, close it there."
    if len(str(path.absolute())) > MAX_WINDOWS_PATH:
        return " The path may be too long for Windows. Choose a folder nearer the top of the drive."
    return ""


@contextmanager
def _drafts(pauses: Sequence[float]) -> Iterator[dict[Path, Path]]:
    """Yield a dict for each path's draft. The drafts are renamed on success, and else deleted."""
    drafts: dict[Path, Path] = {}
    try:
        yield drafts
        for path, draft in drafts.items():
            with errors_naming(path):
                with_retries(partial(draft.replace, path), pauses)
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
    with errors_naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts[path].open("xb") as file:
            with suppress(OSError):  # a private file stays private
                drafts[path].chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
