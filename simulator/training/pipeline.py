"""The two halves of `train`: the heuristic's weights, and a network with its learning curve."""

import logging
from collections.abc import Callable

from simulator.players.bots import parse_bot, suited_to
from simulator.players.parameters import Parameters, shipped_parameters
from simulator.players.stored_network import StoredNetwork
from simulator.runs.local import usable_cores
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.assessment import as_bot, win_rate
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import TrainConfig
from simulator.training.fitting import fit_weights
from simulator.training.objective import Objective
from simulator.training.starting import best_start
from simulator.training.trainer import Trainer

CURVE_POINTS, CURVE_GAMES, CURVE_WIDTH = 10, 1000, 40
log = logging.getLogger("simulator")


def train_weights(
    objective: Objective,
    start: Parameters | None,
    games: int,
    checkpoint: Checkpoint,
    settings: Settings,
    progress: Progress,
) -> Parameters:
    """Fit the heuristic's weights. Without `start`, some of the games go to choosing one."""
    count, spent = _counter(progress, games, checkpoint), 0
    if not start:
        best, spent = best_start(objective, games, settings, count, checkpoint.recall)
        progress.pause()
        log.info("Starting from the %s player's weights.", best.name)
        general = shipped_parameters(objective.edition.game)
        start = general.model_copy(update={"weights": best.weights})
    log.info("Fitting the heuristic's weights.")
    fitted = fit_weights(objective, start, games - spent, settings, count, checkpoint.recall)
    progress.pause()
    assert fitted.fitted
    fit = fitted.fitted.model_copy(update={"games": spent + fitted.fitted.games})
    return fitted.without_networks().model_copy(update={"fitted": fit})


def train_network(
    config: TrainConfig, checkpoint: Checkpoint, workers: int | None, progress: Progress
) -> StoredNetwork:
    """Train a network.

    Now and then it plays a match for the learning curve, which changes no weight.
    """
    edition, players = config.scenarios[0][:2]
    rivals = [config.opponents[place] for place in suited_to(config.opponents, players)]
    rival = rivals[0] if rivals else parse_bot(config.game, "heuristic")
    log.info(f"Training the network. Its wins against {rival.spec}, with {players} players:")
    shown = CURVE_POINTS * checkpoint.played // config.games

    def on_round(trainer: Trainer) -> None:
        nonlocal shown
        progress.update(trainer.played, config.games, float("inf"))
        if (point := CURVE_POINTS * trainer.played // config.games) > shown:
            learner = as_bot([trainer.network()], config.strategy)
            games, shown = min(CURVE_GAMES, config.games), point
            wins = win_rate(edition, players, learner, rival, games, Settings(workers))
            progress.pause()
            log.info(f"{trainer.played:>13,} games {wins:4.0%} {'#' * round(CURVE_WIDTH * wins)}")

    network = checkpoint.trained(config, lambda: workers or usable_cores(), on_round)
    progress.pause()
    return network


def _counter(progress: Progress, planned: int, checkpoint: Checkpoint) -> Callable[[int], None]:
    played = 0

    def count(games: int) -> None:
        nonlocal played
        played += games
        if not checkpoint.is_recalling:  # what was played before would inflate the rate
            progress.update(min(played, planned), planned, float("inf"))

    return count
