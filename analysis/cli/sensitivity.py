"""villagesim sensitivity"""

from typing import Any

import click

from analysis.cli import options
from analysis.cli.long_runs import long_run
from analysis.cli.monitor import monitored
from analysis.cli.progress import Meter
from analysis.cli.reading import margin_option
from analysis.cli.studies import against_option, print_study
from analysis.jobs.job import StudyJob
from analysis.requests import SensitivityRequest


@long_run(SensitivityRequest)
@options.player_counts_option
@options.bots_option
@click.option(
    "--editions",
    type=options.Count(),
    help="Editions to draw.",
)
@options.games_option("Games for each arm in each edition. The other runs grow with it.")
@against_option
@margin_option
@options.format_option
def sensitivity(output_format: str, **given: Any) -> None:
    """Find out which findings survive the assumed card values.

    Draws editions from the plausible ranges of every value that is still a stand-in, and repeats
    the balance study on each; then with other players, and under each switchable ruling. It also
    ranks the values by how far they move the findings. --dry-run estimates the time.
    """
    from analysis.jobs.sensitivity import sensitivity

    job = StudyJob(SensitivityRequest, given, Meter())
    with monitored(job):
        print_study(job.runner, sensitivity(job), output_format)
