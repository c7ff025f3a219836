"""villagesim report"""

from pathlib import Path

import click

from analysis.cli.options import PATH, overwrite_option
from analysis.cli.output import say
from analysis.cli.reading import margin_option, where_option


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

    RUN is a folder of simulate, balance, compare, sensitivity or tournament. Runs with equal
    rules, card values and players are pooled, and the others are kept apart.
    """
    from analysis.report.summary import summary_lines
    from analysis.report.write import report_on

    say("\n".join(summary_lines(report_on(runs, out, margin, where, overwrite))))
    say(f"Report: {out / 'index.html'}")
