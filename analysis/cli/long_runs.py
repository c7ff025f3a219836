"""Makes commands: a request's fields become options, beside those of a long run."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click
import pytimeparse2
from click.core import ParameterSource

from analysis.cli import options
from analysis.defaults import MAX_EDITIONS, MIN_EDITIONS
from analysis.requests import Options, as_typed, flag
from simulator.engine.luck import MAX_SEED
from simulator.training.recipes import MAX_LEVEL

MAX_SECONDS = 365 * 86_400


class NumberList(click.ParamType):  # type: ignore[type-arg]
    """Numbers with commas between them."""

    name = "N[,N...]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [click.INT(item, param, ctx) for item in value.replace(",", " ").split() or [""]]


def duration(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    seconds = pytimeparse2.parse(text)
    has_unit = re.search("[a-z]", text.lower())  # 8 or 1:30 could be read in several ways
    if not (has_unit and isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        raise click.BadParameter(f"'{text}' is not a time such as 90s, 1h30m or 2d, up to 365d.")
    return seconds


SHARED = {  # the options of the fields that a request does not describe itself
    "margin": options.margin_option,
    "game": options.game_option,
    "edition": options.edition_option,
    "changes": options.set_option,
    "seed": options.seed_option,
}
LONG_RUN = (
    click.option("--out", type=options.PATH, metavar="DIR", help="The folder to write."),
    options.overwrite_option,
    click.option(
        "--resume", is_flag=True, help="Go on with the games in the --out folder, or add more."
    ),
    click.option(
        "--repeat",
        type=options.PATH,
        metavar="DIR",
        help="Play this folder's games again, with the same players and card values.",
    ),
    click.option(
        "--dry-run",
        is_flag=True,
        help="Only say how long it would take, how much disk it needs and how exact it would be.",
    ),
    click.option(
        "--for",
        "seconds",
        callback=duration,
        metavar="TIME",
        help="Play for this long, such as 8h. With --games, stop at whichever comes first.",
    ),
    options.workers_option,
    options.scheduler_option,
    click.option(
        "--shard",
        metavar="N/TOTAL",
        help="Play only one part of the games, such as 2/4, for `merge` to join. Needs --seed.",
    ),
)


# What a request's field cannot declare: an option's other spellings, and how its text is parsed.
SPELLINGS = {
    ("compare", "strategies"): ["--strategies/--no-strategies"],
    ("train", "against"): ["--against", "--bots"],
}
KINDS = {
    **dict.fromkeys(("games", "most_changes", "turn", "deals"), options.Count()),
    "editions": options.Count(MIN_EDITIONS, MAX_EDITIONS),
    "practice": options.Count(0, MAX_LEVEL),
    "seed": options.Count(0, MAX_SEED),
    "out": options.PATH,
    "refit_games": options.Count(1000),
    **dict.fromkeys(("precision", "margin"), float),
}


def requesting(request: type[Options], *more: options.Decorator) -> Callable[..., click.Command]:
    """Give a command a request's options and `more`.

    A request's option is passed on only if it was typed, so that --resume can fill in the rest.
    """

    def decorate(function: options.Command) -> click.Command:
        @wraps(function)
        def with_given(**values: Any) -> None:
            source = click.get_current_context().get_parameter_source
            for name in request.model_fields:
                if source(name) is ParameterSource.DEFAULT:
                    del values[name]
            function(**values)

        fields = request.model_fields
        own = [_option(request, name) for name, field in fields.items() if field.description]
        own.sort(key=lambda option: option.name == "practice")  # inherited, so it would come first
        undescribed = {name for name, field in fields.items() if not field.description}
        shared = [option for name, option in SHARED.items() if name in undescribed]
        command = click.command(params=own)(with_given)
        for option in [*shared, *more]:
            option(command)
        return command

    return decorate


def _option(request: type[Options], name: str) -> click.Parameter:
    field = request.model_fields[name]
    kinds = {**KINDS, "players": int if field.annotation is int else NumberList()}
    return click.Option(
        [*SPELLINGS.get((request.kind, name), [flag(name)]), name],
        type=kinds.get(name),
        is_flag=field.annotation in (bool, bool | None) or None,
        multiple=field.default == (),
        default=as_typed(field.default) if field.default else field.default,
        show_default=bool(field.default),
        callback=duration if name == "seconds" else None,
        metavar=field.title,
        help=field.description,
    )
