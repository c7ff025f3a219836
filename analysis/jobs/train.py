"""Fits a player and writes its file, with a checkpoint beside it meanwhile."""

import logging
from pathlib import Path

from analysis.requests import TrainRequest
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.saving import check_new_file, write_whole
from simulator.play.plan import draw_seed
from simulator.players.bots import parse_bots
from simulator.players.parameters import GENERAL, load_parameters, shipped_names
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.fitting import Objective, favours_of
from simulator.training.pipeline import Training

log = logging.getLogger("analysis")


def train(
    request: TrainRequest,
    out: Path,
    resume: bool,
    overwrite: bool,
    workers: int | None,
    progress: Progress,
) -> None:
    Settings(workers)  # checks them
    edition, checkpoint = request.load_edition(), out.with_name(f"{out.name}.checkpoint")
    game, against = edition.game, request.against
    parameters = load_parameters(game, request.start or GENERAL)
    opponents = parse_bots(game, against or [f"heuristic:{name}" for name in shipped_names(game)])
    _check_files(edition, out, checkpoint, resume, overwrite)
    if resume and not checkpoint.exists() and not request.given:
        raise InputError(
            f"There is no {checkpoint} to resume. Check its name, or give the options that say "
            "what to train."
        )
    if (seed := request.seed) is None:
        seed = draw_seed()
        log.info(f"Seed: {seed}")
    counts, favours = request.players or game.player_counts, favours_of(edition, parameters.name)
    objective = Objective(edition, counts, seed, opponents, not against, favours)
    if not resume:
        checkpoint.unlink(missing_ok=True)
    try:
        training = Training(objective, request.games, not request.no_network)
        fitted = training.run(parameters if request.start else None, checkpoint, workers, progress)
    except KeyboardInterrupt:
        progress.pause()
        if checkpoint.exists():
            log.info(f"Stopped. {checkpoint} holds the player so far: add --resume to go on.")
        raise
    check_new_file(out, overwrite)  # again, since hours may have passed
    write_whole(out, fitted.to_toml(game).encode())
    checkpoint.unlink(missing_ok=True)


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
