"""The options of every command that can run for a night."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import click
import pytimeparse2
from click.core import ParameterSource

from analysis.cli import options
from simulator.errors import InputError
from simulator.runs.run_folder import is_run
from simulator.runs.settings import WHOLE, Settings, Shard
from simulator.runs.study_folder import is_study

LONGEST_SECONDS = 365 * 86_400
# The options that say nothing of what to play.
HOW = {
    "out",
    "resume",
    "workers",
    "scheduler",
    "dry_run",
    "seconds",
    "shard",
    "margin",
    "output_format",
}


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
        typed = typed_options()
        names = ("workers", "overwrite", "resume", "scheduler", "dry_run", "seconds")
        settings = Settings(**{n: values.pop(n) for n in names}, shard=values.pop("shard") or WHOLE)
        out, repeat = values.pop("out"), values.pop("repeat")
        if out is None and (settings.resume or not settings.dry_run):
            if out_required:
                raise click.UsageError("Missing option '--out'.")
            for name in typed & {"resume", "overwrite", "shard"}:
                raise InputError(f"--{name} needs --out, the folder.")
        if settings.resume and out and typed <= HOW and not (is_run(out) or is_study(out)):
            raise InputError(
                f"{out} holds nothing to resume. Check its name, or give the options that say "
                "what to play."
            )
        return cls(out, repeat, settings, typed)

    def settled(self, stored_shard: Shard | None, open_ended: bool) -> Settings:
        """The settings, given the shard of the folder that is resumed or repeated, if any."""
        if "shard" in self.typed and "seed" not in self.typed and stored_shard is None:
            raise InputError("--shard needs --seed, and the same one for every shard.")
        shard = self.settings.shard if "shard" in self.typed else stored_shard or WHOLE
        return replace(self.settings, shard=shard, open_ended=open_ended)


def typed_options() -> frozenset[str]:
    """The names of those that the current command was given."""
    ctx = click.get_current_context()
    source = ctx.get_parameter_source
    return frozenset(name for name in ctx.params if source(name) is not ParameterSource.DEFAULT)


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


def _spell(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
