"""villagesim train"""

from pathlib import Path

import click

from analysis.cli import options
from analysis.cli.long_runs import HOW, typed_options
from analysis.cli.output import note, say
from analysis.cli.progress import Meter
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.saving import check_new_file, write_whole
from simulator.players.bots import parse_bots
from simulator.players.parameters import GENERAL, load_parameters, shipped_names
from simulator.training.fitting import Objective, favours_of
from simulator.training.pipeline import GAMES, Training


@click.command()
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
@options.games_option(GAMES, "Games to fit the weights on. The network's are in proportion.")
@click.option("--no-network", is_flag=True, help="Fit only the weights, which `heuristic` uses.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint beside the file.")
@options.seed_option
@options.workers_option
@click.option("--overwrite", is_flag=True, help="Replace the player file and its checkpoint.")
@options.edition_options
def train(
    edition: Edition,
    out: Path,
    start: str | None,
    against: str | None,
    players: tuple[int, ...] | None,
    games: int,
    no_network: bool,
    resume: bool,
    seed: int | None,
    workers: int | None,
    overwrite: bool,
) -> None:
    """Fit a player to an edition, for use as heuristic:FILE or mcts:N:FILE.

    \b
      villagesim train --edition mine.xlsx --out mine.toml
      villagesim balance --edition mine.xlsx --bots heuristic:mine.toml --out out
    """
    game, checkpoint = edition.game, out.with_name(f"{out.name}.checkpoint")
    parameters = load_parameters(game, start or GENERAL)
    opponents = parse_bots(game, against or [f"heuristic:{name}" for name in shipped_names(game)])
    _check_files(edition, out, checkpoint, resume, overwrite)
    if resume and not checkpoint.exists() and typed_options() <= {*HOW, "overwrite"}:
        raise InputError(
            f"There is no {checkpoint} to resume. Check its name, or give the options that say "
            "what to train."
        )
    seed, favours = options.seed_or_drawn(seed), favours_of(edition, parameters.name)
    objective = Objective(
        edition, players or game.player_counts, seed, opponents, not against, favours
    )
    if not resume:
        checkpoint.unlink(missing_ok=True)
    meter = Meter()
    try:
        training = Training(objective, games, not no_network)
        fitted = training.run(parameters if start else None, checkpoint, workers, meter)
    except KeyboardInterrupt:
        meter.pause()
        if checkpoint.exists():
            note(f"Stopped. {checkpoint} holds the player so far: add --resume to go on.")
        raise
    check_new_file(out, overwrite)  # again, since hours may have passed
    write_whole(out, fitted.to_toml(game).encode())
    checkpoint.unlink(missing_ok=True)
    say(f"Wrote {out}. Play it as heuristic:{out}" + f" or mcts:1000:{out}" * (not no_network))


def _check_files(
    edition: Edition, out: Path, checkpoint: Path, resume: bool, overwrite: bool
) -> None:
    if "," in str(out):
        raise InputError(f"{out} has a comma in it, so --bots could not name it.")
    for path in filter(Path.exists, (out, checkpoint)):
        try:
            load_parameters(edition.game, str(path.absolute()))
        except InputError:
            raise InputError(f"{path} is not a player file of this game. Choose another.") from None
    check_new_file(out, overwrite)
    if checkpoint.exists() and not (resume or overwrite):
        raise InputError(f"{checkpoint} is an unfinished training. Add --resume or --overwrite.")
