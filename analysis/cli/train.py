"""`villagesim train`"""

from pathlib import Path
from typing import Any

import click

from analysis.cli import options
from analysis.cli.long_runs import requesting
from analysis.cli.output import echo
from analysis.cli.progress import Meter
from analysis.requests import TrainRequest
from simulator.runs.settings import Settings


@requesting(
    TrainRequest,
    click.option(
        "--out", type=options.PATH, required=True, metavar="FILE", help="The .toml file to write."
    ),
    click.option(
        "--overwrite", is_flag=True, help="Replace the file, and any unfinished training."
    ),
    click.option("--resume", is_flag=True, help="Go on with a training that was stopped."),
    options.workers_option,
    options.scheduler_option,
)
def train(out: Path, resume: bool, overwrite: bool, **given: Any) -> None:
    """Train a computer player of your own, and save it in a file.

    Give it to --bots as learned:FILE, mcts:N:FILE or heuristic:FILE.

    \b
      villagesim train --edition mine.xlsx --out mine.toml
      villagesim balance --edition mine.xlsx --bots learned:mine.toml --out out
    """
    from analysis.jobs.train import train

    settings = Settings(given.pop("workers"), scheduler=given.pop("scheduler"))
    request = TrainRequest.of(given)
    train(request, out, resume, overwrite, settings, Meter())
    others = f"learned:{out}, mcts:1000:{out} or " if not request.no_network else ""
    echo(f"Wrote {out}. Play it as {others}heuristic:{out}")
