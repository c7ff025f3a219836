"""The options and messages of every command that can run for a night."""

import math
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import NormalDist
from typing import Any, Self

import click
import pytimeparse2
from click.core import ParameterSource
from rich.filesize import decimal as say_size

from analysis.cli import options
from analysis.cli.output import note, say, warn
from analysis.cli.progress import say_duration, say_rate
from simulator.batch.estimate import Estimate
from simulator.batch.run_folder import resume_command
from simulator.batch.runner import DryRun, Runner
from simulator.batch.settings import WHOLE, Settings, Shard
from simulator.core.errors import InputError

LONGEST_SECONDS = 365 * 86_400
Z_95 = NormalDist().inv_cdf(0.975)


def _duration(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    seconds = pytimeparse2.parse(text)
    has_unit = re.search("[a-z]", text.lower())  # 8 or 1:30 could be read in several ways
    if not (has_unit and isinstance(seconds, int | float) and 0 < seconds <= LONGEST_SECONDS):
        raise click.BadParameter(f"'{text}' is not a time such as 90s, 1h30m or 2d, up to 365d.")
    return seconds


def _shard(ctx: click.Context, param: click.Parameter, text: str | None) -> Shard | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)):
        raise click.BadParameter(f"'{text}' is not a part and a total, such as 3/16.")
    return Shard(int(found[1]), int(found[2])).checked()


OPTIONS = (
    options.game_option,
    options.edition_option,
    options.set_option,
    options.seed_option,
    click.option("--out", type=options.PATH, metavar="DIR", help="The folder to write."),
    options.overwrite_option,
    click.option("--resume", is_flag=True, help="Finish or extend what --out holds."),
    click.option(
        "--repeat",
        type=options.PATH,
        metavar="DIR",
        help="Play again what this folder holds, with its stored players and card values.",
    ),
    click.option("--dry-run", is_flag=True, help="Only estimate time, disk and precision."),
    click.option(
        "--for",
        "seconds",
        callback=_duration,
        metavar="TIME",
        help="Play for this long, such as 8h. With --games, stop at whichever comes first.",
    ),
    options.workers_option,
    click.option("--scheduler", metavar="tcp://HOST:PORT", help="Play on a Dask cluster."),
    click.option(
        "--shard",
        callback=_shard,
        metavar="N/TOTAL",
        help="Play one part, for `villagesim merge` to join. Needs --seed.",
    ),
)


def long_run_options(command: options.Command) -> options.Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Request:
    """The options that say how and where to play, and not what."""

    out: Path | None
    repeat: Path | None
    settings: Settings
    typed: frozenset[str]  # the names of all the options that were given

    @classmethod
    def take(cls, values: dict[str, Any], out_required: bool) -> Self:
        """Remove them from a command's values."""
        source = click.get_current_context().get_parameter_source
        typed = frozenset(name for name in values if source(name) is not ParameterSource.DEFAULT)
        names = ("workers", "overwrite", "resume", "scheduler", "dry_run", "seconds")
        settings = Settings(**{n: values.pop(n) for n in names}, shard=values.pop("shard") or WHOLE)
        out, repeat = values.pop("out"), values.pop("repeat")
        if out is None and (settings.resume or not settings.dry_run):
            if out_required:
                raise click.UsageError("Missing option '--out'.")
            for name in typed & {"resume", "overwrite", "shard"}:
                raise InputError(f"--{name} needs --out, the folder.")
        return cls(out, repeat, settings, typed)

    def settled(self, stored_shard: Shard | None, open_ended: bool) -> Settings:
        """The settings, given the shard of the folder that is resumed or repeated, if any."""
        if "shard" in self.typed and "seed" not in self.typed and stored_shard is None:
            raise InputError("--shard needs --seed, and the same one for every shard.")
        shard = self.settings.shard if "shard" in self.typed else stored_shard or WHOLE
        return replace(self.settings, shard=shard, open_ended=open_ended)


def spell_options(values: Mapping[str, Any]) -> dict[str, list[str]]:
    """The words that give these values to the current command's options."""
    words: dict[str, list[str]] = {}
    for param in click.get_current_context().command.params:
        if param.name and (value := values.get(param.name)) is not None:
            flag = max(param.opts, key=len)
            if isinstance(value, bool):
                words[param.name] = [flag] if value else param.secondary_opts[:1]
            else:
                items = value if param.multiple else [value]
                words[param.name] = [word for item in items for word in (flag, _spell(item))]
    return words


def command_line(words: Mapping[str, list[str]], out: Path | None, shard: Shard) -> str:
    """The current command. --out and --shard come last, where `merge` replaces them."""
    command = click.get_current_context().command
    line = [word for param in command.params for word in words.get(param.name or "", [])]
    line += ["--out", str(out)] if out else []
    line += ["--shard", str(shard)] if shard != WHOLE else []
    return shlex.join(["villagesim", str(command.name), *line])


@contextmanager
def attended(runner: Runner) -> Iterator[None]:
    """Open a runner, and tell the user how it ended and how to go on."""
    try:
        with runner:
            yield
    except DryRun as dry_run:
        _print_estimate(dry_run.estimate, runner)
    except (KeyboardInterrupt, OSError) as error:
        if runner.has_begun and not isinstance(error, BrokenPipeError):
            _say_how_to_go_on(runner, "Stopped")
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


def _spell(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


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
