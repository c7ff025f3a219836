"""The forms that the functions' arguments may take."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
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


def edition_of(game: str, files: Files | None, changes: Words) -> Edition:
    return load_edition(find_game(game), files or None, each(changes))
