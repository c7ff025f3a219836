"""Keeps trained networks, and what was measured of them, in the user's cache folder."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from simulator.errors import InputError
from simulator.files.cache import cache_folder
from simulator.files.saving import write_whole
from simulator.runs.version import code_version
from simulator.training.checkpoint import Checkpoint

T = TypeVar("T")
log = logging.getLogger("simulator")


class CacheEntry:
    """One file of the cache. The work goes on without it if it cannot be read or written."""

    def __init__(self, *about: object) -> None:
        """`about` is all that decides the result, besides the code. JSON must hold it."""
        key = hashlib.sha256(json.dumps([*about, code_version()]).encode()).hexdigest()[:24]
        self.path = cache_folder() / "players" / f"{key}.json"

    def read(self, parse: Callable[[Any], T]) -> T | None:
        """The parsed entry, or None if it is missing or damaged."""
        with suppress(OSError, ValueError):
            return parse(json.loads(self.path.read_bytes()))
        return None

    def write(self, content: object) -> None:
        try:
            write_whole(self.path, json.dumps(content).encode())
        except OSError as error:
            log.warning("The players' practice could not be kept for next time: %s", error)
        self.checkpoint().discard()

    def checkpoint(self) -> Checkpoint:
        """The entry's checkpoint, with any work of an earlier command that was stopped."""
        checkpoint = Checkpoint(self.path.with_suffix(".checkpoint"))
        with suppress(InputError):
            checkpoint.read()
        return checkpoint


@contextmanager
def locked(entries: list[CacheEntry]) -> Iterator[None]:
    """Lock entries, so that commands which need the same players, such as shards, train once."""
    with ExitStack() as stack:
        for path in sorted({entry.path for entry in entries}):
            lock = FileLock(path.with_suffix(".lock"))
            with suppress(OSError):  # a cache that cannot be written is reported on saving
                path.parent.mkdir(parents=True, exist_ok=True)
                Path(lock.lock_file).touch()  # on Windows, FileLock would wait for the permission
                try:
                    lock.acquire(blocking=False)
                except Timeout:
                    log.info("Another command is training the same players. Waiting for it.")
                    lock.acquire()
                stack.callback(lock.release)
        yield
