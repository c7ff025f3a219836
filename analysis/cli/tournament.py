"""villagesim tournament"""

from typing import Any

import click

from analysis.cli import options
from analysis.cli.long_runs import long_run
from analysis.cli.monitor import monitored
from analysis.cli.progress import Meter
from analysis.cli.reading import margin_option
from analysis.cli.studies import print_study
from analysis.jobs.job import StudyJob
from analysis.requests import TournamentRequest


@long_run(TournamentRequest)
@click.option(
    "--bots",
    metavar="SPEC[,SPEC...]",
    help="The players. As many as there are seats make one table; more play in every "
    "combination; fewer share the seats evenly.  [default: heuristic and its named strategies]",
)
@options.players_option
@options.games_option("Games in all, shared among the tables.")
@margin_option
@options.format_option
def tournament(output_format: str, **given: Any) -> None:
    """Measure the strength of players, passing each through every seat and board.

    \b
      villagesim tournament --players 2 --bots mcts:256,heuristic,random --games 1200
      villagesim tournament --bots mcts:256,heuristic,heuristic,heuristic --games 800
    """
    from analysis.jobs.tournament import tournament

    job = StudyJob(TournamentRequest, given, Meter())
    with monitored(job):
        print_study(job.runner, tournament(job), output_format)
