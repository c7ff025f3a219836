"""What a training has done so far, from which it goes on to the very same result."""

import io
import json
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from simulator.errors import InputError
from simulator.files.saving import write_whole
from simulator.players.stored_network import StoredNetwork
from simulator.training.self_play import Course, SelfPlay

T = TypeVar("T")
CHECKPOINT_SECONDS = 10.0


class Checkpoint:
    """Without a path, it keeps nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self._saved, self._recalled = path, time.monotonic(), 0
        self.forget()

    def forget(self) -> None:
        self.about: dict[str, Any] = {}  # what the training is for
        self._results: list[Any] = []
        self._state: dict[str, np.ndarray] = {}

    def read(self) -> None:
        assert self.path
        try:
            with np.load(io.BytesIO(self.path.read_bytes())) as file:
                self._state = dict(file)
            self.about, self._results = json.loads(self._state.pop("notes").tobytes())
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise InputError(f"{self.path} is not the checkpoint of a training.") from None

    def recall(self, work: Callable[[], T]) -> T:
        """The result of the next piece of work, which is only done once. JSON must hold it."""
        if self._recalled == len(self._results):
            self._results.append(work())
            self._save_if_due()
        self._recalled += 1
        result: T = self._results[self._recalled - 1]
        return result

    def trained(
        self, course: Course, workers: int | None, on_round: Callable[[SelfPlay], None]
    ) -> StoredNetwork:
        """Like `recall`, but the training is also saved on its way."""

        def work() -> dict[str, Any]:
            training = SelfPlay(course, workers)
            if self._state:
                training.restore(self._state)
            for _ in training.rounds():
                self._save_if_due(training)
                on_round(training)
            self._state = {}
            return training.network().to_json(with_weights=True)

        return StoredNetwork.from_json(course.game, self.recall(work))

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def _save_if_due(self, training: SelfPlay | None = None) -> None:
        if not self.path or time.monotonic() - self._saved < CHECKPOINT_SECONDS:
            return
        if training:
            self._state = {name: each.copy() for name, each in training.state().items()}
        notes = np.frombuffer(json.dumps([self.about, self._results]).encode(), np.uint8)
        arrays: dict[str, Any] = {"notes": notes, **self._state}
        np.savez(content := io.BytesIO(), **arrays)
        write_whole(self.path, content.getvalue())
        self._saved = time.monotonic()
