"""`stats`, `chart` and `report`, which show the findings of games already played."""

from __future__ import annotations

import glob
import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analysis.cli.options import PATH, format_option, game_option, margin_option, overwrite_option
from analysis.cli.output import echo, note, print_table
from analysis.jobs.file_names import check_folder_name
from analysis.margin import Margin

if TYPE_CHECKING:
    from analysis.report.finding import Finding

where_option = click.option(
    "--where",
    multiple=True,
    metavar="FILTER",
    help='Count only some players, as in "seat == 1 and church != none". Repeatable.',
)


def matching(paths: Iterable[Path]) -> tuple[Path, ...]:
    """Expand patterns such as part-*, which the shells of Windows leave to the program."""
    found: list[Path] = []
    for path in paths:
        names = [] if os.path.lexists(path) else glob.glob(str(path))  # noqa: PTH207 - may be absolute
        found += sorted(map(Path, names)) or [path]
    return tuple(found)


def print_findings(findings: Sequence[Finding], output_format: str) -> None:
    """Print a table for each finding. As CSV or JSON, print one table, with the notes on stderr."""
    from analysis.report.exhibit import numbers

    if output_format in ("csv", "json"):
        print_table(numbers(findings), output_format)
        notes = [line for each in findings for line in (*each.notes, each.footer)]
        note("\n".join(dict.fromkeys(notes)))
        return
    for finding in findings:
        scope = finding.provenance.scope + ("; observed" if finding.observed else "")
        notes = [line for line in (finding.detail, *finding.notes, finding.footer) if line]
        title = finding.claim if finding.headline else finding.title
        if not finding.rows:
            echo(f"{title} ({scope}). {finding.detail}\n")
        else:
            print_table(finding.shown, output_format, title=f"{title} ({scope})", notes=notes)


def print_names(names: dict[str, str]) -> None:
    width = max(map(len, names))
    for name, text in names.items():
        echo(f"{name:{width}}  {text}")


@click.command()
@click.argument("runs", nargs=-1, required=True, type=PATH, metavar="RUN...")
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN[,...]",
    help="What to group by: seat, bot, church or any other column.  [default: seat]",
)
@click.option(
    "--metric", metavar="COLUMN", help="Show the average of this, such as score, not the win rate."
)
@click.option("--question", metavar="NAME", help="Answer one of the report's questions instead.")
@click.option(
    "--list",
    "listing",
    is_flag=True,
    help="List the questions and the columns that you can ask for.",
)
@where_option
@margin_option
@format_option
def stats(
    runs: tuple[Path, ...],
    by: tuple[str, ...],
    metric: str | None,
    question: str | None,
    listing: bool,
    where: tuple[str, ...],
    margin: float,
    output_format: str,
) -> None:
    """Print win rates, with how far luck may have moved them and whether they really differ.

    RUN is a folder of games, as `simulate` or `balance` writes it.

    \b
    villagesim stats run --by church
    villagesim stats run --by board --metric score --where "seat == 1"
    villagesim stats run --question opening
    """
    from analysis.report.folders import Folders
    from analysis.report.plain.questions import tabulate

    if question is not None and (by or metric):
        raise click.UsageError("--question takes no --by or --metric.")
    folders = Folders.open(matching(runs))
    if listing:
        print_names(folders.questions())
        echo("\n" + textwrap.fill(f"Columns: {', '.join(folders.samples()[0].types)}", 100))
    elif question is not None:
        findings = folders.findings(Margin(margin), where, [question.strip().lower()])
        print_findings(findings, output_format)
    else:
        columns = " ".join(by or ["seat"]).replace(",", " ").split()
        tables = tabulate(folders.samples(where), columns, metric or "win", Margin(margin))
        print_findings(tables, output_format)


@click.command()
@click.argument("words", nargs=-1, metavar="RUN... NAME[,NAME...]")
@click.option("--out", type=PATH, metavar="FILE", help="The picture: .png, .svg or .pdf.")
@click.option("--list", "listing", is_flag=True, help="List the charts, or those that RUN has.")
@click.option("--title", help="Your own title.  [default: what the chart shows]")
@click.option(
    "--size",
    default="1280",
    show_default=True,
    metavar="W[xH]",
    help="The width, or width x height, in pixels.",
)
@where_option
@margin_option
@overwrite_option
@game_option
def chart(
    words: tuple[str, ...],
    out: Path | None,
    listing: bool,
    title: str | None,
    size: str,
    where: tuple[str, ...],
    margin: float,
    overwrite: bool,
    game: str,
) -> None:
    """Draw a chart, and write its numbers (.csv) and a description (.alt.txt) beside it.

    RUN is a folder of games, and NAME one of its charts. Several numbers of players, folders or
    names are drawn side by side.

    \b
    villagesim chart out church --out church.png
    villagesim chart before after seat --out seats.svg --size 1200x675
    """
    from analysis.report import pictures
    from analysis.report.plain.questions import catalogue
    from simulator.games import find_game

    paths = matching(PATH.convert(word, None, None) for word in (words if listing else words[:-1]))
    if listing and paths:
        print_names(pictures.chart_names(paths))
    elif listing:
        print_names({question.name: question.text for question in catalogue(find_game(game))})
        note("The folder of an experiment has more: villagesim chart DIR --list")
    elif not paths or out is None:
        raise click.UsageError("Give a run, a chart's name and --out FILE, or use --list.")
    else:
        pixels = pictures.parse_size(size)
        pictures.check_chart(out, overwrite)
        exhibit = pictures.find_exhibit(paths, words[-1], Margin(margin), where)
        drawn = exhibit.chart if title is None else replace(exhibit.chart, title=title)
        files = pictures.save_chart(drawn, exhibit.numbers, out, overwrite, pixels)
        echo(drawn.alt_text)
        note(f"Wrote {', '.join(map(str, files))}")


@click.command()
@click.argument("runs", nargs=-1, required=True, type=PATH, metavar="RUN...")
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A folder for the report.")
@where_option
@margin_option
@overwrite_option
def report(
    runs: tuple[Path, ...], out: Path, where: tuple[str, ...], margin: float, overwrite: bool
) -> None:
    """Write DIR/index.html, DIR/report.md, and charts with their numbers.

    RUN is a folder of simulate, balance, compare, sensitivity or tournament. Games with the same
    rules, card values and players are counted together, and the others are shown separately.
    """
    from analysis.report.summary import summary_lines
    from analysis.report.write import report_on

    check_folder_name(out)
    echo("\n".join(summary_lines(report_on(matching(runs), out, Margin(margin), where, overwrite))))
    echo(f"Report: {out / 'index.html'}")
