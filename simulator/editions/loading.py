"""An edition from the files and settings that a user names."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition, printings
from simulator.editions.worksheets.reading import read_edition
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.text import keys

File = str | PathLike[str]


def load_edition(
    game: BoardGame, file: File | Iterable[File] | None = None, settings: Iterable[str] = ()
) -> Edition:
    """The built-in values, overridden by each printing or file, and then by each KEY=VALUE."""
    edition = built_in_edition(game)
    for each in [file] if isinstance(file, str | PathLike) else file or ():
        edition = with_printing_or(read_edition, edition, each)
    changes = [keys.parse_setting(setting) for setting in settings]
    return edition.changed(changes) if changes else edition


def with_printing_or(
    read: Callable[[Edition, Path], Edition], edition: Edition, source: File
) -> Edition:
    """The edition with the printing of that name, or else with what is read from that file."""
    name = source.strip().lower() if isinstance(source, str) else None
    if name not in printings(edition.game):
        return read(edition, user_path(source))
    if user_path(source).is_file():
        raise InputError(
            f"'{source}' is both a printing of {edition.game.title} and a file here. "
            f"Give the file as ./{source}, or rename it."
        )
    return edition.with_printing(str(name))
