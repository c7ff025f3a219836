"""The options that mean the same in every command."""

import re
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from functools import wraps
from os.path import expanduser
from pathlib import Path
from typing import Any

import click

from analysis import defaults
from analysis.cli.output import FORMATS
from analysis.requests import PRACTICE
from simulator.editions.loading import load_edition
from simulator.engine.luck import MAX_SEED
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, PACKAGES, find_game
from simulator.play.plan import MAX_GAMES
from simulator.runs.settings import MAX_WORKERS
from simulator.training.recipes import MAX_LEVEL, USUAL

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class Count(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type it: 1000000, 1e6, 1_000_000 or 1,000,000."""

    name = "N"

    def __init__(self, least: int = 1, most: int = MAX_GAMES) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip()
        try:
            number = Decimal(re.sub(r"(?<=\d),(?=\d{3}(,|$))", "", text))
            if self.least <= number <= self.most and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        limits = f"from {self.least:,} to {self.most:,}"
        self.fail(f"'{text}' is not a whole number {limits}.", param, ctx)


class UserPath(click.Path):
    """A path, with ~ expanded even where the shell left it alone, as in --out=~/runs."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value):
            self.fail("The path is empty.", param, ctx)
        return expanduser(value) if self.type is str else user_path(value)  # noqa: PTH111


PATH = UserPath()
PATH_OR_NAME = UserPath(path_type=str)  # keeps the ./ that tells a file from a name

game_option = click.option(
    "--game",
    default=DEFAULT_GAME,
    show_default=True,
    metavar="NAME",
    help=f"One of {', '.join(PACKAGES)}.",
)
edition_option = click.option(
    "--edition",
    type=PATH_OR_NAME,
    multiple=True,
    metavar="FILE",
    help="A file of your own card values, as from `cards export`, or `original` for the rulebook's "
    "printing of Orléans. If you give several, the later ones win.",
)
set_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change one value, as in church.cloister.prestige=5. Repeatable.",
)
seed_option = click.option(
    "--seed",
    type=Count(0, MAX_SEED),
    help="A number that settles all chance: the same seed gives the same result again.  "
    "[default: a new one, which is printed]",
)
practice_option = click.option(
    "--practice", type=Count(0, MAX_LEVEL), default=USUAL, show_default=True, help=PRACTICE
)
workers_option = click.option(
    "--workers",
    type=Count(1, MAX_WORKERS),
    help="How many processor cores to use.  [default: all that are allowed]",
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace what this command wrote there before."
)
scheduler_option = click.option(
    "--scheduler", metavar="tcp://HOST:PORT", help="Share the work among computers that run Dask."
)
margin_option = click.option(
    "--margin",
    type=float,
    default=defaults.MARGIN,
    show_default=True,
    metavar="POINTS",
    help="A difference in win rate of up to so many percentage points is too small to care about.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results.",
)


def edition_options(command: Command) -> Command:
    """Add --game, --edition and --set, and pass the command the `edition` that they make."""

    @game_option
    @edition_option
    @set_option
    @wraps(command)
    def with_edition(game: str, edition: tuple[Path], changes: tuple[str], **others: Any) -> Any:
        return command(edition=load_edition(find_game(game), edition, changes), **others)

    return with_edition
