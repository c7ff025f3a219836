"""The forms that the functions' arguments may take."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from simulator.files.reading import user_path
from simulator.state.state import State

Folder = str | PathLike[str]
Runs = Folder | Sequence[Folder]
Files = Folder | Sequence[Folder]
OneOrMoreWords = str | Sequence[str]
Player = str | Callable[[State], str]
OneOrMorePlayers = Player | Sequence[Player]


def paths(runs: Runs) -> list[Path]:
    return [user_path(runs)] if isinstance(runs, str | PathLike) else list(map(user_path, runs))


def each(words: OneOrMoreWords) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def names(words: OneOrMoreWords) -> list[str]:
    return " ".join(each(words)).replace(",", " ").split()
