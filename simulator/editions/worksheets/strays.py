"""Finds the values that were typed where they would not be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from simulator.editions.edition import (
    RELEASES,
    USER,
    Edition,
    built_in_edition,
    parse_typed,
    released_edition,
)
from simulator.editions.worksheets.entries import CellMistake, SheetEntry
from simulator.editions.worksheets.layout import (
    COLUMNS,
    CURRENT,
    EVIDENCE,
    KEY,
    STAMP,
    WAS,
    YOURS,
    first_exported,
)
from simulator.errors import InputError
from simulator.text.phrases import DATE, tidy


def strays(edition: Edition, entries: list[SheetEntry]) -> Iterator[CellMistake]:
    """The values typed in the wrong column.

    `edition` holds what was read, so a cell that repeats it is no mistake.
    """
    entries = [entry for entry in entries if not entry.problem and _has(edition, entry.key)]
    # A column of the user's own, such as page numbers, has values beside those in `yours` too.
    own = {
        (entry.sheet.name, column)
        for entry in entries
        if entry.yours
        for column, heading in enumerate(entry.header[: len(entry.cells)])
        if heading not in (*COLUMNS, STAMP) and _is_other_value(edition, entry, column)
    }
    is_blank = not any(entry.yours for entry in entries)
    for entry in entries:
        if _is_typed_over(edition, entry):
            message = f"'{entry(CURRENT)[:60]}' was typed over '{CURRENT}' for {entry.key}."
            advice = f"Move it to '{YOURS}', and leave this cell empty."
            yield CellMistake([entry.cell(CURRENT)], entry.key, f"{message} {advice}")
        for column, text in enumerate(entry.cells):
            is_watched = _is_watched(entry, column, is_blank)
            is_watched &= (entry.sheet.name, column) not in own
            if is_watched and _is_other_value(edition, entry, column):
                place = f"is not in the column '{YOURS}'. Move it there, or delete it"
                if not entry.header:
                    place = f"has no headings '{KEY}' and '{YOURS}' above it. Add them"
                message = f"'{tidy(text)[:60]}' for {entry.key} {place}."
                yield CellMistake([entry.cell(column)], entry.key, message)


def parsed(edition: Edition, key: str, text: str) -> Any:
    """What a text means for a key, or None."""
    with suppress(InputError):
        return parse_typed(edition.game, key, text)
    return None


def _has(edition: Edition, key: str) -> bool:
    with suppress(InputError):
        return edition[key] is not None
    return False


def _is_typed_over(edition: Edition, entry: SheetEntry) -> bool:
    key, current, game = entry.key, entry(CURRENT), edition.game
    was = entry(STAMP).removeprefix(WAS) if entry(STAMP).startswith(WAS) else ""
    if not current or current == was:
        return False
    if entry.yours and not was and entry(EVIDENCE) == USER:
        return False  # it may have been exported with another edition's value
    texts = [was, entry.yours]
    if not was:  # it may repeat the built-in value of any release
        known = [built_in_edition(game), *(released_edition(game, each) for each in RELEASES)]
        texts += [each.format(key) for each in known if _has(each, key)]
        texts.append(first_exported(game).get(key, ""))
    value = parsed(edition, key, current)
    return value is None or all(value != parsed(edition, key, text) for text in texts)


def _is_watched(entry: SheetEntry, column: int, is_blank: bool) -> bool:
    if not entry.header:
        return True
    heading = entry.header[column] if column < len(entry.header) else ""
    if heading in (*COLUMNS, STAMP):
        return heading not in (KEY, YOURS, CURRENT)
    offset = column - entry.header.index(YOURS)
    return not entry.yours and (abs(offset) == 1 or (offset > 0 and (is_blank or not heading)))


def _is_other_value(edition: Edition, entry: SheetEntry, column: int) -> bool:
    text = tidy(entry.cells[column][:200])
    if not re.search(r"\w", text):  # a dash or a question mark is a remark
        return False
    value = parsed(edition, entry.key, text)
    if value is None:  # a date beside `yours` may tell when the row was checked
        return bool(DATE.fullmatch(text)) and EVIDENCE in entry.header[column : column + 1]
    if value == edition[entry.key]:
        return False
    if not any(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        return True
    return _is_allowed(edition, entry.key, value)


def _is_allowed(edition: Edition, key: str, words: Any) -> bool:
    """Whether the schema accepts these words.

    Any remark parses as words, so nothing else can tell.
    """
    with suppress(InputError):
        return bool(edition.changed({key: words}))
    return False
