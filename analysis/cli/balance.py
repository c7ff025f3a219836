"""villagesim balance"""

from typing import Any

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.long_runs import long_run
from analysis.cli.monitor import monitored
from analysis.cli.output import say
from analysis.cli.progress import Meter
from analysis.cli.reading import margin_option
from analysis.cli.studies import TOO_FEW, against_option
from analysis.jobs.job import StudyJob
from analysis.requests import BalanceRequest


@long_run(BalanceRequest)
@options.player_counts_option
@options.bots_option
@options.games_option(
    "Games for each player count, and for each of its arms.  "
    f"[default: {defaults.BALANCE_GAMES:,}, and {defaults.BALANCE_ARM_GAMES:,} an arm, or fewer "
    "if there are many]",
)
@click.option(
    "--thorough",
    is_flag=True,
    help="Also test each finding on other card values, players and rulings. Takes far longer.",
)
@click.option(
    "--editions",
    type=options.Count(),
    help=f"Editions that --thorough draws.  [default: {defaults.EDITIONS}]",
)
@against_option
@margin_option
def balance(**given: Any) -> None:
    """Play games and write a balance report: the main job.

    At each player count it plays plain games, for the seats, the boards and what winners do, and
    an experiment that reserves each card in turn, for what the cards cause. The runs are kept in
    DIR/runs/, and the report is DIR/index.html and DIR/report.md.
    """
    from analysis.jobs.balance import balance
    from analysis.report.summary import summary_lines

    job = StudyJob(BalanceRequest, given, Meter())
    with monitored(job):
        say("\n".join(summary_lines(balance(job))) or TOO_FEW)
        if job.record.outputs and not job.runner.interrupted:
            say(f"Report: {job.folder.path / 'index.html'}")
