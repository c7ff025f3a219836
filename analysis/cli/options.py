"""The options that mean the same in every command."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation
from functools import wraps
from pathlib import Path
from typing import Any

import click

from analysis.cli.output import FORMATS, note, warn
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, find_game
from simulator.play.plan import LARGEST_SEED, MOST_GAMES, draw_seed
from simulator.players.bots import Bot
from simulator.runs.settings import MOST_WORKERS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class Count(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type it: 1000000, 1e6, 1_000_000 or 1,000,000."""

    name = "N"

    def __init__(self, least: int = 1, most: int = MOST_GAMES) -> None:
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


class Counts(click.ParamType):  # type: ignore[type-arg]
    """Numbers with commas between them, as a sorted tuple."""

    name = "N[,N...]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        items = value.replace(",", " ").split() if isinstance(value, str) else value
        return tuple(sorted({click.INT(item, param, ctx) for item in items or [""]}))


class UserPath(click.Path):
    """A path, with ~ expanded even where the shell left it alone, as in --out=~/runs."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value):
            self.fail("The path is empty.", param, ctx)
        return user_path(value)


PATH = UserPath()

game_option = click.option(
    "--game", default=DEFAULT_GAME, show_default=True, metavar="NAME", help="The game."
)
edition_option = click.option(
    "--edition",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Card values that override the built-in ones. Repeatable: later files win.",
)
set_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change one value, as in church.cloister.prestige=5. Repeatable.",
)
seed_option = click.option(
    "--seed", type=Count(0, LARGEST_SEED), help="If absent, one is drawn, printed and stored."
)
workers_option = click.option(
    "--workers",
    type=Count(1, MOST_WORKERS),
    help="Threads to play on.  [default: the cores that this process may use]",
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace this command's earlier output in the folder."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results.",
)
players_option = click.option(
    "--players", default=4, show_default=True, metavar="N", help="Players at the table."
)


def player_counts_option(default: str = "2,3,4") -> Decorator:
    text = "Players at the table. Each count is studied apart."
    return click.option("--players", type=Counts(), default=default, show_default=True, help=text)


def games_option(default: int | None, text: str = "Games to play, such as 1e6.") -> Decorator:
    return click.option("--games", type=Count(), default=default, show_default=True, help=text)


def bots_option(default: str = "heuristic", text: str = "") -> Decorator:
    text = text or "One for all, or one each, dealt to the seats at random in every game."
    text += " A SPEC is random, heuristic, heuristic:NAME_OR_FILE, mcts:N or uct:N."
    return click.option(
        "--bots", default=default, show_default=True, metavar="SPEC[,SPEC...]", help=text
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


def seed_or_drawn(seed: int | None) -> int:
    if seed is None:
        seed = draw_seed()
        note(f"Seed: {seed}")
    return seed


def warn_if_far(bots: Iterable[Bot], edition: Edition) -> None:
    for spec in {
        bot.spec: 0 for bot in bots if bot.parameters and bot.parameters.is_far_from(edition)
    }:
        warn(
            f"{spec} was fitted to card values far from these, and may play them badly. "
            "`villagesim train` fits a player to any edition."
        )
