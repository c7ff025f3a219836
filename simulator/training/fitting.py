"""Fits the heuristic's weights with CMA-ES."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition, built_in_edition
from simulator.engine.weights import guesses
from simulator.files.short_names import short_specs
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.parameters import MAX_WEIGHT, Fit, Parameters
from simulator.runs.settings import Settings
from simulator.training.judging import judging
from simulator.training.objective import Objective

POPULATION = 64
GENERATIONS = 150  # the budget is spread over so many, if it allows
MIN_GAMES = 48  # for one candidate
MIN_FIT_GAMES = POPULATION * MIN_GAMES  # the games of one generation
STEP = 0.3  # the first spread of the candidates, as a share of each weight's size
SIZE_OF_ZERO = 0.5
# An L2 penalty on the distance from the guesses, so that weights which do not matter stay put.
STRAY_POINTS = 0.02
Recall = Callable[[Callable[[], Any]], Any]  # does some work, or gives its result from before


def refit(
    edition: Edition,
    parameters: Parameters,
    players: Sequence[int],
    games: int,
    seed: int,
    settings: Settings,
    restrictions: tuple[Restriction, ...] = (),
    opponents: Sequence[Bot] | None = None,
) -> Parameters:
    """Retune a player against `opponents`, or else itself. A named strategy keeps its style."""
    reward_shaping = shaping_of(edition, parameters.name)
    objective = Objective(
        edition, players, seed, opponents or (), not opponents, reward_shaping, restrictions
    )
    return fit_weights(objective, parameters, games, settings)


def without_search(bot: Bot) -> Bot:
    """The bot without its search, which is too slow to train against.

    Its network alone stands in.
    """
    return replace(bot, method=Method.LEARNED, iterations=0) if bot.network else bot


def shaping_of(edition: Edition, name: str) -> Mapping[str, float]:
    return next((each.reward_shaping for each in edition.game.strategies if each.name == name), {})


def fit_weights(
    objective: Objective,
    start: Parameters,
    games: int,
    settings: Settings,
    on_progress: Callable[[int], None] = lambda games_added: None,
    recall: Recall = lambda work: work(),
) -> Parameters:
    """Fit the weights. The result does not depend on where the games are played."""
    import cma  # slow to import

    # cma warns of an unusually long step.
    warnings.filterwarnings("ignore", "elements of z2", module="cma")
    each = max(games // (POPULATION * GENERATIONS), MIN_GAMES) // len(objective.players)
    generation_games = each * len(objective.players) * POPULATION
    generations = math.ceil(games / generation_games)
    space, rng = _Space(objective.edition, start), np.random.default_rng(objective.seed)
    options: dict[str, object] = {"popsize": POPULATION, "CMA_diagonal": True, "maxstd": STEP}
    options |= {"verbose": -9, "seed": math.nan, "randn": lambda *shape: rng.standard_normal(shape)}
    # Short fits take short steps: they have too few games to undo a long one.
    step = STEP * min(1.0, math.sqrt(generations / GENERATIONS) + 0.2)
    search, means = cma.CMAEvolutionStrategy(space.origin, step, options), []
    with judging(objective, start, each, settings) as judged:
        for generation in range(generations):
            champion, candidates = space.weights(search.mean), search.ask()
            points = recall(
                partial(judged, generation, champion, [*map(space.weights, candidates)])
            )
            losses = [space.straying(x) - p for x, p in zip(candidates, points, strict=True)]
            search.tell(candidates, losses)
            means.append(search.mean.copy())
            on_progress(generation_games)
    # The mean wanders with the luck of the games, so its last third is averaged.
    settled = space.weights(np.mean(means[2 * (generations - 1) // 3 :], axis=0))
    return _parameters(objective, start, settled, generations * generation_games)


class _Space:
    """Weights as CMA-ES sees them: a mean and an early-to-late tilt, scaled by their size."""

    def __init__(self, edition: Edition, start: Parameters) -> None:
        declared = guesses(edition.game.weights)
        self.start = np.array([start.weights[name] for name in declared])
        self.guessed = np.array([(guess.early, guess.late) for guess in declared.values()])
        sizes = abs(self.guessed).max(axis=1, keepdims=True)
        self.sizes = np.where(sizes > 0, sizes, SIZE_OF_ZERO)
        # A weight guessed to be positive throughout stays so, and keeps its meaning.
        self.least = np.where(self.guessed.min(axis=1, keepdims=True) > 0, 0, -MAX_WEIGHT)
        self.origin = np.zeros(self.start.size)

    def weights(self, point: np.ndarray) -> np.ndarray:
        return np.asarray(self._moved(point).clip(self.least, MAX_WEIGHT))

    def straying(self, point: np.ndarray) -> float:
        return STRAY_POINTS * float((((self._moved(point) - self.guessed) / self.sizes) ** 2).sum())

    def _moved(self, point: np.ndarray) -> np.ndarray:
        level, tilt = point.reshape(2, -1)
        return np.asarray(self.start + np.column_stack([level - tilt, level + tilt]) * self.sizes)


def _parameters(
    objective: Objective, start: Parameters, weights: np.ndarray, games: int
) -> Parameters:
    edition = objective.edition
    changed = edition.differences(built_in_edition(edition.game))
    names = short_specs(bot.spec for bot in objective.opponents)  # player files get passed on
    opponents = [names[bot.spec] for bot in objective.opponents]
    fitted = Fit(
        rules_version=edition.game.rules_version,
        seed=objective.seed,
        games=games,
        players=tuple(objective.players),
        opponents=(*(["itself"] if objective.self_play else []), *opponents),
        edition={key: edition.flat[key] for key in changed if key in edition.flat},
    )
    named = zip(guesses(edition.game.weights), map(tuple, weights.round(3).tolist()), strict=True)
    return start.model_copy(update={"weights": dict(named), "fitted": fitted})
