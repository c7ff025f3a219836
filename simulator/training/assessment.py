"""Measures how good an edition's default players are: how far they agree, and what beats them."""

import json
import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from simulator.declaration.board_game import BoardGame, Restriction
from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.stored_network import StoredNetwork, general_networks, shipped_file
from simulator.runs.local import play_rows
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.cache import CacheEntry, locked
from simulator.training.config import Scenario, TrainConfig
from simulator.training.curriculum import measured_restrictions
from simulator.training.parallel import train_together
from simulator.training.practice import Practice
from simulator.training.recipes import FURTHER, QUICK, SHORT

SEED = 2026  # the seed of the measuring games, which no training plays
# As shares of the game's `practice_games`: the challenger's training, and a player's measuring.
CHALLENGER_SHARE, MEASURING_SHARE = 0.25, 0.15
PLAIN_SHARE = 0.25  # the plain games' share of the measuring; the rest is shared among the arms
Z_95 = 1.96
log = logging.getLogger("simulator")


class WinRateDifference(NamedTuple):
    """A difference in win rate, in percentage points, and the half-width of its 95% interval."""

    value: float
    half_width: float

    def exceeds(self, limit: float) -> bool:
        return self.value - self.half_width > limit


class Measures(BaseModel):
    seat_spread: WinRateDifference  # the widest difference between two players in a seat's win rate
    arm_spread: WinRateDifference  # the same for a reserved card or a banned area
    # The gain over the fair share of a player trained only to beat them.
    challenger_gain: WinRateDifference
    challenger_games: int


class Assessment(BaseModel):
    level: int  # the level of --practice
    measures: Measures | None = None  # rough players are not measured
    is_inherited: bool = False  # measured before a small change, and the short practice on it

    def is_settled(self, game: BoardGame) -> bool:
        if not (found := self.measures):
            return False
        each = found.seat_spread, found.arm_spread, found.challenger_gain
        return not any(map(WinRateDifference.exceeds, each, game.training.tolerances))


def assessed(
    practice: Practice, edition: Edition, players: int, settings: Settings, progress: Progress
) -> Assessment:
    """The assessment of the default players.

    A small change has to be quick, so it keeps its origin's measures.
    """
    game = edition.game
    recipes = practice.recipes([(each, edition, players) for each in general_networks(game)])
    if recipes[0].has(QUICK):
        return Assessment(level=practice.level)
    is_inherited = False
    while recipes[0].stages and recipes[0].stages[-1].effort == SHORT:
        recipes, is_inherited = [replace(each, stages=each.stages[:-1]) for each in recipes], True
    if recipes[0].stages:
        networks = practice.train(recipes, settings, progress)
        measures = _cached(networks, recipes[0].stages[-1].edition, players, settings, progress)
    else:
        shipped = json.loads(shipped_file(game, f"{players}-players").read_bytes())
        measures = shipped.get("measures")
    return Assessment(level=practice.level, measures=measures, is_inherited=is_inherited)


def measure(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    games: int,
    challenger_games: int,
    settings: Settings,
    progress: Progress,
    strategies: Sequence[str] = ("",),
) -> Measures:
    """Measure the networks. Each plays `games` games, besides those that train the challengers.

    A challenger starts in each of `strategies`, where "" is free play, and the best one counts.
    """
    seats, arms = spreads(networks, edition, players, games, settings, progress)
    match = math.ceil(PLAIN_SHARE * games)
    table = networks, edition, players, challenger_games, match, settings, progress
    won = max(challengers_win_rate(*table, strategy) for strategy in strategies)
    return Measures(
        seat_spread=seats,
        arm_spread=arms,
        challenger_gain=_points(won - 1 / players, won * (1 - won) / match),
        challenger_games=challenger_games,
    )


