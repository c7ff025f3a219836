"""Runs a player file in a process of its own, so that its imports and its output are its own too.

`multiprocessing` will not do: on Windows and macOS it runs the calling program's main file again.
"""

import codecs
import os
import pickle
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from simulator.errors import InputError
from simulator.files.reading import read_bytes
from simulator.players.script_calls import MoveRequest, PlayerFailure
from simulator.players.script_files import digest_of
from simulator.players.script_host import HEARTBEAT

MAX_EXIT_SECONDS = 10.0  # for a player to save what it wants to, before it is killed
MAX_BUSY_EXIT_SECONDS = 0.5  # the same, if it is cut short while it thinks
POLL_SECONDS = 0.1
# Ctrl-C reaches every process of a terminal. The parent acts on it, once its games are safe.
START = (
    "import signal, sys; signal.signal(signal.SIGINT, lambda *_: None); "
    "sys.path[:] = sys.argv[1:]; from simulator.players.script_host import serve; serve()"
)
# A fixed hash seed makes the order of a set of moves the same in every run.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
_processes = weakref.WeakValueDictionary[tuple[Path, int], "ScriptProcess"]()


class ScriptProcess:
    """A player file's process.

    It ends when it is closed or dropped, or with this program. `open` starts it afresh.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._file, self._folder = path, path.resolve(), Path.cwd()
        self._start()
        self.digest, self._others = self._load()

    @property
    def is_current(self) -> bool:
        """Whether it is running, with the files as they are now."""
        with suppress(OSError):
            return self._end.alive and digest_of(self._file, self._others) == self.digest
        return False

    def open(self) -> None:
        """Start the process without waiting. The file is loaded when a game begins."""
        if not self._end.alive:
            self._start()

    def close(self) -> None:
        """End the process. Any thread that waits for a move gets a `PlayerFailure`."""
        self._end()

    def has_function(self, name: str) -> bool:
        return bool(self._child.call("has_function", name))

    def begin(self, maker: bytes, seed: int) -> None:
        if not self._is_loaded and self._load()[0] != self.digest:
            self.close()
            raise PlayerFailure("Its files have changed since it was named. Name it again.")
        self._child.call("begin", maker, seed)

    def choose(self, name: str, question: MoveRequest) -> int:
        return int(self._child.call("choose", name, question))

    def _start(self) -> None:
        self._child, self._is_loaded = _Child(self._folder), False
        self._end = weakref.finalize(self, self._child.end)

    def _load(self) -> tuple[str, set[Path]]:
        try:
            digest, others = self._child.call("load", self._file)
        except BaseException as error:
            self.close()
            if isinstance(error, PlayerFailure):
                raise PlayerFailure(
                    f"The player {self._path} could not be loaded.\n\n{error}"
                ) from None
            raise
        self._is_loaded = True
        return digest, others


def process_for(path: Path) -> ScriptProcess:
    """A file's process, which all its functions share unless different threads name them."""
    read_bytes(path, "player")  # raises a clear error if the file cannot be read
    key = path.resolve(), threading.get_ident()
    if not ((process := _processes.get(key)) and process.is_current):
        try:
            process = _processes[key] = ScriptProcess(path)
        except PlayerFailure as failure:
            raise InputError(str(failure)) from None
    return process


class _Child:
    """One process and its pipes. Only one thread at a time may `call`."""

    def __init__(self, folder: Path) -> None:
        search_path = [str(Path(each).absolute()) for each in sys.path]
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", START, *search_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | ENVIRONMENT,
        )
        self._is_busy, self._waiter = False, ThreadPoolExecutor(1)
        self._printer = threading.Thread(target=self._pass_on_output, daemon=True)
        self._printer.start()

    def call(self, method: str, *details: object) -> Any:
        if threading.current_thread() is not threading.main_thread():
            return self._exchange(method, details)
        # On Windows, a thread that reads a pipe is not interrupted by Ctrl-C.
        reply = self._waiter.submit(self._exchange, method, details)
        try:
            while not reply.done():
                wait([reply], POLL_SECONDS)
        except BaseException:
            self.end()
            raise
        return reply.result()

    def end(self) -> None:
        """Let it exit as a script does. Then kill what is left, with all that it started."""
        process, family = self._process, []
        if process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
        try:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(MAX_BUSY_EXIT_SECONDS if self._is_busy else MAX_EXIT_SECONDS)
        finally:
            for each in [process, *family]:
                with suppress(psutil.Error):
                    each.kill()
            process.wait()
        if self._printer is not threading.current_thread():  # any thread may collect garbage
            self._printer.join(MAX_BUSY_EXIT_SECONDS)
        if not self._is_busy:  # closing would wait for the thread that reads
            process.stdout.close()
        self._waiter.shutdown(wait=False)

    def _exchange(self, method: str, details: tuple[object, ...]) -> Any:
        process, self._is_busy = self._process, True
        try:
            process.stdin.write(pickle.dumps((method, details)))
            process.stdin.flush()
            result, cause = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(MAX_EXIT_SECONDS)
            process.stdout.close()
            result, cause = None, f"Its process ended, with exit code {process.returncode}."
        finally:
            self._is_busy = False
        if cause:
            raise PlayerFailure(cause)
        return result

    def _pass_on_output(self) -> None:
        """Copy its output to `sys.stderr`, which a notebook or progress bar may have replaced."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with self._process.stderr as pipe:
            while content := pipe.read1():
                if text := decoder.decode(content.replace(HEARTBEAT, b"")):
                    # Stderr may be missing or closed.
                    with suppress(AttributeError, OSError, ValueError):
                        sys.stderr.write(text.replace("\r\n", "\n"))
                        sys.stderr.flush()
