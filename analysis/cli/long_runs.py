"""The options of every command that can run for a night."""

import re
from collections.abc import Callable

import click
import pytimeparse2

from analysis.cli import options
from analysis.requests import Request

LONGEST_SECONDS = 365 * 86_400


def _duration(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    seconds = pytimeparse2.parse(text)
    has_unit = re.search("[a-z]", text.lower())  # 8 or 1:30 could be read in several ways
    if not (has_unit and isinstance(seconds, int | float) and 0 < seconds <= LONGEST_SECONDS):
        raise click.BadParameter(f"'{text}' is not a time such as 90s, 1h30m or 2d, up to 365d.")
    return seconds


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
        metavar="N/TOTAL",
        help="Play one part, for `villagesim merge` to join. Needs --seed.",
    ),
)


def long_run(request: type[Request]) -> Callable[[options.Command], click.Command]:
    return options.requesting(request, OPTIONS)
