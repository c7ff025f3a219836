"""`villagesim practise`"""

import click

from analysis.cli import options
from analysis.cli.long_runs import NumberList
from analysis.cli.output import note, print_table
from analysis.cli.progress import Meter
from simulator.editions.edition import Edition
from simulator.runs.settings import Settings


@click.command()
@options.edition_options
@click.option("--players", type=NumberList(), help="Players at the table.  [default: all]")
@options.practice_option
@click.option("--dry-run", is_flag=True, help="Only estimate the time.")
@options.workers_option
@options.scheduler_option
@options.format_option
def practise(
    edition: Edition,
    players: list[int] | None,
    practice: int,
    dry_run: bool,
    workers: int | None,
    scheduler: str | None,
    output_format: str,
) -> None:
    """Let the computer players practise on your card values, and say how good they are.

    Every command does this by itself when it meets new card values. What they learn is kept,
    so this gets the wait over with beforehand:

    \b
      villagesim practise --edition mine.xlsx
    """
    from analysis.jobs.practise import practise
    from analysis.report import assessment

    settings, game = Settings(workers, scheduler=scheduler, dry_run=dry_run), edition.game
    found = practise(edition, players, practice, settings, Meter())
    if dry_run:
        note("This was a dry run: nothing was trained.")
    elif output_format in ("csv", "json"):
        print_table(assessment.assessment_table(game, found), output_format)
    else:
        notes = assessment.assessment_sentences(game, found)
        title = "How good the players are, in percentage points of win rate"
        print_table(assessment.shown_table(game, found), output_format, title=title, notes=notes)
