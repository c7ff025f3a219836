"""The program of a player file's own process: it loads the file, and answers for its functions.

Requests come as pickles on stdin, and each gets one reply on stdout. The first is to load a file.
"""

import os
import pickle
import pkgutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import psutil

from simulator.players.script_calls import (
    MoveRequest,
    PlayerFailure,
    answer,
    seed_generators,
    traceback_text,
)
from simulator.players.script_files import digest_of, files_used

HEARTBEAT, HEARTBEAT_SECONDS = b"\0", 0.25
MAX_TABLES = 64  # the arms of a study take turns, each with its own edition
STDIN, STDOUT, STDERR = range(3)


class Host:
    """Serves a player file. Each public method is a request."""

    def __init__(self) -> None:
        self._module = ModuleType("villagesim_player")
        self._our_path, self._hidden = list(sys.path), dict[str, ModuleType]()
        self._namesakes: set[str] = set()  # the modules beside the file
        self._table_from = lru_cache(MAX_TABLES)(self._make_table)
        self._table: Any = None

    def load(self, file: Path) -> tuple[str, set[Path]]:
        """Run the file as Python runs a script. Return the player's digest, and its other files."""
        seed_generators(0)
        sys.dont_write_bytecode = True  # bytecode can hide an edit made within the same second
        self._make_way_for(file)
        sys.path.insert(0, str(file.parent))
        sys.argv = [str(file)]
        module = self._module
        if file.stem not in sys.modules:  # so that its helpers, and pickle, can import it
            module.__name__ = file.stem
        module.__file__, sys.modules[module.__name__] = str(file), module

        def run() -> None:
            try:
                exec(compile(file.read_bytes(), file, "exec"), vars(module))
            except BaseException as error:
                raise PlayerFailure(traceback_text(error)) from None

        others = files_used(file, run)
        return digest_of(file, others), others

    def has_function(self, name: str) -> bool:
        return callable(getattr(self._module, name, None))

    def begin(self, maker: bytes, seed: int) -> None:
        """Start a game. `maker` is the pickle of a function that makes a `State` of its table."""
        self._table = self._table_from(maker)
        seed_generators(seed)

    def choose(self, name: str, question: MoveRequest) -> int:
        return answer(getattr(self._module, name), self._table, question)

    def _make_way_for(self, file: Path) -> None:
        """Forget each module of ours, or of a library, that has a namesake beside the file."""
        folder = [str(file.parent)]
        for top in {each.name for each in pkgutil.iter_modules(folder)} - {"__main__", "encodings"}:
            if BuiltinImporter.find_spec(top) or FrozenImporter.find_spec(top):
                continue  # Python looks for these first
            spec = PathFinder.find_spec(top, folder)
            loaded = Path(getattr(sys.modules.get(top), "__file__", None) or file).resolve()
            kept = (file, loaded) if top in sys.modules else ()
            if spec and spec.origin and Path(spec.origin) not in kept:
                self._namesakes.add(top)
        self._hidden = _take_modules(self._namesakes)

    def _make_table(self, maker: bytes) -> Any:
        with self._our_imports():  # of the game, and of what loads the compiled rules
            return pickle.loads(maker)()

    @contextmanager
    def _our_imports(self) -> Iterator[None]:
        """Import as before the file was loaded: its folder may hold a `simulator` of its own."""
        their_path, theirs = sys.path, _take_modules(self._namesakes)
        sys.path = self._our_path
        sys.modules.update(self._hidden)
        try:
            yield
        finally:
            sys.path, self._hidden = their_path, _take_modules(self._namesakes)
            sys.modules.update(theirs)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(STDIN), "rb"), os.fdopen(os.dup(STDOUT), "wb")
    # The user's code, and any program that it starts, must not touch those two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), STDIN)
    os.dup2(STDERR, STDOUT)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, args=[os.dup(STDERR)], daemon=True).start()
    host = Host()
    with suppress(EOFError, OSError), requests, replies:
        while True:
            method, details = pickle.load(requests)
            try:
                reply = getattr(host, method)(*details), ""
            except PlayerFailure as failure:
                reply = None, str(failure)
            except BaseException as error:
                reply = None, traceback_text(error)
            replies.write(pickle.dumps(reply))
            replies.flush()


def _end_with_parent(pipe: int) -> None:
    """A killed parent cannot end a function that never returns, but its pipes break."""
    with suppress(OSError):
        while os.write(pipe, HEARTBEAT):
            time.sleep(HEARTBEAT_SECONDS)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    os._exit(1)


def _take_modules(tops: set[str]) -> dict[str, ModuleType]:
    """Remove these packages from `sys.modules`, and return them."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] in tops]
    return {name: sys.modules.pop(name) for name in names}
