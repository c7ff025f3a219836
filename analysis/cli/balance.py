"""villagesim balance"""

from typing import Any

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.job import Job, long_run
from analysis.cli.output import note, say
from analysis.cli.reading import margin_option
from analysis.cli.studies import against_option
from simulator.runs.study import SavedStudy


@click.command()
@options.player_counts_option()
@options.bots_option()
@options.games_option(
    None,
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
@long_run(out_required=True)
def balance(job: Job, margin: float, **asked: Any) -> None:
    """Play games and write a balance report: the main job.

    At each player count it plays plain games, for the seats, the boards and what winners do, and
    an experiment that reserves each card in turn, for what the cards cause. The runs are kept in
    DIR/runs/, and the report is DIR/index.html and DIR/report.md.
    """
    from analysis.report.summary import summary_lines
    from analysis.stats.contrasts import check_margin
    from analysis.studies import balance as study

    check_margin(margin)
    study.play_balance(job.study, study.Request(**asked), job.edition, job.seed, job.bots)
    if job.study.interrupted or not any(run.games_played for run in job.study.runs):
        findings = study.findings_so_far(SavedStudy.open(job.study.path), margin)
        say(
            "\n".join(summary_lines(findings)) or "Too few games have been played to show anything."
        )
        return
    note("Writing the report.")
    from analysis.report.write import report_into  # matplotlib is slow to import

    say("\n".join(summary_lines(report_into(job.study, margin))))
    say(f"Report: {job.study.path / 'index.html'}")
