"""Plays one plan into one run folder."""

import re
from dataclasses import replace
from pathlib import Path

from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.runs import disk
from simulator.runs.run_folder import Run, is_run, read_manifest
from simulator.runs.runner import Runner
from simulator.runs.settings import Settings
from simulator.runs.study_folder import enclosing_study, is_study, read_study
from simulator.runs.writer import check_erasable, erase_run


class SingleRun(Runner):
    _extend_only = True

    def play(self, plan: Plan) -> Run:
        if not self.settings.shard.part_of(plan.games, plan.block_size):
            raise InputError(f"With {plan.games:,} games, shard {self.settings.shard} is empty.")
        return self.play_runs({self.path: plan})[0]

    def _recognise(self) -> bool:
        if is_study(self.path):
            kind = read_study(self.path).kind
            raise InputError(f"{self.path} holds the output of {kind}. Choose another folder.")
        if not is_run(self.path):
            return False
        read_manifest(self.path)
        if self.settings.resume:
            Run.described(self.path)  # without a study, nothing can stand in for the manifest
        if self.settings.overwrite:
            if study := enclosing_study(self.path):
                raise InputError(f"{self.path} is part of {study}. Choose another folder.")
            check_erasable(self.path)
        return True

    def _lock(self) -> None:
        self._cleanup.callback(disk.lock(enclosing_study(self.path) or self.path).release)

    def _resized(self, run: Run, games: int) -> Run:
        command = re.sub(r"(?<= --games )\d+", str(games), run.command, count=1)
        return replace(run, plan=replace(run.plan, games=games), command=command)

    def _erase(self) -> None:
        erase_run(self.path)


def play_run(
    plan: Plan,
    out: Path | str,
    *,
    command: str = "",
    workers: int | None = None,
    overwrite: bool = False,
    resume: bool = False,
    scheduler: str | None = None,
) -> Run:
    """Play a plan into a run folder, as `villagesim simulate` does with the same options."""
    with SingleRun(out, command, Settings(workers, overwrite, resume, scheduler)) as runner:
        return runner.play(plan)
