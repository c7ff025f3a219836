"""What a long run tells its user: the estimate, how it ended, and how to go on."""

import math
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import NormalDist

import click
from rich.filesize import decimal as say_size

from analysis.cli.output import note, say, warn
from analysis.cli.progress import say_duration, say_rate
from simulator.errors import InputError
from simulator.runs.estimate import Estimate
from simulator.runs.run_folder import resume_command
from simulator.runs.runner import DryRun, Runner

Z_95 = NormalDist().inv_cdf(0.975)


@contextmanager
def attended(runner: Runner) -> Iterator[None]:
    """Open a runner, and tell the user how it ended and how to go on."""
    try:
        with runner:
            yield
    except DryRun as dry_run:
        _print_estimate(dry_run.estimate, runner)
    except (KeyboardInterrupt, OSError):
        if runner.can_be_resumed:
            _say_how_to_go_on(runner, "Stopped")
        elif runner.has_begun:
            note("Stopped before anything was kept. Give the same command again.")
        raise
    except InputError as error:
        if not runner.out_of_time:
            raise
        note(str(error))  # too few games were played to make a table of
    if runner.out_of_time:
        _say_how_to_go_on(runner, "The time ran out")


def note_what_was_played(runner: Runner) -> None:
    if games := runner.games_added:
        seconds = runner.seconds_played
        note(f"Played {games:,} games in {say_duration(seconds)}: {say_rate(games, seconds)}.")
    elif runner.is_resumed and not runner.stopped:
        note(f"{runner.path} is complete: there was nothing left to play.")


def _say_how_to_go_on(runner: Runner, what_happened: str) -> None:
    played = sum(run.games_played for run in runner.runs)
    planned = sum(len(run.span) for run in runner.runs)
    note(f"{what_happened} after {played:,} of {planned:,} games.")
    if runner.is_temporary:
        note("They were not kept. With --out DIR, they can be resumed.")
        return
    command = resume_command(runner.path, str(click.get_current_context().command.name))
    if scheduler := runner.settings.scheduler:
        command += f" --scheduler {shlex.quote(scheduler)}"
    note(f"Go on with: {command}")


def _print_estimate(estimate: Estimate, runner: Runner) -> None:
    limit, scale = runner.settings.seconds, 1.0
    if limit and estimate.seconds and (runner.settings.open_ended or limit < estimate.seconds):
        scale = limit / estimate.seconds
    runs, size = len(estimate.plans), estimate.size * scale
    say(f"Games:    {estimate.games * scale:,.0f} to play" + f", in {runs:,} runs" * (runs > 1))
    threads = f"{estimate.threads} thread" + "s" * (estimate.threads > 1)
    say(f"Time:     about {say_duration(estimate.seconds * scale)} on {threads}")
    say(f"Disk:     about {say_size(round(size))}")
    widest = max(
        Z_95 * math.sqrt((plan.players - 1) / max(1, plan.games * scale)) / plan.players
        for plan in estimate.plans
    )
    where = " in the least precise run" * (runs > 1)
    say(f"Interval: about ±{100 * widest:.2g} points (95%) on a seat's win rate{where}")
    existing = next(path for path in (runner.path, *runner.path.parents) if path.exists())
    if size > (free := shutil.disk_usage(existing).free):
        warn(f"The disk has only {say_size(free)} free.")
    note("This was a dry run: nothing was written.")
