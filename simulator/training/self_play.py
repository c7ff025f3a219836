"""Trains the value network in rounds: play games, then learn from them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.engine.luck import splitmix
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.parameters import Parameters
from simulator.training.experience import gather
from simulator.training.fitting import Objective
from simulator.training.learning import Learner

NOISE = 0.6  # points; makes the players try what they would otherwise never show the network
HEURISTIC_ROUND, SEARCH_ROUND = 6000, 1500  # games
ITERATIONS = 48  # of the searching players
FIRST_RATE, MIDDLE_RATE, LAST_RATE = 2e-3, 4e-4, 1e-4
ROUNDS_RECALLED = 4  # games with search are dear, so each is learned from more than once


def fit_network(
    objective: Objective,
    parameters: Parameters,
    games: tuple[int, int],
    workers: int | None = None,
    on_progress: Callable[[int], None] = lambda games_added: None,
) -> Iterator[tuple[Parameters, int]]:
    """The player after each round, and the games so far: first of heuristics, then of `mcts`.

    The opponents' weights take some seats, so that the network learns what their plans are worth.
    """
    learner = Learner(objective.edition.game.feature_levels, objective.seed, parameters.network)
    plain, searched = _rounds(games[0], HEURISTIC_ROUND), _rounds(games[1], SEARCH_ROUND)
    rates = [
        *np.geomspace(FIRST_RATE, MIDDLE_RATE, len(plain), endpoint=False),
        *np.geomspace(MIDDLE_RATE, LAST_RATE, len(searched) + 1),
    ]
    recalled: list[dict[int, np.ndarray]] = []
    for number, count in enumerate(rounds := plain + searched):
        searches = number >= len(plain)
        bots, fresh = _bots(parameters, objective.opponents, searches), {}
        for players in objective.players:
            each = math.ceil(count / len(objective.players))
            plan = _plan(objective, bots, players, each, number)
            # Neighbouring turns teach much the same, and heuristic games are cheap.
            fresh[players] = gather(plan, parameters.network, workers, 1 if searches else 2)
            on_progress(plan.games)
        recalled = [*recalled[1 - ROUNDS_RECALLED :], fresh] if number > len(plain) else [fresh]
        lessons = {count: np.concatenate([each[count] for each in recalled]) for count in fresh}
        learner.calibrate(fresh)
        learner.learn(lessons, (rates[number], rates[number + 1]))
        parameters = parameters.model_copy(update={"network": learner.stored()})
        yield parameters, sum(rounds[: number + 1])


def _rounds(games: int, size: int) -> list[int]:
    return [min(size, games - start) for start in range(0, games, size)]


def _bots(parameters: Parameters, opponents: Sequence[Bot], searches: bool) -> tuple[Bot, ...]:
    """The player itself takes half of the seats, or more."""
    own = Bot("itself", Method.HEURISTIC, parameters=parameters, noise=NOISE)
    if searches:
        own = replace(own, method=Method.MCTS, iterations=ITERATIONS, noise=0.0)
    styles = [bot.parameters.weights for bot in opponents if bot.parameters]
    rest = [replace(own, parameters=parameters.model_copy(update={"weights": w})) for w in styles]
    return (*[own] * max(len(rest), 1), *rest)


def _plan(
    objective: Objective, bots: tuple[Bot, ...], players: int, games: int, number: int
) -> Plan:
    seed = splitmix(splitmix(objective.seed, number), players)
    tables = np.random.default_rng(seed).integers(len(bots), size=(games, players))
    return Plan(objective.edition, bots, tuple(map(tuple, tables.tolist())), games, seed)
