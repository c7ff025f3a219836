"""Plays plans into run folders: afresh, from where they stopped, or by the clock."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from simulator.errors import InputError
from simulator.files.commands import with_options
from simulator.play.plan import MAX_GAMES, Plan
from simulator.runs import disk
from simulator.runs.chunks import FOLDER
from simulator.runs.estimate import CostEstimate, estimate
from simulator.runs.local import Threads
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run, check_by_replaying, check_same, is_run
from simulator.runs.schedule import Pool, Schedule, Task
from simulator.runs.settings import WHOLE
from simulator.runs.signals import Interruption
from simulator.runs.writer import RunWriter

OVERSHOOT = 1.1  # a plan that the clock ends is made this much longer than the time should allow


class Progress:
    """Receives updates on how far the games have got. This base class shows nothing."""

    unit = "games"  # what it counts

    def update(self, played: int, planned: int, seconds_left: float) -> None:
        """Note the progress. `seconds_left` is the most that a time limit allows."""

    def pause(self) -> None:
        """Clear the display while no game is being played, so that others may print."""


class DryRun(Exception):
    """Raised in place of playing."""

    def __init__(self, estimate: CostEstimate) -> None:
        self.estimate = estimate


class _ShardPlayed(Exception):
    """Ends the `with` block of a study: what follows needs all the shards' games."""