def spreads(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    games: int,
    settings: Settings,
    progress: Progress,
) -> tuple[WinRateDifference, WinRateDifference]:
    """The networks' widest disagreement on a seat, and on an arm.

    Each plays `games` games against itself.
    """
    rules, plain = measured_restrictions(edition), math.ceil(PLAIN_SHARE * games)
    arm_games = max(math.ceil((games - plain) / len(rules)), 1)
    seats, arms = [], []
    for done, network in enumerate(networks):
        progress.update(done * games, len(networks) * games, math.inf)
        bot = as_bot([network])
        rows = play_rows(Plan.for_table(edition, players, [bot], plain, SEED), settings.workers)
        seats.append(rows["win"].reshape(-1, players).mean(axis=0))
        table = edition, players, bot, bot, arm_games, settings
        arms.append([win_rate(*table, (rule,)) for rule in rules])
    progress.pause()
    return _widest(np.array(seats), plain), _widest(np.array(arms), arm_games)


def challengers_win_rate(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    games: int,
    match: int,
    settings: Settings,
    progress: Progress,
    strategy: str = "",
    rules: tuple[Restriction, ...] = (),
) -> float:
    """Train a challenger for `games` games, and play it in `match` more. The result is cached."""
    digests = [each.digest for each in networks]
    entry = CacheEntry(digests, edition.values, players, games, match, strategy, [*map(str, rules)])
    if (won := entry.read(float)) is None:
        config = challenger_config(networks, edition, players, games, strategy, rules)
        challenger = as_bot(train_together([config], settings, progress, [entry.checkpoint()]))
        won = win_rate(edition, players, challenger, as_bot(networks), match, settings, rules)
        entry.write(won)
    return won


def challenger_config(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    games: int,
    strategy: str = "",
    restrictions: tuple[Restriction, ...] = (),
) -> TrainConfig:
    """An approximate best response: the first player trains against all, who stay as they are.

    It starts in the given strategy, and is then paid only for winning.
    """
    return TrainConfig.of(
        (Scenario(edition, players, restrictions),),
        FURTHER.rate_scale,
        games=games,
        seed=SEED + 1,
        start=networks[0],
        opponents=tuple(as_bot([network]) for network in networks),
        adopted_strategy=strategy,
    )


def as_bot(networks: Sequence[StoredNetwork], strategy: str = "") -> Bot:
    return Bot("learned", Method.LEARNED, style=strategy).with_networks(networks)


def win_rate(
    edition: Edition,
    players: int,
    tested: Bot,
    others: Bot,
    games: int,
    settings: Settings,
    restrictions: tuple[Restriction, ...] = (),
) -> float:
    lineups = ((0, *[1] * (players - 1)),)
    plan = Plan(edition, (tested, others), lineups, games, SEED, restrictions=restrictions)
    rows = play_rows(plan, settings.workers)
    return float(rows["win"][rows["tested"]].mean())


def _cached(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    settings: Settings,
    progress: Progress,
) -> Measures:
    usual = edition.game.training.practice_games[players]
    sizes = [math.ceil(share * usual) for share in (MEASURING_SHARE, CHALLENGER_SHARE)]
    entry = CacheEntry([each.digest for each in networks], sizes)
    with locked([entry]):
        if not (measures := entry.read(Measures.model_validate)):
            log.info(f"Measuring how good the players are at a table of {players}.")
            measures = measure(networks, edition, players, sizes[0], sizes[1], settings, progress)
            entry.write(measures.model_dump())
    return measures


def _widest(rates: np.ndarray, games: int) -> WinRateDifference:
    """The widest spread between players (rows of `rates`) on any seat or arm (columns)."""
    column = rates[:, np.ptp(rates, axis=0).argmax()]
    least, most = column.min(), column.max()
    return _points(most - least, (least * (1 - least) + most * (1 - most)) / games)


def _points(difference: float, variance: float) -> WinRateDifference:
    return WinRateDifference(
        round(100 * float(difference), 2), round(100 * Z_95 * math.sqrt(variance), 2)
    )
