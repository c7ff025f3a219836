"""villagesim compare"""

from typing import Any

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.long_runs import long_run
from analysis.cli.monitor import monitored
from analysis.cli.progress import Meter
from analysis.cli.reading import margin_option
from analysis.cli.studies import print_study
from analysis.jobs.job import StudyJob
from analysis.requests import CompareRequest

MOST_ARMS_IN_FULL = 12  # with more, how every level moved is left to the folder and the report


def _arms_option(name: str, metavar: str, text: str) -> options.Decorator:
    return click.option(name, multiple=True, metavar=metavar, help=text)


@long_run(CompareRequest)
@_arms_option("--reserve", "KIND=CARD", "Pursue a card that opponents may not take. Ranks cards.")
@_arms_option("--force", "KIND=NAME", "Pursue a card that others may take, or use an area.")
@_arms_option("--ban", "KIND=NAME", "Do without a card, or an area of the board.")
@_arms_option("--grant", "KIND=WHAT", "Start with a card, or with coins=N, story=N or prestige=N.")
@_arms_option("--variant", "KEY=VALUE|FILE", "The whole table plays with other values.")
@_arms_option("--sweep", "KEY=1..6|a,b,c", "The same for each value. Several form a grid.")
@click.option(
    "--focus",
    metavar="FACTOR[=LEVEL]",
    help="What a variant or sweep is judged by: one level's win rate, or the gap between the "
    "best and the worst level.  [default: seat=1]",
)
@options.players_option
@options.bots_option
@click.option("--tested", metavar="SPEC", help="The tested player.  [default: the first of --bots]")
@options.games_option(
    f"Games for each arm.  [default: {defaults.COMPARE_GAMES:,}; "
    f"with --precision, a cap of {defaults.PRECISION_CAP:,}]",
)
@click.option(
    "--precision",
    type=float,
    metavar="POINTS",
    help="Play until every arm's effect is known to ± this many points of win rate.",
)
@click.option(
    "--strategies/--no-strategies",
    default=None,
    help="Also play each card with the named strategy that uses it best.  "
    "[default: if the tested player is heuristic]",
)
@click.option("--refit", is_flag=True, help="Retune the players for the baseline and every arm.")
@click.option(
    "--refit-games",
    type=options.Count(1000),
    help=f"The budget of each retuning.  [default: {defaults.REFIT_GAMES:,}]",
)
@margin_option
@options.format_option
def compare(output_format: str, **given: Any) -> None:
    """Measure what a card, a value or a house rule causes.

    Plays a baseline and one or more arms on the same dice and cards. Each option below may be
    repeated, and each value is an arm; * makes an arm of each card. The first four bind one
    tested player, who passes through every seat and board.

    \b
    Which church is best?
      villagesim compare --reserve 'church=*'
    Which area of Village's board is missed most?
      villagesim compare --game village --ban 'area=*'
    Which starting coins make the seats fair?
      villagesim compare --sweep start_coins.1=0..2 --sweep start_coins.4=3..5 --focus seat
    At what price is the cloister no better than the others?
      villagesim compare --reserve 'church=*' --sweep church.cloister.time=1..6
    """
    from analysis.jobs.compare import compare

    job = StudyJob(CompareRequest, given, Meter())
    with monitored(job):
        found = compare(job)
        (layout,) = job.record.layouts.values()
        if sum(not arm.restriction for arm in layout.arms) > MOST_ARMS_IN_FULL:
            found = found._replace(findings=[each for each in found.findings if each.headline])
        print_study(job.runner, found, output_format)
