"""Results go to stdout, and everything else to stderr."""

from __future__ import annotations

import errno
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis import tables

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "csv", "json", "markdown")
UNLIMITED = 10_000  # columns: no figure is ever cut short to fit


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader has closed the pipe, which Windows reports as an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_invalid


@contextmanager
def reader_may_leave(stream: IO[str]) -> Iterator[None]:
    """Ignore a closed pipe, as after `| head`, so that it does not stop the work on disk."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(stream)


class _TolerantStream:
    """The current `sys.stdout` or `sys.stderr`, tolerating a closed pipe."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def _stream(self) -> Any:
        stream = getattr(sys, self._name)
        # rich wraps the stream while a progress bar shows.
        return getattr(stream, "rich_proxied_file", stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> None:
        with reader_may_leave(stream := self._stream):
            stream.write(text)
            stream.flush()


class _TolerantConsole(Console):
    def __init__(self, stderr: bool = False, width: int | None = None) -> None:
        stream = cast(IO[str], _TolerantStream("stderr" if stderr else "stdout"))
        super().__init__(file=stream, stderr=stderr, width=width)


remarks = _TolerantConsole(
    stderr=True
)  # shared with the progress bar, so that notes appear above it


def echo(text: str) -> None:
    """Print a result."""
    with reader_may_leave(sys.stdout):
        click.echo(tables.printable(text), sys.stdout)  # or click would send ASCII consoles UTF-8


def discard(stream: IO[str]) -> None:
    """Send all further output on the stream to the null device."""
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def note(text: str) -> None:
    """Print a remark that is no part of the results."""
    remarks.print(Text(tables.printable(text)), soft_wrap=True)


def warn(text: str) -> None:
    note(f"Warning: {text}")


class NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        (warn if record.levelno >= logging.WARNING else note)(record.getMessage())


def print_table(
    table: pd.DataFrame,
    output_format: str = "table",
    *,
    title: str = "",
    notes: Iterable[str] = (),
    formats: tables.Formats | None = None,
) -> None:
    """Print a table without its index. As CSV or JSON it is unrounded, and alone on stdout."""
    if output_format in ("csv", "json"):
        text = tables.to_csv(table) if output_format == "csv" else tables.to_json(table)
        echo(text.removesuffix("\n"))
        for line in notes:
            note(line)
    elif output_format == "markdown":
        heading = [f"**{tables.markdown_text(title)}**"] if title else []
        body = tables.to_markdown(table, formats).rstrip()
        echo("\n\n".join([*heading, body, *map(tables.markdown_text, notes)]) + "\n")
    else:
        console = _TolerantConsole(width=UNLIMITED)
        if title:
            console.print(Text(tables.printable(title), "bold"))
        console.print(_drawn(table, formats))
        echo("".join(f"{line}\n" for line in notes))


def _drawn(table: pd.DataFrame, formats: tables.Formats | None) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, is_numeric in zip(table.columns, tables.numeric_columns(table), strict=True):
        heading = Text(tables.printable(str(name)))
        drawn.add_column(heading, justify="right" if is_numeric else "left")
    for row in tables.worded_rows(table, formats):
        drawn.add_row(*(Text(tables.printable(cell)) for cell in row))
    return drawn
