"""An edition from the files and settings that a user names."""

from collections.abc import Iterable
from os import PathLike

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.worksheets.reading import read_edition
from simulator.files.reading import user_path
from simulator.text import keys

File = str | PathLike[str]


def load_edition(
    game: BoardGame, file: File | Iterable[File] | None = None, settings: Iterable[str] = ()
) -> Edition:
    """The built-in values, overridden by each TOML file or worksheet, then by KEY=VALUE."""
    edition = built_in_edition(game)
    for each in [file] if isinstance(file, str | PathLike) else file or ():
        edition = read_edition(edition, user_path(each))
    changes = [keys.parse_setting(setting) for setting in settings]
    return edition.changed(changes) if changes else edition
