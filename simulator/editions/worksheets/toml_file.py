"""Reads a TOML edition, which was typed or exported, over the values before it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from simulator.declaration.board_game import Values
from simulator.editions.edition import (
    ASSUMED,
    EDITION_FORMAT,
    RELEASES,
    SOURCES,
    USER,
    Edition,
    built_in_edition,
    released_edition,
)
from simulator.editions.values import EditionError
from simulator.errors import InputError
from simulator.files.reading import take_format
from simulator.text import keys
from simulator.text.phrases import as_name


def exporting_release(tables: Mapping[str, Any], path: Path) -> str:
    """The one of `RELEASES` that exported the file, or "" if it is today's or was typed."""
    content = {keys.clean(key): value for key, value in tables.items()}
    is_export = "format" in content and "evidence" in content
    version = take_format(content, EDITION_FORMAT, f"The edition {path}")
    return RELEASES[version - 1] if is_export and version < EDITION_FORMAT else ""


def read_tables(base: Edition, given: Mapping[str, Any], path: Path, is_layer: bool) -> Edition:
    """The edition with the values that the file names.

    In a layer, the built-in values that an exported file merely repeats do not undo earlier
    changes.
    """
    keys.check_distinct(given, str(path))
    game, tables, release = base.game, dict(given), exporting_release(given, path)
    own = [key for key in tables if keys.clean(key) in ("format", "game", "evidence")]
    content = {keys.clean(key): tables.pop(key) for key in own}
    if as_name(str(content.get("game", game.name)), "-") != game.name:
        raise InputError(f"The edition {path} is for {content['game']}, not {game.name}.")
    base = base if is_layer else base.with_printing_of(release)
    try:
        edition = base.changed(tables)
    except EditionError as error:
        raise EditionError([(key, f"{path}: {text}") for key, text in error.problems]) from None
    if "evidence" not in content:
        return edition
    # A file with [evidence] may repeat the stand-ins without vouching for them.
    listed = edition.listed_in(content["evidence"], path)
    sourced = {key for source in SOURCES for key in listed[source] if key in base.flat}
    vouched = listed[USER] | {key for key in sourced if base.evidence(key) == ASSUMED}
    built_in, guessed = built_in_edition(game).with_printing_of(release), listed[ASSUMED]
    if release:
        old = released_edition(game, release)
        outdated = _outdated(edition, old, built_in) - vouched - guessed
        guessed |= _on_changed_cards(edition, old, outdated)
        edition = edition.changed({key: built_in.flat[key] for key in outdated - guessed})
    if is_layer:
        edition, usual = _with_sizes_of(edition, base, built_in, vouched), built_in.flat
        undone = [k for k in edition.differences(base) if k in base.flat and k not in vouched]
        undone = [k for k in undone if k in usual and edition.flat.get(k) == usual[k]]
        edition = edition.changed({key: base.flat[key] for key in undone})
    altered = edition.user_keys.intersection(edition.differences(base)) - guessed
    return edition.credited(base.user_keys | vouched | altered)


def _outdated(edition: Edition, old: Edition, new: Edition) -> frozenset[str]:
    """The user's keys that merely repeat a stand-in of `old` which has since changed."""
    both = edition.user_keys.intersection(old.flat, new.flat)
    return frozenset(key for key in both if edition.flat[key] == old.flat[key] != new.flat[key])


def _on_changed_cards(edition: Edition, old: Edition, outdated: frozenset[str]) -> set[str]:
    """The outdated keys on cards that the user changed, and so has seen: they may well be right."""
    changed = edition.user_keys.intersection(edition.differences(old))
    cards = {key.rpartition(".")[0] for key in changed}
    return {key for key in outdated if key.rpartition(".")[0] in cards}


def _with_sizes_of(
    edition: Edition, earlier: Edition, built_in: Edition, vouched: frozenset[str]
) -> Edition:
    """The edition with the cards that `earlier` added or removed, in stacks of the usual size."""
    changes = {}
    for key in _stacks(built_in.values):
        cards, usual, size = edition[key], built_in[key], len(earlier[key])
        if len(cards) == len(usual) != size:
            own = [
                card
                for n, card in enumerate(cards[size:], start=size + 1)
                if card != usual[n - 1] or any(keys.matches(k, f"{key}.{n}") for k in vouched)
            ]
            changes[key] = cards[:size] + own + earlier[key][len(cards) :]
    return edition.changed(changes) if changes else edition


def _stacks(values: Values, above: str = "") -> Iterator[str]:
    """The keys of the lists of cards."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _stacks(value, f"{above}{name}.")
        elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
            yield above + name
