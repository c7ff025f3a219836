"""Writes and erases run folders. The caller holds the lock."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from simulator.files.saving import DRAFTS, delete, write_whole
from simulator.players.stored_network import NETWORK_FILES, NETWORKS
from simulator.runs import chunks
from simulator.runs.disk import check_inside, remove_if_empty, write_json
from simulator.runs.run_folder import MANIFEST, PROGRESS, Run

GATHER_SECONDS = 2.0


class RunWriter:
    """Gathers a few seconds of small pieces into one chunk, since a file costs some kilobytes."""

    def __init__(self, run: Run) -> None:
        self._run, self._chunks = run, list(run.sound)
        self._reached, self.seconds = max(run.reached, run.first_game), run.seconds
        self._ids, self._parts, self._due = range(0), list[bytes](), 0.0
        write_json(run.path / MANIFEST, run.manifest())
        (run.path / chunks.FOLDER).mkdir(exist_ok=True)
        if run.reached:
            self._note_progress()  # before a damaged last chunk is deleted
        for path in [*_drafts(run.path), *(chunk.path for chunk in run.damaged)]:
            delete(path)

    @property
    def run(self) -> Run:
        sound = tuple(sorted(self._chunks, key=lambda chunk: chunk.ids.start))
        return replace(
            self._run, sound=sound, damaged=(), reached=self._reached, seconds=self.seconds
        )

    def add(self, ids: range, content: bytes) -> None:
        if ids.start != self._ids.stop or len(ids) >= chunks.ENOUGH_GAMES:
            self.flush()
        if not self._parts:
            self._ids, self._due = ids, time.monotonic() + GATHER_SECONDS
        self._ids = range(self._ids.start, ids.stop)
        self._parts.append(content)
        if len(self._ids) >= chunks.ENOUGH_GAMES:
            self.flush()

    def flush_if_due(self) -> None:
        if self._parts and time.monotonic() >= self._due:
            self.flush()

    def flush(self) -> None:
        if parts := self._parts:
            self._parts = []
            content = chunks.join(parts, self._run.stamp)
            self._chunks.append(chunks.write_chunk(self._run.path, self._ids, content))
            self._reached = max(self._reached, self._ids.stop)
            self._note_progress()

    def _note_progress(self) -> None:
        _write_progress(self._run.path, self._reached, self.seconds)


def _write_progress(run: Path, reached: int, seconds: float) -> None:
    """Write the progress file.

    A run can do without it, so no failure here may end or slow the run.
    """
    path, progress = run / PROGRESS, {"reached": reached, "seconds": round(seconds, 3)}
    content = json.dumps(progress).encode() + b"\n"
    try:
        write_whole(path, content, pauses=())
    except OSError as error:
        with suppress(OSError):  # Windows lets us write to most open files that we may not replace
            if isinstance(error.__cause__, PermissionError) and not path.is_symlink():
                path.write_bytes(content)


def check_erasable(path: Path) -> None:
    for folder in (chunks.FOLDER, NETWORKS):
        check_inside(path, Path(folder))
    chunks.list_chunks(path)  # refuses files that are not ours


def erase_run(path: Path) -> None:
    """Delete what we wrote, in an order that leaves a sound run if it is cut short."""
    try:
        delete(path / PROGRESS)
    except OSError:
        _write_progress(path, 0, 0.0)
    for file in [*_drafts(path), *(chunk.path for chunk in chunks.list_chunks(path)[::-1])]:
        delete(file)
    remove_if_empty(path / chunks.FOLDER)
    erase_networks(path)
    delete(path / MANIFEST)


def erase_networks(path: Path) -> None:
    for pattern in (NETWORK_FILES, DRAFTS):
        for file in (path / NETWORKS).glob(pattern):
            delete(file)
    remove_if_empty(path / NETWORKS)


def _drafts(path: Path) -> list[Path]:
    return [*path.glob(DRAFTS), *(path / chunks.FOLDER).glob(DRAFTS)]
