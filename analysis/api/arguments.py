"""The forms that the functions' arguments may take."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, signature
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

from analysis.requests import Options
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.files.reading import user_path
from simulator.games import find_game
from simulator.state.state import State

Folder = str | PathLike[str]
Runs = Folder | Sequence[Folder]
Files = Folder | Sequence[Folder]
OneOrMoreWords = str | Sequence[str]
Player = str | Callable[[State], str]
OneOrMorePlayers = Player | Sequence[Player]
LONG_RUN = ("workers", "overwrite", "resume", "repeat", "shard", "scheduler")
F = TypeVar("F", bound=Callable[..., Any])


def keywords_of(kind: type[Options], more: Sequence[str] = LONG_RUN) -> Callable[[F], F]:
    """Let a function take just its request's fields and `more`, and show them in `help`."""

    def decorate(function: F) -> F:
        *own, _ = signature(function).parameters.values()
        defaults = {name: field.default for name, field in kind.model_fields.items()}
        keywords = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=default)
            for name, default in (defaults | dict.fromkeys(more)).items()
            if name not in {each.name for each in own}
        ]
        whole = signature(function).replace(parameters=[*own, *keywords])

        @wraps(function)
        def checked(*arguments: Any, **options: Any) -> Any:
            whole.bind(*arguments, **options)
            return function(*arguments, **options)

        checked.__signature__ = whole  # type: ignore[attr-defined]
        return cast(F, checked)

    return decorate


def edition_of(game: str, files: Files | None, changes: OneOrMoreWords) -> Edition:
    return load_edition(find_game(game), files or None, each(changes))


def paths(runs: Runs) -> list[Path]:
    return [user_path(runs)] if isinstance(runs, str | PathLike) else list(map(user_path, runs))


def each(words: OneOrMoreWords) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def names(words: OneOrMoreWords) -> list[str]:
    """Like `each`, but also split at commas and spaces."""
    return " ".join(each(words)).replace(",", " ").split()
