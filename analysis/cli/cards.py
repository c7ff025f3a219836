"""`cards show`, `cards export` and `cards check`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analysis.cli.options import (
    PATH,
    PATH_OR_NAME,
    edition_options,
    format_option,
    game_option,
    practice_option,
    set_option,
)
from analysis.cli.output import echo, note, print_table
from analysis.tables import markdown_text
from analysis.words import counted
from simulator.editions.edition import (
    ASSUMED,
    EVIDENCE,
    SINGLE_SOURCE,
    USER,
    Edition,
    built_in_edition,
)
from simulator.editions.loading import load_edition
from simulator.editions.values import EditionError
from simulator.editions.worksheets.decks.deck import CHECKED
from simulator.editions.worksheets.decks.layout import plain_names, resized_stacks
from simulator.editions.worksheets.reading import WORKBOOKS
from simulator.editions.worksheets.writing import write_worksheet
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.games import DEFAULT_GAME, find_game

if TYPE_CHECKING:
    import pandas as pd

MAX_KEYS_NAMED = 2
VALUE_WIDTH = 50
TASKS = {".xlsx": "Follow the steps on its first sheet", ".toml": "Change its values"}
MEANINGS = {
    "rulebook": "stated there",
    "reported": "from a public account or an inference",
    SINGLE_SOURCE: "from one account that no other confirms",
    ASSUMED: "a stand-in, not the published value",
    USER: "yours",
}


@click.group()
def cards() -> None:
    """Show the card values, or enter those of your own copy.

    Export a workbook, type in what your cards show, check it, and pass it to any command as
    --edition FILE.
    """


@cards.command(short_help="Print the values, and where each comes from.")
@click.argument("under", nargs=-1, metavar="[KEY]...")
@click.option(
    "--evidence",
    type=click.Choice(EVIDENCE, case_sensitive=False),
    help="Only the values of this origin.",
)
@edition_options
@format_option
def show(edition: Edition, under: tuple[str], evidence: str | None, output_format: str) -> None:
    """Print every value and where it comes from, or those under a KEY such as church.*.time."""
    from analysis.studies.cards import card_table

    table = card_table(edition, under)
    if evidence:
        table = table[table["evidence"] == evidence]
    kinds = [kind for kind in EVIDENCE if kind != SINGLE_SOURCE or kind in set(table["evidence"])]
    notes = [_tally(edition, table), " ".join(f"{kind}: {MEANINGS[kind]}." for kind in kinds)]
    if output_format in ("table", "markdown"):
        table = table[["key", "value", "evidence"]]
    shown = _folded(table) if output_format == "table" else table
    print_table(shown, output_format, title=edition.game.title, notes=notes)


@cards.command(short_help="Write a worksheet to fill in.")
@click.argument("file", type=PATH)
@edition_options
@click.option("--overwrite", is_flag=True, help="Replace FILE, and whatever was entered in it.")
def export(edition: Edition, file: Path, overwrite: bool) -> None:
    """Write a worksheet to fill in.

    FILE.xlsx has a sheet for each deck and a row for each card. FILE.csv, .tsv and .txt have a
    row for each value, and FILE.toml is for a text editor.
    """
    write_worksheet(edition, file, overwrite)
    task = TASKS.get(file.suffix.lower(), "Fill in the column 'yours'")
    game = [] if edition.game.name == DEFAULT_GAME else ["--game", edition.game.name]
    command = command_text(["villagesim", "cards", "check", *game, str(file)])
    note(f"Wrote {file}. {task}, then run: {command}")


@cards.command(short_help="Check the values that you have entered.")
@click.argument("file", type=PATH_OR_NAME, required=False)
@game_option
@set_option
@click.option(
    "--play", is_flag=True, help="Also play games, and compare their scores with people's."
)
@practice_option
@format_option
def check(
    file: str | None, game: str, changes: tuple[str], play: bool, practice: int, output_format: str
) -> None:
    """List the mistakes in a file of card values, what it changes and what is still a guess.

    With --play, FILE may be left out, for the built-in values.
    """
    if not (file or play):
        raise InputError("Name the FILE to check, or give --play to try the built-in values.")
    try:
        edition = load_edition(find_game(game), file, changes)
    except EditionError as error:
        heading = f"{counted(len(error.problems), 'mistake')}:"
        raise InputError("\n".join([heading, *(text for _, text in error.problems)])) from None
    if file and not (play and output_format in ("csv", "json")):
        _print_values(edition, Path(file), output_format)
    if play:
        from analysis.cli.real_play import print_comparison

        print_comparison(edition, practice, output_format)


def _print_values(edition: Edition, file: Path, output_format: str) -> None:
    from analysis.studies.cards import card_table, difference_table

    table, differences = card_table(edition), difference_table(edition)
    verdict = f"{file} has no mistakes. {_tally(edition, table)}"
    if output_format in ("csv", "json"):
        print_table(table, output_format, notes=[verdict])
        return
    echo((markdown_text(verdict) if output_format == "markdown" else verdict) + "\n")
    assumed = table[_is_stand_in(edition, table)]
    if file.suffix.lower() in WORKBOOKS:
        for stack, (before, now) in resized_stacks(edition).items():
            echo(f"{stack}: {counted(now, 'card')} in place of {before}.\n")
        differences, assumed = _by_sheet(edition, differences, assumed)
    if differences.empty:
        echo("No value differs from the built-in ones.\n")
    else:
        print_table(differences, output_format, title="Different from the built-in values")
    _print_assumed(assumed, output_format)


def _by_sheet(edition: Edition, *tables: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The tables with a workbook's names for the values in place of their keys."""
    names = plain_names(built_in_edition(edition.game)) | plain_names(edition)
    for table in tables:
        named = table.drop(columns="key")
        for place, column in enumerate(("sheet", "name")):
            named.insert(place, column, [names[key][place] for key in table["key"]])
        yield named


