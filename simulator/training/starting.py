"""Chooses the weights that a training starts from.

Fitting improves a plan but seldom finds another, so it has to start near the right one. And a plan
may pay only once it is fitted to the edition, so each is given a short fit before they are judged.
"""

import logging
from collections.abc import Callable
from dataclasses import replace

from simulator.players.parameters import Parameters, shipped_names, shipped_parameters
from simulator.runs.local import play_rows
from simulator.runs.settings import Settings
from simulator.training.fitting import MIN_FIT_GAMES, Recall, fit_weights
from simulator.training.objective import Objective

MAX_TRIAL_GAMES = 20 * MIN_FIT_GAMES  # for one player's short fit
MAX_TRIAL_SHARE = 1 / 2  # of the training's games, for all of them
JUDGING_GAMES = 400  # for one player, at each table size
log = logging.getLogger("simulator")


def best_start(
    objective: Objective,
    games: int,
    settings: Settings,
    on_progress: Callable[[int], None] = lambda games_added: None,
    recall: Recall = lambda work: work(),
) -> tuple[Parameters, int]:
    """The built-in player that does best after a short fit, and how many of `games` that took.

    None is rewarded for its style. If `games` is too few to fit them all, they are judged as they
    are, and the games are left whole.
    """
    game, trial = objective.edition.game, replace(objective, self_play=False, reward_shaping={})
    players = [shipped_parameters(game, name) for name in shipped_names(game)]
    each = min(int(MAX_TRIAL_SHARE * games / len(players)), MAX_TRIAL_GAMES)
    each -= each % MIN_FIT_GAMES
    spent = 0
    if each:
        log.info("Trying each built-in player's plan for %s games.", f"{each:,}")
        for index, start in enumerate(players):
            players[index] = fit_weights(trial, start, each, settings, on_progress, recall)
        spent = len(players) * (each + JUDGING_GAMES * len(objective.players))
    return max(players, key=lambda player: _points(trial, player, settings.workers)), spent


def _points(trial: Objective, player: Parameters, workers: int | None) -> float:
    """A player's points, measured on other games than those of its fit."""
    objective, total = replace(trial, seed=trial.seed ^ 1), 0.0
    for players in objective.players:
        plan = replace(objective.plan(players, player), games=JUDGING_GAMES)
        total += objective.points(play_rows(plan, workers), players)
    return total
