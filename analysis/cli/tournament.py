"""villagesim tournament"""

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.job import Job, long_run
from analysis.cli.reading import margin_option
from analysis.cli.studies import print_study, save_tables


@click.command()
@click.option(
    "--bots",
    metavar="SPEC[,SPEC...]",
    help="The players. As many as there are seats make one table; more play in every "
    "combination; fewer share the seats evenly.  [default: heuristic and its named strategies]",
)
@options.players_option
@options.games_option(defaults.TOURNAMENT_GAMES, "Games in all, shared among the tables.")
@margin_option
@options.format_option
@long_run()
def tournament(
    job: Job, bots: str | None, players: int, games: int, margin: float, output_format: str
) -> None:
    """Measure the strength of players, passing each through every seat and board.

    \b
      villagesim tournament --players 2 --bots mcts:256,heuristic,random --games 1200
      villagesim tournament --bots mcts:256,heuristic,heuristic,heuristic --games 800
    """
    from analysis.stats.contrasts import check_margin
    from analysis.studies import tournament as study

    check_margin(margin)
    named = [f"heuristic:{strategy.name}" for strategy in job.edition.game.strategies]
    entrants = job.bots(bots or ["heuristic", *named])
    plan = study.plan_tournament(job.edition, players, entrants, games, job.seed)
    run = job.study.play({study.RUN: plan})[study.RUN]
    if findings := study.run_findings(run, job.study.command, margin):
        print_study(findings, findings[0].table, output_format)
        save_tables(job.study, {finding.name: finding.table for finding in findings})
