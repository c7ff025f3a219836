"""An edition from the files and settings that a user names."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition, printings
from simulator.editions.worksheets.reading import Layer, open_edition
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.text import keys

File = str | PathLike[str]


def load_edition(
    game: BoardGame, file: File | Iterable[File] | None = None, settings: Iterable[str] = ()
) -> Edition:
    """The built-in values, overridden by each printing or file, and then by each KEY=VALUE."""
    sources = [file] if isinstance(file, str | PathLike) else file or ()
    edition, layers = built_in_edition(game), [_layer(game, each) for each in sources]
    # An earlier release's export keeps that release's printing. This goes underneath all the
    # layers, so that a printing that the user names wins wherever it stands.
    edition = edition.with_printing_of(next((each.release for each in layers if each.release), ""))
    stages = [edition := layer.apply(edition) for layer in layers]
    if changes := [keys.parse_setting(setting) for setting in settings]:
        stages.append(edition := edition.changed(changes))
    return replace(edition, origins=tuple(stages[:-1])) if len(stages) > 1 else edition


def with_printing_or(
    read: Callable[[Edition, Path], Edition], edition: Edition, source: File
) -> Edition:
    """The edition with the printing that `source` names, or else with that file's values."""
    name = _printing_named(edition.game, source)
    return edition.with_printing(name) if name else read(edition, user_path(source))


def _layer(game: BoardGame, source: File) -> Layer:
    if name := _printing_named(game, source):
        return Layer(lambda base: base.with_printing(name))
    return open_edition(game, user_path(source))


def _printing_named(game: BoardGame, source: File) -> str:
    name = source.strip().lower() if isinstance(source, str) else ""
    if name not in printings(game):
        return ""
    if user_path(source).is_file():
        raise InputError(
            f"'{source}' is both a printing of {game.title} and a file here. "
            f"Give the file as ./{source}, or rename it."
        )
    return name
