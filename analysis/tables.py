"""Tables as CSV, JSON and Markdown, in which users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Formats = Mapping[str, str]  # column: format specification, such as ".1%"

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.]*$))")
_FIGURE = re.compile(r"[+−-]?\d|–?$")
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")


def printable(text: str) -> str:
    """The text with anything that would steer a terminal spelled out. Line breaks stay."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).splitlines()))


def spreadsheet_text(cell: Any) -> Any:
    """A cell that no spreadsheet program takes for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def to_csv(table: pd.DataFrame, header: bool = True) -> str:
    safe = table.rename(columns=spreadsheet_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].astype(object).map(spreadsheet_text)
    return safe.to_csv(index=False, header=header, lineterminator="\n")


def csv_file(table: pd.DataFrame) -> bytes:
    """A table as CSV with a byte-order mark, without which Excel does not take it for UTF-8."""
    return to_csv(table).encode("utf-8-sig", errors="replace")


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", indent=1, double_precision=15) + "\n"


def to_markdown(table: pd.DataFrame, formats: Formats | None = None) -> str:
    head = [markdown_text(str(name)) for name in table.columns]
    rule = ["--:" if is_numeric else "---" for is_numeric in numeric_columns(table)]
    body = [[markdown_text(cell) for cell in row] for row in worded_rows(table, formats)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *body])


def numeric_columns(table: pd.DataFrame) -> list[bool]:
    """Which columns hold numbers, or figures as text, and so line up on the right."""
    return [
        column.dtype.kind in "iuf" or (index > 0 and all(_FIGURE.match(str(c)) for c in column))
        for index, (_, column) in enumerate(table.items())
    ]


def worded_rows(table: pd.DataFrame, formats: Formats | None = None) -> list[list[str]]:
    """Every cell as people read it, with nothing for a missing value."""
    specifications = [(formats or {}).get(name) for name in table.columns]
    cells = table.astype(object).where(table.notna(), "")
    return [list(map(_worded, row, specifications)) for row in cells.itertuples(index=False)]


def _worded(cell: object, specification: str | None) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, Real):
        return format(cell, specification or ("," if isinstance(cell, Integral) else ",.2f"))
    return str(cell)