def _folded(table: pd.DataFrame) -> pd.DataFrame:
    """A long value goes on in further rows, so that it does not widen all the others."""
    parts = table["value"].apply(textwrap.wrap, width=VALUE_WIDTH)
    rows = table.assign(value=parts).explode("value")
    rows.loc[rows.index.duplicated(), ["key", "evidence"]] = ""
    return rows


def _is_stand_in(edition: Edition, table: pd.DataFrame) -> pd.Series[bool]:
    from analysis.studies.provenance import assumed_keys

    return table["key"].isin(assumed_keys(edition))


def _tally(edition: Edition, table: pd.DataFrame) -> str:
    is_ruling = (table["evidence"] == ASSUMED) & ~_is_stand_in(edition, table)
    counts = table["evidence"][~is_ruling].value_counts()
    names = {USER: "yours", "rulebook": "from the rulebook", SINGLE_SOURCE: "from a single source"}
    parts = [f"{counts[each]} {names.get(each, each)}" for each in EVIDENCE if each in counts]
    parts += [counted(is_ruling.sum(), "ruling") + " of ours"] if is_ruling.any() else []
    return f"{counted(len(table), 'value')}{': ' if parts else ''}{', '.join(parts)}."


def _print_assumed(assumed: pd.DataFrame, output_format: str) -> None:
    if assumed.empty:
        echo("No value is still assumed.")
        return
    first = assumed.sort_values("matters", ascending=False, kind="stable")
    if "sheet" in first:
        sheets = first.groupby("sheet", sort=False)["matters"]
        summary = sheets.agg(values="size", matter_most="sum").reset_index()
        advice = f"Where a row is already right, choose yes under '{CHECKED}'."
    else:
        under = first["key"].str.split(".").str[0].rename("under")
        groups = first["key"].groupby(under, sort=False)
        summary = groups.agg(values="size", keys=_first_few).reset_index()
        most = assumed["matters"].sum()
        advice = f"Of these, {most} are marked as mattering most, and are named first."
    notes = [advice, "To list them all: villagesim cards show --evidence assumed --edition FILE"]
    print_table(summary, output_format, title="Still assumed", notes=notes)


def _first_few(keys: pd.Series[str]) -> str:
    return ", ".join([*keys[:MAX_KEYS_NAMED], *(["..."] if len(keys) > MAX_KEYS_NAMED else [])])
