"""Keeps compiled units on disk: one file each, named after all that its code depends on."""

import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from llvmlite import binding

from simulator.engine.compiler.machine_code import Unit
from simulator.files.cache import cache_folder
from simulator.files.saving import DRAFTS, write_whole

FILES_KEPT = 200
MAX_WAIT_SECONDS = 600  # for another process, which may be suspended
CHECKSUM_BYTES = hashlib.sha256().digest_size
IDLE_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
log = logging.getLogger("simulator")


def cached_unit(name: str, key: str, build: Callable[[], Unit]) -> Unit:
    file = file_of(name, key)
    with _taking_turns(file):
        if unit := _read(file):
            with suppress(OSError):
                file.touch()  # marks it as in use
            return unit
        _announce()
        log.info("  %s", name.replace("_", " "))
        _write(file, unit := build())
        return unit


def file_of(name: str, key: str) -> Path:
    digest = hashlib.sha256(repr((key, _tools())).encode()).hexdigest()[:24]
    return cache_folder() / f"{name}-{digest}.kernel"


@cache
def _tools() -> object:
    """A key for the tools, and for our compiler's source, which shapes the machine code too."""
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list the processor's features on every system
        features = binding.get_host_cpu_features().flatten()
    processor = binding.get_process_triple(), binding.get_host_cpu_name(), features
    names = sorted(n for n in os.environ if n.startswith("NUMBA_") and n not in IDLE_SETTINGS)
    sources = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    versions = sys.version_info[:2], *map(version, ("numba", "llvmlite", "numpy"))
    source = hashlib.sha256(b"".join(sources)).hexdigest()
    return processor, [(name, os.environ[name]) for name in names], versions, source


@cache
def _announce() -> None:
    # A Python program that has not set up logging shows only warnings.
    level = logging.INFO if log.isEnabledFor(logging.INFO) else logging.WARNING
    log.log(level, "Compiling the engine. This takes under a minute, and happens once.")


@contextmanager
def _taking_turns(file: Path) -> Iterator[None]:
    """Wait for another process that is compiling the same unit, and then load its work."""
    lock = file.with_suffix(".lock")
    with ExitStack() as stack:
        with suppress(OSError):  # a cache that cannot be written is reported on saving
            if not file.exists():
                lock.parent.mkdir(parents=True, exist_ok=True)
                lock.touch()  # on Windows, FileLock would wait for a permission that never comes
                stack.callback(_discard, lock)  # once it is released
                stack.enter_context(FileLock(lock, timeout=MAX_WAIT_SECONDS))
        yield


def _discard(lock: Path) -> None:
    with suppress(OSError):  # Windows refuses while another process has it open
        lock.unlink()


def _read(file: Path) -> Unit | None:
    """The cached unit, or None if it is missing or damaged."""
    try:
        content = file.read_bytes()
    except OSError:
        return None
    checksum, code = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
    return pickle.loads(code) if checksum == hashlib.sha256(code).digest() else None


def _write(file: Path, unit: Unit) -> None:
    code = pickle.dumps(unit)
    try:
        write_whole(file, hashlib.sha256(code).digest() + code)
    except OSError as error:
        log.warning("The compiled engine could not be kept for next time: %s", error)
    with suppress(OSError):  # another process may be tidying too
        files = [*file.parent.glob("*.kernel"), *file.parent.glob(DRAFTS)]
        for old in sorted(files, key=lambda each: each.stat().st_mtime)[:-FILES_KEPT]:
            old.unlink()
