"""The forms that the functions' arguments may take."""

import shlex
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.games import find_game

Folder = str | PathLike[str]
Runs = Folder | Sequence[Folder]
Files = Folder | Sequence[Folder]
Words = str | Sequence[str]


def path(folder: Folder) -> Path:
    return user_path(folder)


def paths(runs: Runs) -> list[Path]:
    return [path(runs)] if isinstance(runs, str | PathLike) else list(map(path, runs))


def each(words: Words) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def names(words: Words) -> list[str]:
    return " ".join(each(words)).replace(",", " ").split()


def whole(games: float) -> int:
    if not (float(games).is_integer() and games >= 1):
        raise InputError(f"The number of games must be whole and at least 1, not {games}.")
    return int(games)


def edition_of(game: str, files: Files | None, changes: Words) -> Edition:
    return load_edition(find_game(game), files or None, each(changes))


def command_line(command: str, options: Mapping[str, Any]) -> str:
    """The command that does the same as a call with these keywords."""
    words = ["villagesim", command]
    for name, value in options.items():
        flag = "--set" if name == "changes" else "--" + name.replace("_", "-")
        if isinstance(value, bool):
            words += [flag] if value else ["--no-strategies"] * (name == "strategies")
        elif value is not None:
            items = value if isinstance(value, list | tuple) else [value]
            words += [word for item in items for word in (flag, str(item))]
    return shlex.join(words)
