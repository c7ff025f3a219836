"""The two halves of `train`: the heuristic's weights, and a network with its learning curve."""

import logging
from collections.abc import Callable

from simulator.play.plan import Plan
from simulator.players.bots import Bot, parse_bot
from simulator.players.packed import Method
from simulator.players.parameters import Parameters, shipped_parameters
from simulator.players.stored_network import StoredNetwork
from simulator.runs.local import play_rows
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.checkpoint import Checkpoint
from simulator.training.fitting import fit_weights
from simulator.training.objective import Objective
from simulator.training.scouting import train_with_scouting
from simulator.training.self_play import Course, SelfPlay
from simulator.training.starting import best_start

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
    """Without `start`, some of the games go to choosing one."""
    count, spent = _counter(progress, games), 0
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
    course: Course, checkpoint: Checkpoint, workers: int | None, progress: Progress
) -> StoredNetwork:
    """Now and then it plays a match, for the learning curve. That changes no weight."""
    players = min(course.curriculum.players)
    rival = course.opponents[0] if course.opponents else parse_bot(course.game, "heuristic")
    log.info(f"Training the network. Its wins against {rival.spec}, with {players} players:")
    shown = 0

    def on_round(played: int, training: SelfPlay | None) -> None:
        nonlocal shown
        progress.update(played, course.games, float("inf"))
        if training and (point := CURVE_POINTS * played // course.games) > shown:
            bots = Bot("learner", Method.LEARNED, network=training.network()), rival
            games, lineup = min(CURVE_GAMES, course.games), (0, *[1] * (players - 1))
            plan = Plan(course.curriculum.editions[0], bots, (lineup,), games, course.seed)
            rows = play_rows(plan, workers)
            wins, shown = rows["win"][rows["tested"]].mean(), point
            progress.pause()
            log.info(f"{played:>13,} games {wins:4.0%} {'#' * round(CURVE_WIDTH * wins)}")

    network = train_with_scouting(course, checkpoint, workers, on_round)
    progress.pause()
    return network


def _counter(progress: Progress, planned: int) -> Callable[[int], None]:
    played = 0

    def count(games: int) -> None:
        nonlocal played
        played += games
        progress.update(min(played, planned), planned, float("inf"))

    return count
