"""Writes an edition as a worksheet: .xlsx, .csv, .tsv, .txt or .toml."""

import csv
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import tomli_w

from simulator.declaration.components import ABILITY
from simulator.editions.edition import ASSUMED, EDITION_FORMAT, USER, Edition, built_in_edition
from simulator.editions.worksheets.layout import COLUMNS, SHEET_FORMAT, WAS, Line, lines, stamp
from simulator.errors import InputError
from simulator.files.saving import check_new_file, errors_naming, write_whole
from simulator.text.inline import inline

MATTERS = "most"
TOML_HELP = """\
# {title}: change any value, then run `villagesim cards check` on this file.
# A changed value counts as yours. To confirm one that is already right, add its key to `user`
# under [evidence], at the end. A key such as "{example}" confirms all that lies under it.
"""


def write_worksheet(edition: Edition, path: Path, overwrite: bool = False) -> None:
    check_new_file(path, overwrite, [ending[1:] for ending in WRITERS])
    extension = path.suffix.lower()
    usual = edition.flat.keys() - _models(edition).keys()
    if extension not in (".xlsx", ".toml") and usual != built_in_edition(edition.game).flat.keys():
        raise InputError("This edition adds or removes cards, which only .xlsx and .toml can hold.")
    with errors_naming(path):  # a workbook is put together in temporary files
        content = WRITERS[extension](edition)
    write_whole(path, content)


def sheet_rows(edition: Edition) -> list[list[str]]:
    """The header and the rows. What is not built in stands under `yours`, to be read back."""
    rows, altered = [[*COLUMNS, stamp(edition.game, SHEET_FORMAT)]], _altered(edition)
    altered -= {k for k, m in _models(edition).items() if edition.flat[k] == edition.flat.get(m)}
    for key, component, description, matters in lines(edition):
        value, evidence = edition.format(key), edition.evidence(key)
        yours = value if evidence == USER or key in altered else ""
        row = [component, description, value, yours, evidence, MATTERS if matters else "", key]
        rows.append([*row, WAS + value])
    return rows


def _altered(edition: Edition) -> set[str]:
    return set(edition.differences(built_in_edition(edition.game)))


def _models(edition: Edition) -> dict[str, str]:
    """For each key of a new card, the key whose value it takes if a sheet gives it none."""
    return {
        f"{kind}.{card}.{name}": f"{kind}.{edition.values[kind][card][ABILITY]}.{name}"
        for kind in edition.game.open_decks
        for card in edition.added(kind)
        for name in edition.values[kind][card]
    }


def _delimited(edition: Edition, delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(sheet_rows(edition))
    return text.getvalue().encode()


def _workbook(edition: Edition) -> bytes:
    from simulator.editions.worksheets.decks.styling import workbook  # openpyxl is slow to import

    return workbook(edition)


def _toml(edition: Edition) -> bytes:
    tables: dict[str, list[Line]] = {"": []}
    for line in lines(edition):
        tables.setdefault(line.key.rpartition(".")[0], []).append(line)
    text = [TOML_HELP.format(title=edition.game.title, example=list(tables)[1])]
    text += [f"format = {EDITION_FORMAT}", f'game = "{edition.game.name}"']
    for table, members in tables.items():
        if table:
            above = table.rpartition(".")[0]
            is_card = above and isinstance(edition[above], list)
            text += ["", f"{f'[[{above}]]' if is_card else f'[{table}]'}  # {members[0].component}"]
        text += [_toml_line(edition, line) for line in members]
    guessed = _altered(edition) - edition.user_keys
    sources = {USER: edition.user_keys} | ({ASSUMED: guessed} if guessed else {})
    evidence = {name: [k for k in edition.flat if k in some] for name, some in sources.items()}
    return "\n".join([*text, "", tomli_w.dumps({"evidence": evidence})]).encode()


def _toml_line(edition: Edition, line: Line) -> str:
    setting = f"{line.key.rpartition('.')[2]} = {inline(edition[line.key])}"
    tags = edition.evidence(line.key) + (f", matters {MATTERS}" if line.matters else "")
    return f"{setting:<32}  # ({tags}) {line.description}"


WRITERS: dict[str, Callable[[Edition], bytes]] = {
    ".xlsx": _workbook,
    ".csv": partial(_delimited, delimiter=","),
    ".tsv": partial(_delimited, delimiter="\t"),
    ".txt": partial(_delimited, delimiter="\t"),
    ".toml": _toml,
}
