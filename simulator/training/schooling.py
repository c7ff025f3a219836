"""Trains the value network in rounds: play games, then learn from them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.batch.local import usable_cores
from simulator.batch.plan import Plan
from simulator.core.editions import Edition
from simulator.core.luck import splitmix
from simulator.players.bots import Bot
from simulator.players.mind import Method
from simulator.players.profiles import Profile
from simulator.training.experience import gather
from simulator.training.learning import Learner

NOISE = 0.6  # points; makes the players try what they would otherwise never show the network
HEURISTIC_ROUND, SEARCH_ROUND = 6000, 1500  # games
ITERATIONS = 48  # of the searching players
FIRST_RATE, MIDDLE_RATE, LAST_RATE = 2e-3, 4e-4, 1e-4
ROUNDS_RECALLED = 4  # games with search are dear, so each is learned from more than once


def fit_network(
    edition: Edition,
    profile: Profile,
    others: Sequence[Profile],
    players: Sequence[int],
    games: tuple[int, int],
    seed: int,
    workers: int | None = None,
    on_progress: Callable[[int], None] = lambda games_added: None,
) -> Iterator[Profile]:
    """The player after each round. `games` are those of heuristic players, then of `mcts`.

    `others` take some of the seats, so that the network also learns what their plans are worth.
    """
    learner = Learner(edition.game.feature_levels, seed, profile.network)
    plain, searched = _rounds(games[0], HEURISTIC_ROUND), _rounds(games[1], SEARCH_ROUND)
    rates = [
        *np.geomspace(FIRST_RATE, MIDDLE_RATE, len(plain), endpoint=False),
        *np.geomspace(MIDDLE_RATE, LAST_RATE, len(searched) + 1),
    ]
    recalled: list[dict[int, np.ndarray]] = []
    for number, count in enumerate(plain + searched):
        searches = number >= len(plain)
        bots, fresh = _bots(profile, others, searches), {}
        for seats in players:
            key = splitmix(seed, 4 * number + seats)
            plan = Plan(
                edition, bots, _lineups(len(bots), seats, key), -(-count // len(players)), key
            )
            crew, every = workers or usable_cores(), 1 if searches else 2
            fresh[seats] = gather(plan, profile.network, crew, on_progress, every)
        recalled = [*recalled[1 - ROUNDS_RECALLED :], fresh] if number > len(plain) else [fresh]
        lessons = {seats: np.concatenate([each[seats] for each in recalled]) for seats in players}
        learner.calibrate(fresh)
        learner.learn(lessons, (rates[number], rates[number + 1]))
        profile = profile.model_copy(update={"network": learner.stored()})
        yield profile


def _rounds(games: int, size: int) -> list[int]:
    return [min(size, games - start) for start in range(0, games, size)]


def _bots(profile: Profile, others: Sequence[Profile], searches: bool) -> tuple[Bot, ...]:
    """The player itself takes half of the seats, or more."""
    own = Bot("itself", Method.HEURISTIC, profile=profile, noise=NOISE)
    if searches:
        own = replace(own, method=Method.MCTS, iterations=ITERATIONS, noise=0.0)
    rest = [replace(own, profile=o.model_copy(update={"network": profile.network})) for o in others]
    return (*[own] * max(len(rest), 1), *rest)


def _lineups(bots: int, players: int, seed: int) -> tuple[tuple[int, ...], ...]:
    tables = np.random.default_rng(seed).integers(bots, size=(1000, players))
    return tuple(map(tuple, tables.tolist()))
