"""Keeps compiled kernels on disk: one file each, named after all that its code depends on."""

import hashlib
import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from simulator.engine.compiler.links import Link, links_of, slot_of
from simulator.files.cache import cache_folder
from simulator.files.saving import DRAFTS, write_whole

FILES_KEPT = 200
CHECKSUM_BYTES = hashlib.sha256().digest_size
log = logging.getLogger("simulator")


@cache
def _announce() -> None:
    log.info("Compiling the engine. This takes about half a minute, and only happens once.")


class KernelCache(NullCache):  # type: ignore[misc]
    """Takes the place of numba's cache for one kernel with one signature."""

    def __init__(self, name: str, key: str) -> None:
        processor = cpu_target.target_context.codegen().magic_tuple()
        tools = (sys.version_info[:2], numba.__version__, np.__version__, processor)
        digest = hashlib.sha256(repr((key, tools)).encode()).hexdigest()[:24]
        self.file = cache_folder() / f"{name}-{digest}.kernel"
        self.links: list[Link] = []  # what the kernel calls, once it is loaded or compiled

    @contextmanager
    def taking_turns(self) -> Iterator[None]:
        """Wait for another process that is compiling the same kernel, and then load its work."""
        with ExitStack() as stack:
            if not self.file.exists():
                with suppress(OSError):  # a cache that cannot be written is reported on saving
                    stack.enter_context(FileLock(self.file.with_suffix(".lock")))
                    stack.callback(self.file.with_suffix(".lock").unlink, missing_ok=True)
            yield

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        code = self._read()
        if code is None:
            _announce()
            return None
        with suppress(OSError):
            self.file.touch()  # marks it as in use
        self.links, result = pickle.loads(code)
        for link in self.links:
            slot_of(link)
        return CompileResult._rebuild(context, *result)

    def save_overload(self, signature: Any, result: Any) -> None:
        self.links = links_of(result.library)
        code = dumps((self.links, result._reduce()))
        try:
            write_whole(self.file, hashlib.sha256(code).digest() + code)
        except OSError as error:
            log.warning("The compiled engine could not be kept for next time: %s", error)
        self._forget_old_files()

    def _read(self) -> bytes | None:
        """The file's code, unless it is missing or damaged."""
        try:
            content = self.file.read_bytes()
        except OSError:
            return None
        checksum, code = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        return code if checksum == hashlib.sha256(code).digest() else None

    def _forget_old_files(self) -> None:
        with suppress(OSError):  # another process may be tidying too
            files = [*self.file.parent.glob("*.kernel"), *self.file.parent.glob(DRAFTS)]
            files.sort(key=lambda file: file.stat().st_mtime)
            for file in files[:-FILES_KEPT]:
                file.unlink()
