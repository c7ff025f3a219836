"""Plays a study: named plans in stages, into one folder that knows what it holds."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.files.saving import write_together
from simulator.play.plan import Plan
from simulator.runs import disk
from simulator.runs.run_folder import Run, is_run
from simulator.runs.runner import Progress, Runner
from simulator.runs.settings import WHOLE, Settings
from simulator.runs.study_folder import (
    RUNS,
    SavedStudy,
    StudyFile,
    folder_name,
    is_study,
    read_study,
)
from simulator.runs.writer import check_erasable, erase_run

__all__ = ["SavedStudy", "ShardPlayed", "Study", "folder_name", "is_study"]

TIMED = "games by the clock"  # a note: each run's length, so that the study can be repeated


class ShardPlayed(Exception):
    """Raised once a shard has played its part: what follows needs all the shards' games."""


class Study(Runner):
    """Use it in a `with` block. Without `out`, the folder is temporary.

    A study that is resumed is simply carried out again: its runs are found already played.
    """

    def __init__(
        self,
        out: Path | str | None,
        kind: str,
        *,
        command: str = "",
        options: Mapping[str, Any] | None = None,
        notes: Mapping[str, Any] | None = None,
        settings: Settings | None = None,
        progress: Progress | None = None,
    ) -> None:
        super().__init__(out, command, settings, progress)
        self._earlier, self._is_saved = StudyFile(kind=kind), False
        self.file = StudyFile(
            kind=kind,
            command=command,
            shard=self.settings.shard,
            open_ended=self.settings.open_ended,
            options=dict(options or {}),
            notes=dict(notes or {}),
        )

    def __exit__(self, *error: object) -> None:
        try:
            if error[0] is None and not self.stopped:
                self.file.finished = True
                self._save()
        finally:
            super().__exit__(*error)

    def play(self, plans: Mapping[str, Plan], later: Sequence[Plan] = ()) -> dict[str, Run]:
        """Play or extend the runs of these names, all in step.

        A run that is longer than its plan is returned as it was at that length, so that a study
        in stages retraces its decisions when resumed. If `stopped`, the runs are partial.
        `later` is about what further stages will play: it shares a time limit and an estimate.
        """
        StudyFile(kind=self.file.kind, runs=list(plans))  # checks the names
        self.check_room(plans)
        timed = self.file.notes.get(TIMED, {}) if self.settings.open_ended else {}
        folders = {
            self.path / RUNS / name: replace(plan, games=timed.get(name, plan.games))
            for name, plan in plans.items()
        }
        runs = dict(zip(plans, self.play_runs(folders, later), strict=True))
        if self.settings.open_ended:
            self.record(TIMED, timed | {name: run.plan.games for name, run in runs.items()})
        if self.settings.shard != WHOLE:
            raise ShardPlayed
        return runs

    def check_room(self, runs: Iterable[str]) -> None:
        """Refuse new runs whose folders hold something else, or lie behind a link."""
        for name in set(runs) - {*self.file.own_runs, *self._earlier.own_runs}:
            disk.check_inside(self.path, Path(RUNS, name))
            disk.check_vacant(self.path / RUNS / name)

    def remember(self, key: str, make: Callable[[], Any]) -> Any:
        """A JSON value that is made only once, however often the study is resumed."""
        if key not in self.file.notes:
            self.record(key, make())
        return self.file.notes[key]

    def record(self, key: str, value: Any) -> None:
        self.file.notes[key] = json.loads(json.dumps(value))
        self._save()

    @property
    def can_be_resumed(self) -> bool:
        return self._is_saved

    def begin(self) -> None:
        if not self.has_begun:
            super().begin()
            self._save()

    def publish(self, files: Mapping[str, bytes]) -> None:
        """Put these files in the place of the study's earlier outputs."""
        for name in files:
            disk.check_inside(self.path, Path(name).parent)
        for name in files.keys() - {*self._earlier.outputs, *self.file.outputs}:
            if os.path.lexists(self.path / name):
                raise InputError(f"{self.path / name} is in the way, and is not ours. Move it.")
        if not self.has_begun:  # they are kept until the new ones are safe
            self.file.outputs, self._earlier.outputs = self._earlier.outputs, []
        self.begin()
        stale = [name for name in self.file.outputs if name not in files]
        self.file.outputs = [*files, *stale]
        self._save()  # first, so that no file of ours is ever unlisted
        write_together({self.path / name: content for name, content in files.items()})
        self._delete(stale)
        self.file.outputs = list(files)
        self._save()

    def _save(self) -> None:
        if self.has_begun:
            self.file.write(self.path)
            self._is_saved = True

    def _recognise(self) -> bool:
        if is_run(self.path):
            raise InputError(f"{self.path} holds a run or a manifest.json. Choose another folder.")
        if not is_study(self.path):
            return False
        if (kind := read_study(self.path).kind) != self.file.kind:
            raise InputError(f"{self.path} holds the output of {kind}. Choose another folder.")
        return True

    def _admit(self) -> None:
        super()._admit()
        self._earlier = earlier = read_study(self.path)
        for name in earlier.outputs:
            disk.check_inside(self.path, Path(name).parent)
        if self.settings.resume:
            self.file.runs, self.file.outputs = list(earlier.runs), list(earlier.outputs)
            self.file.starting = list(earlier.starting)
            self.file.notes = earlier.notes | self.file.notes
        else:
            for name in earlier.own_runs:
                disk.check_inside(self.path, Path(RUNS, name))
                check_erasable(self.path / RUNS / name)

    @property
    def _remedy(self) -> str:
        has_runs = read_study(self.path).own_runs
        return super()._remedy if has_runs else "Replace it with --overwrite."

    def _make_folders(self, runs: list[Run]) -> None:
        file, names = self.file, [run.path.name for run in runs]
        file.starting = [
            name for name in dict.fromkeys(file.starting + names) if name not in file.runs
        ]
        self._save()
        super()._make_folders(runs)
        file.runs = list(dict.fromkeys(file.runs + names))
        file.starting = [name for name in file.starting if name not in file.runs]
        self._save()

    def _erase(self) -> None:
        self._delete(self._earlier.outputs)
        for name in self._earlier.own_runs:
            erase_run(self.path / RUNS / name)
            disk.remove_if_empty(self.path / RUNS / name)
        disk.remove_if_empty(self.path / RUNS)

    def _delete(self, outputs: list[str]) -> None:
        for name in outputs:
            (self.path / name).unlink(missing_ok=True)
            for folder in Path(name).parents[:-1]:
                disk.remove_if_empty(self.path / folder)
