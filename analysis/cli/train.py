"""villagesim train"""

from pathlib import Path
from typing import Any

import click

from analysis.cli import options
from analysis.cli.output import say
from analysis.cli.progress import Meter
from analysis.requests import TrainRequest


@options.requesting(TrainRequest)
@click.option("--out", type=options.PATH, required=True, metavar="FILE", help="The player file.")
@click.option(
    "--from",
    "start",
    metavar="NAME_OR_FILE",
    help="The player to start from. A named strategy keeps its style.  "
    "[default: the built-in weights that do best after a short fit]",
)
@click.option(
    "--against",
    "--bots",
    metavar="SPEC[,SPEC...]",
    help="The only opponents.  [default: itself, and the built-in heuristics]",
)
@click.option(
    "--players",
    type=options.Counts(),
    help="The table sizes to fit to, all at once.  [default: all]",
)
@options.games_option("Games to fit the weights on. The network's are in proportion.")
@click.option("--no-network", is_flag=True, help="Fit only the weights, which `heuristic` uses.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint beside the file.")
@options.seed_option
@options.workers_option
@click.option("--overwrite", is_flag=True, help="Replace the player file and its checkpoint.")
@options.game_option
@options.edition_option
@options.set_option
def train(out: Path, resume: bool, workers: int | None, overwrite: bool, **given: Any) -> None:
    """Fit a player to an edition, for use as heuristic:FILE or mcts:N:FILE.

    \b
      villagesim train --edition mine.xlsx --out mine.toml
      villagesim balance --edition mine.xlsx --bots heuristic:mine.toml --out out
    """
    from analysis.jobs.train import train

    request = TrainRequest.of(given)
    train(request, out, resume, overwrite, workers, Meter())
    searching = f" or mcts:1000:{out}" * (not request.no_network)
    say(f"Wrote {out}. Play it as heuristic:{out}{searching}")
