"""What a training has done so far, from which it goes on to the very same result."""

import io
import json
import logging
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from simulator.errors import InputError
from simulator.files.saving import write_whole
from simulator.players.stored_network import StoredNetwork
from simulator.training.config import TrainConfig
from simulator.training.trainer import Trainer

T = TypeVar("T")
CHECKPOINT_SECONDS = 10.0
log = logging.getLogger("simulator")


class Checkpoint:
    """A training's saved progress. Without a path, it keeps nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self._saved, self._recalled = path, time.monotonic(), 0
        self._has_failed = False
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

    @property
    def played(self) -> int:
        """The games played so far by the network in training."""
        return int(self._state.get("played", 0))

    @property
    def is_recalling(self) -> bool:
        """Whether the next piece of work has been done before."""
        return self._recalled < len(self._results)

    def recall(self, work: Callable[[], T]) -> T:
        """The result of the next piece of work, which is only done once. JSON must hold it."""
        if not self.is_recalling:
            self._results.append(work())
            self._save_if_due()
        self._recalled += 1
        result: T = self._results[self._recalled - 1]
        return result

    def trained(
        self,
        config: TrainConfig,
        threads: Callable[[], int] = lambda: 1,
        on_round: Callable[[Trainer], None] = lambda trainer: None,
    ) -> StoredNetwork:
        """Train a network, and save it on the way. `threads` is asked before every round."""
        trainer = Trainer(config)
        if self._state:
            trainer.restore(self._state)
        while not trainer.is_finished:
            trainer.play_round(threads())
            self._save_if_due(trainer)
            on_round(trainer)
        return trainer.network()

    def discard(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()

    def _save_if_due(self, trainer: Trainer | None = None) -> None:
        if not self.path or time.monotonic() - self._saved < CHECKPOINT_SECONDS:
            return
        if trainer:
            self._state = trainer.state()
        notes = np.frombuffer(json.dumps([self.about, self._results]).encode(), np.uint8)
        arrays: dict[str, Any] = {"notes": notes, **self._state}
        np.savez(content := io.BytesIO(), **arrays)
        try:
            write_whole(self.path, content.getvalue())
        except OSError as error:
            if not self._has_failed:
                log.warning("The training goes on, but could not be saved on its way: %s", error)
            self._has_failed = True
        self._saved = time.monotonic()