class Runner:
    """Plays a run, or a study's runs stage by stage. Its `with` block opens the folder.

    A signal ends `play` early, and takes its usual effect when the block is left.
    """

    def __init__(
        self, folder: OutputFolder, command: str = "", progress: Progress | None = None
    ) -> None:
        self.folder, self.command, self.settings = folder, command, folder.settings
        self.out_of_time, self.games_added, self.seconds_played = False, 0, 0.0
        self._progress, self._interruption = progress or Progress(), Interruption()
        self._cleanup = ExitStack()
        self._runs: dict[Path, Run] = {}
        self._recovered: set[Path] = set()  # runs whose manifest is to be written again

    def __enter__(self) -> Self:
        self._cleanup.callback(self._interruption.deliver)
        self._cleanup.enter_context(self.folder)
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> bool:
        with self._cleanup:
            if error in (None, _ShardPlayed) and not self.stopped:
                self.folder.finish()
        return error is _ShardPlayed

    @property
    def interrupted(self) -> bool:
        return bool(self._interruption)

    @property
    def stopped(self) -> bool:
        """Whether a signal or the time limit has left games unplayed."""
        return self.interrupted or self.out_of_time

    @property
    def runs(self) -> list[Run]:
        return list(self._runs.values())

    def check(self, plans: Iterable[Plan]) -> None:
        """Refuse any plan that the engine would, while the earlier output is still there."""
        if not self.folder.has_begun:
            for plan in plans:
                plan.game.pack(plan.edition.values, plan.players, plan.restrictions)

    def play_one(self, plan: Plan) -> Run:
        """Play into a folder that is a run, not a study."""
        if not self.settings.shard.part_of(plan.games, plan.block_size):
            raise InputError(f"With {plan.games:,} games, shard {self.settings.shard} is empty.")
        return self._play({self.folder.path: plan}, ())[0]

    def play(self, plans: Mapping[str, Plan], later: Sequence[Plan] = ()) -> dict[str, Run]:
        """Play or extend a study's runs of these names, all in step.

        A run that is longer than its plan is returned as it was at that length, so that a study
        in stages retraces its decisions when resumed. If `stopped`, the runs are partial.
        `later` is about what further stages will play: it shares a time limit and an estimate.
        """
        assert self.folder.study
        self.folder.check_room(plans)
        timed = self.folder.study.timed if self.settings.open_ended else {}
        folders = {}
        for name, plan in plans.items():
            games = max(timed.get(name, plan.games), self.folder.study.min_games.get(name, 0))
            folders[self.folder.run_path(name)] = replace(plan, games=games)
        runs = dict(zip(plans, self._play(folders, later), strict=True))
        if self.settings.open_ended:
            timed.update((name, run.plan.games) for name, run in runs.items())
            self.folder.save()
        if self.settings.shard != WHOLE:
            raise _ShardPlayed
        return runs

    def begin(self) -> None:
        """Take the folder over, for work that `play` does not do."""
        _ = self._pool  # an unreachable cluster is refused before anything is written
        self.folder.begin()

    def play_in_memory(self, plans: Sequence[Plan], take: Callable[[Plan, bytes], None]) -> None:
        """Play without storing: `take` gets the rows piece by piece, as Parquet.

        If `stopped`, some are missing.
        """
        self.begin()
        planned = self.games_added + sum(plan.games for plan in plans)
        tasks = [Task(plan, [range(plan.games)]) for plan in plans]
        schedule, began = Schedule(self._pool, tasks, self._seconds_left), time.monotonic()
        with self._interruption.deferred():
            try:
                for result in schedule.pieces(lambda: self.interrupted):
                    if result:
                        take(result[0].plan, result[1].content)
                        self.games_added += len(result[1].ids)
                    self._progress.update(self.games_added, planned, math.inf)
            finally:
                self.seconds_played += time.monotonic() - began
                self._progress.pause()
        self.out_of_time |= self.games_added < planned and not self.interrupted

    def has_time(self) -> bool:
        """Whether time is left.

        Ask only before more work, since a no marks the runner as `stopped`.
        """
        self.out_of_time |= self._seconds_left <= 0
        return not self.stopped

    def estimate(self, work: Sequence[tuple[Plan, int]]) -> CostEstimate:
        return estimate(self._pool, work)

    def _play(self, plans: Mapping[Path, Plan], later: Sequence[Plan]) -> list[Run]:
        folder = self.folder
        erases = folder.was_ours and self.settings.overwrite
        self.check([*plans.values(), *(later if erases else ())])
        runs = [self._run_for(path, plan) for path, plan in plans.items()]
        if self.settings.open_ended:
            plans = {run.path: run.plan for run in runs}
        is_work = any(run.unplayed or run.damaged for run in runs)
        by_clock = self.settings.open_ended and self.settings.seconds is not None
        for run in runs:
            if run.unplayed or run.damaged or by_clock:
                disk.check_inside(folder.path, run.path.relative_to(folder.path) / FOLDER)
                for bot in run.plan.bots:
                    bot.check_playable(run.plan.game)
                    bot.check_named()
            for network in run.plan.networks:
                folder.keep(network)
        if self.settings.scheduler and any(plan.has_scripts for plan in plans.values()):
            raise InputError("A player that is Python code cannot play on a cluster. Use --shard.")
        if is_work or by_clock:
            _ = self._pool  # an unreachable cluster is refused before anything is written
        if self.settings.dry_run:
            work = [(run.plan, len(run.span) - run.games_played) for run in runs]
            raise DryRun(self.estimate(work + [(plan, plan.games) for plan in later]))
        folder.begin()
        self._runs |= {run.path: run for run in runs}
        self._make_folders(runs)
        with self._interruption.deferred():
            try:
                if by_clock and self._seconds_left > 0:
                    self._fill_time(list(plans), later)
                    return [self._runs[path] for path in plans]
                goals = {path: plan.games for path, plan in plans.items()}
                self.out_of_time |= not self._advance(goals, later, self._seconds_left)
            finally:
                self._progress.pause()
        return [self._runs[path].up_to(plan.games) for path, plan in plans.items()]

    def _make_folders(self, runs: list[Run]) -> None:
        with self.folder.adding([run.path.name for run in runs]):
            for run in runs:
                if not is_run(run.path) or run.path in self._recovered:
                    RunWriter(run)
                    self._recovered.discard(run.path)

    @cached_property
    def _pool(self) -> Pool:
        pool: Pool
        if self.settings.scheduler:
            from simulator.runs.cluster import Cluster

            pool = self._cleanup.enter_context(Cluster(self.settings.scheduler))
        else:
            pool = Threads(self.settings.workers)
        self._cleanup.callback(pool.stop)
        return pool

    @property
    def _seconds_left(self) -> float:
        return (self.settings.seconds or math.inf) - self.seconds_played

    def _run_for(self, path: Path, plan: Plan) -> Run:
        """The run that a plan starts or goes on with."""
        wanted = Run.new(path, plan, self.command, self.settings.shard)
        if path not in self._runs and not self.folder.is_resumed:
            return wanted
        run = self._runs.get(path) or self._stored(wanted)
        grows = plan.games > run.plan.games and not self.settings.open_ended
        shrinks = plan.games < run.plan.games and not self.settings.open_ended
        plan = plan.named_like(run.plan)
        differences = run.differences(replace(wanted, plan=plan))
        if run.shard != wanted.shard:
            differences.append(f"shard: {run.shard}, not {wanted.shard}")
        elif grows and run.shard != WHOLE:
            differences.append(f"games: {run.plan.games:,}. Merge the shards, then extend them")
        if self.settings.extend_only and shrinks:
            differences.append(f"games: {run.plan.games:,}, not {plan.games:,}. It can only grow")
        check_same(f"The run {path}", differences)
        if path not in self._runs:
            check_by_replaying(run)
        if plan.has_scripts:  # only the new plan has their code
            run = replace(run, plan=replace(run.plan, bots=plan.bots))
        return self._resized(run, plan.games) if grows else run

    def _stored(self, wanted: Run) -> Run:
        """The stored run, if any.

        A study knows its runs' plans, so it can replace a manifest that is lost.
        """
        if is_run(wanted.path):
            with suppress(disk.Damaged):
                return Run.inspect(wanted.path)
        self._recovered.add(wanted.path)
        return wanted.recovered()

    def _resized(self, run: Run, games: int) -> Run:
        if self.folder.study:
            command = self.command or run.command
        else:
            command = with_options(run.command, {"--games": str(games)})
        return replace(run, plan=replace(run.plan, games=games), command=command)

    def _advance(self, goals: Mapping[Path, int], later: Sequence[Plan], seconds: float) -> bool:
        """Play each run up to a number of games. Return whether the time sufficed."""
        writers = {}
        for path, games in goals.items():
            run = self._runs[path]
            unplayed = run.up_to(games).unplayed
            if unplayed or run.damaged:
                writers[Task(run.up_to(games).plan, unplayed)] = RunWriter(run)
        if writers and seconds > 0 and not self.interrupted:
            with ExitStack() as whatever_happens:
                for writer in writers.values():
                    whatever_happens.callback(self._note_written, writer)
                    whatever_happens.callback(writer.flush)
                self._write_pieces(writers, sum(plan.games for plan in later), seconds)
        done = all(self._runs[path].up_to(games).is_complete for path, games in goals.items())
        return done or self.interrupted

    def _note_written(self, writer: RunWriter) -> None:
        self._runs[writer.run.path] = writer.run

    def _write_pieces(self, writers: dict[Task, RunWriter], later: int, seconds: float) -> None:
        played = sum(run.games_played for run in self.runs)
        planned = played + later + sum(len(ids) for task in writers for ids in task.waiting)
        schedule = Schedule(self._pool, list(writers), seconds)
        before, counted = self.seconds_played, 0.0
        for result in schedule.pieces(lambda: self.interrupted):
            if result:
                task, piece = result
                elapsed = schedule.elapsed
                writers[task].seconds += elapsed - counted
                counted, self.seconds_played = elapsed, before + elapsed
                writers[task].add(piece.ids, piece.content)
                played += len(piece.ids)
                self.games_added += len(piece.ids)
            for writer in writers.values():
                writer.flush_if_due()
            self._progress.update(played, planned, self._seconds_left)

    def _fill_time(self, paths: list[Path], later: Sequence[Plan]) -> None:
        """Extend the runs until their share of the time is up, then call them complete."""
        own = sum(self._runs[path].plan.games for path in paths)
        reserve = self._seconds_left * (1 - own / (own + sum(plan.games for plan in later)))
        while True:
            goals = {path: self._runs[path].plan.games for path in paths}
            self._advance(goals, (), self._seconds_left - reserve)
            if self.interrupted:
                return
            if self._seconds_left <= reserve or MAX_GAMES in goals.values():
                break
            rate = self.games_added / (self.seconds_played or 1)
            growth = 1 + OVERSHOOT * rate * (self._seconds_left - reserve) / sum(goals.values())
            for path, games in goals.items():
                block = self._runs[path].plan.block_size
                games = min(math.ceil(max(games * growth, games + 1) / block) * block, MAX_GAMES)
                self._runs[path] = self._resized(self._runs[path], games)
        self._end_together([self._runs[path] for path in paths])

    def _end_together(self, runs: list[Run]) -> None:
        """End runs of one planned size where the furthest has got, so that arms stay paired."""
        ends: dict[tuple[int, int], int] = {}
        for run in runs:
            size = run.plan.games, run.plan.block_size
            ends[size] = max(ends.get(size, run.plan.block_size), run.reached)
        goals = {run.path: ends[run.plan.games, run.plan.block_size] for run in runs}
        for run in runs:
            self._runs[run.path] = RunWriter(self._resized(run, goals[run.path])).run
        self._advance(goals, (), math.inf)
