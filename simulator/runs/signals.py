"""Puts Ctrl-C and SIGTERM off until what was played is safe on disk."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Interruption:
    def __init__(self) -> None:
        self._signal: int | None = None

    def __bool__(self) -> bool:
        return self._signal is not None

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Only take note of the signals meanwhile."""
        may_handle = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if may_handle else ()
        before = {number: signal.signal(number, self._note) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def deliver(self) -> None:
        """Let a signal have its usual effect, such as raising KeyboardInterrupt."""
        if self._signal is not None:
            signal.raise_signal(self._signal)
            raise KeyboardInterrupt  # a shell's background job ignores SIGINT

    def _note(self, number: int, _: object) -> None:
        self._signal = number
