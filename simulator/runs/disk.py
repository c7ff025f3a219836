"""Folders with one writer, and the JSON files that describe them."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from simulator.errors import InputError
from simulator.files.reading import take_format
from simulator.files.saving import DRAFTS, with_retries, write_whole

LOCK = ".lock"
# A folder that holds only these files, ours or a file manager's, counts as empty.
LITTER = (LOCK, DRAFTS, ".DS_Store", "Thumbs.db", "desktop.ini")
RESTORE = "Restore it from a copy, or move the folder away and play again."


class Damaged(InputError):
    """One of our JSON files is damaged, so that no version could read it."""


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Write JSON with one key a line.

    Full indentation takes ten times as long, and a study has many runs.
    """
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    text = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if not (path.is_file() and with_retries(path.read_bytes) == text):
        write_whole(path, text)


def read_own_json(path: Path, newest_format: int, kind: str) -> dict[str, Any]:
    """The file that describes one `kind` of our folders, without its format version."""
    if not path.is_file():
        cause = f"it has no {path.name}" if path.parent.is_dir() else "there is no such folder"
        raise InputError(f"{path.parent} is not {kind}: {cause}.")
    try:
        content = json.loads(with_retries(path.read_bytes))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or not {"format", "package_version"} <= content.keys():
        raise Damaged(f"{path} is damaged, or villagesim did not write it. {RESTORE}")
    take_format(content, newest_format, str(path))
    return content


def contents(folder: Path) -> list[Path]:
    """What a folder holds that anybody would miss. A missing folder holds nothing."""
    if not folder.exists():
        return []
    return sorted(path for path in folder.iterdir() if not any(map(path.match, LITTER)))


def check_vacant(folder: Path) -> None:
    """Refuse anything but an empty folder that we may write to, or a place to make one."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder.")
    if found := contents(folder):
        raise InputError(
            f"{folder} holds something else, such as {found[0].name}. Choose a new or empty folder."
        )
    if not os.access(nearest, os.W_OK):
        raise InputError(f"There is no permission to write to {nearest}.")


def check_inside(folder: Path, inner: Path) -> None:
    """Refuse a link on the way to a folder within, since it may lead to somebody else's files."""
    for step in (inner, *inner.parents)[:-1]:
        if (link := folder / step).is_symlink():
            raise InputError(
                f"{link} is a link to {link.readlink()}, and nothing is changed through a link. "
                "Remove it, or choose another folder."
            )


def lock(folder: Path) -> BaseFileLock:
    """Make the folder and take its lock, which the system frees if this process dies."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / LOCK, blocking=False, thread_local=False)
        held.acquire()
    except Timeout:
        raise InputError(f"Another villagesim is writing to {folder}.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    return held


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
