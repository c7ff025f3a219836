"""villagesim sensitivity"""

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.job import Job, long_run
from analysis.cli.output import note
from analysis.cli.reading import margin_option
from analysis.cli.studies import against_option, print_study, save_tables
from simulator.play.plan import Plan


@click.command()
@options.player_counts_option("4")
@options.bots_option()
@click.option(
    "--editions",
    type=options.Count(),
    default=defaults.EDITIONS,
    show_default=True,
    help="Editions to draw.",
)
@options.games_option(
    defaults.EDITION_GAMES, "Games for each arm in each edition. The other runs grow with it."
)
@against_option
@margin_option
@options.format_option
@long_run()
def sensitivity(
    job: Job,
    players: tuple[int, ...],
    bots: str,
    editions: int,
    games: int,
    against: str | None,
    margin: float,
    output_format: str,
) -> None:
    """Find out which findings survive the assumed card values.

    Draws editions from the plausible ranges of every value that is still a stand-in, and repeats
    the balance study on each; then with other players, and under each switchable ruling. It also
    ranks the values by how far they move the findings. --dry-run estimates the time.
    """
    from analysis.stats.contrasts import check_margin
    from analysis.studies.sensitivity import study as study

    check_margin(margin)
    tables = [Plan.for_table(job.edition, n, job.bots(bots), games, job.seed) for n in players]
    scope = study.Scope(editions, games, study.other_players(job.edition.game, against, job.bots))
    runs = study.play_sensitivity(job.study, tables, scope)
    hurried = job.study.interrupted
    if hurried:
        note("These are the findings alone. `villagesim report` tests them on the games so far.")
    studies = study.robustness(job.study.file.notes, runs, margin, hurried)
    findings = study.findings_from(studies, job.study.command)
    print_study(findings, study.joined_table(findings), output_format)
    save_tables(job.study, {f.name: study.joined_table(findings, f.name) for f in findings})
