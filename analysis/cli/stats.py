"""villagesim stats"""

import textwrap
from pathlib import Path

import click

from analysis.cli.options import PATH, format_option
from analysis.cli.output import say
from analysis.cli.reading import margin_option, print_findings, print_names, where_option


@click.command()
@click.argument("runs", nargs=-1, required=True, type=PATH, metavar="RUN...")
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN[,...]",
    help="What to group by: seat, bot, church or any other column.  [default: seat]",
)
@click.option("--metric", metavar="COLUMN", help="A number column to average in place of wins.")
@click.option("--question", metavar="NAME", help="Answer one of the report's questions instead.")
@click.option("--list", "listing", is_flag=True, help="Name the questions and the columns.")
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
    """Print win rates, with intervals and verdicts.

    \b
    villagesim stats run --by church
    villagesim stats run --by board --metric score --where "seat == 1"
    villagesim stats run --question opening
    """
    from analysis.report.folders import Folders
    from analysis.report.plain.questions import tabulate

    if question is not None and (by or metric):
        raise click.UsageError("--question takes no --by or --metric.")
    folders = Folders.open(runs)
    if listing:
        print_names(folders.questions())
        say("\n" + textwrap.fill(f"Columns: {', '.join(folders.samples()[0].types)}", 100))
    elif question is not None:
        print_findings(folders.findings(margin, where, [question.strip().lower()]), output_format)
    else:
        columns = " ".join(by or ["seat"]).replace(",", " ").split()
        tables = tabulate(folders.samples(where), columns, metric or "win", margin)
        print_findings(tables, output_format)
