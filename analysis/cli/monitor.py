"""What a long run tells its user: the estimate, how it ended, and how to go on."""

import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import NormalDist
from typing import Any

from rich.filesize import decimal as format_size

from analysis.cli.output import echo, note, warn
from analysis.cli.progress import format_rate
from analysis.jobs.job import Job
from analysis.words import counted
from simulator.errors import InputError
from simulator.files.commands import quoted
from simulator.runs.estimate import CostEstimate
from simulator.runs.run_folder import resume_command
from simulator.runs.runner import DryRun, Runner
from simulator.runs.settings import WHOLE
from simulator.text.durations import format_duration

Z_95 = NormalDist().inv_cdf(0.975)


@contextmanager
def monitored(job: Job[Any]) -> Iterator[None]:
    """Open a job's runner, and tell the user how it ended and how to go on."""
    runner, folder = job.runner, job.runner.folder
    try:
        with runner:
            if job.drawn_seed is not None and not runner.settings.dry_run:
                note(f"Seed: {job.drawn_seed}")
            yield
    except DryRun as dry_run:
        _print_estimate(dry_run.estimate, runner)
    except (KeyboardInterrupt, OSError):
        if folder.can_be_resumed:
            _print_how_to_resume(job, "Stopped")
        elif folder.has_begun:
            note("Stopped before anything was kept. Give the same command again.")
        raise
    except InputError as error:
        if not runner.out_of_time:
            raise
        note(str(error))  # too few games were played to make a table of
    else:
        if folder.study and runner.settings.shard != WHOLE and not runner.stopped:
            note(f"Shard {runner.settings.shard} is ready for `villagesim merge`.")
        _note_what_was_played(runner)
    if runner.out_of_time:
        _print_how_to_resume(job, "The time ran out")


def _note_what_was_played(runner: Runner) -> None:
    if games := runner.games_added:
        seconds = runner.seconds_played
        time, rate = format_duration(seconds), format_rate(games, seconds)
        note(f"Played {counted(games, 'game')} in {time}: {rate}.")
    elif runner.folder.is_resumed and not runner.stopped:
        note(f"{runner.folder.path} is complete: there was nothing left to play.")


def _print_how_to_resume(job: Job[Any], what_happened: str) -> None:
    runner = job.runner
    played = sum(run.games_played for run in runner.runs)
    planned = sum(len(run.span) for run in runner.runs)
    after = f" after {played:,} of {planned:,} games" if played < planned else ""
    note(f"{what_happened}{after}.")
    if runner.folder.is_temporary:
        note("They were not kept. With --out DIR, they can be resumed.")
        return
    command = resume_command(runner.folder.path, job.request.kind)
    if scheduler := runner.settings.scheduler:
        command += f" --scheduler {quoted(scheduler)}"
    note(f"Go on with: {command}")


def _print_estimate(estimate: CostEstimate, runner: Runner) -> None:
    limit, scale = runner.settings.seconds, 1.0
    if limit and estimate.seconds and (runner.settings.open_ended or limit < estimate.seconds):
        scale = limit / estimate.seconds
    runs, size = len(estimate.plans), estimate.size * scale
    in_runs = f", in {runs:,} runs" if runs > 1 else ""
    echo(f"Games:    {estimate.games * scale:,.0f} to play{in_runs}")
    threads = counted(estimate.threads, "thread")
    echo(f"Time:     about {format_duration(estimate.seconds * scale)} on {threads}")
    echo(f"Disk:     about {format_size(round(size))}")
    widest = max(
        Z_95 * math.sqrt((plan.players - 1) / max(1, plan.games * scale)) / plan.players
        for plan in estimate.plans
    )
    where = " in the least precise run" if runs > 1 else ""
    echo(f"Interval: about ±{100 * widest:.2g} points (95%) on a seat's win rate{where}")
    existing = next(filter(Path.exists, (runner.folder.path, *runner.folder.path.parents)))
    if size > (free := shutil.disk_usage(existing).free):
        warn(f"The disk has only {format_size(free)} free.")
    note("This was a dry run: nothing was written.")
