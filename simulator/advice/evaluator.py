"""Asks a bot about positions of one table: what it would play, and how games go on from there."""

import threading
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from simulator.advice.kernels import START, RolloutResult, decide, play_out, rate_position
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, zeros
from simulator.errors import InputError
from simulator.play.asking import Asker, processes_of
from simulator.play.plan import Plan
from simulator.play.worker import Worker, choosers
from simulator.players.bots import Bot
from simulator.players.script_calls import PlayerFailure
from simulator.runs.local import ThreadPool
from simulator.state.state import State

PIECE_GAMES = 15  # small pieces of work let the threads end together, and Ctrl-C take effect soon


class Rollouts(NamedTuple):
    """The results of some rollouts, by game and seat."""

    wins: np.ndarray
    scores: np.ndarray


class RolloutEvaluator:
    def __init__(self, state: State, bot: Bot, workers: int | None = None) -> None:
        self._plan = Plan.for_table(state.edition, state.players, [bot], 1, 0)
        self._own, using = threading.local(), choosers(self._plan)
        self._play_out, self._decide = kernel(play_out, using), kernel(decide, using)
        self._pool = ThreadPool(workers)

    def move(self, state: State, key: int) -> str:
        """The bot's move. `key` seeds its own random choices."""
        if self._plan.has_scripts:
            return state.text_of(self._ask_script(state, key))
        worker = self._worker
        worker.batch.streams[0].key, worker.batch.streams[0].position = key, 0
        bot, position = worker.bots[0], state.position
        return state.text_of(
            self._decide(worker.batch, position, state.packed, bot, worker.searches)
        )

    def policy(self, state: State) -> dict[str, float]:
        """The probability of each legal move, averaged over the networks, the likeliest first."""
        worker, moves = self._worker, state.legal_moves()
        if len(moves) < 2:
            return dict.fromkeys(moves, 1.0)
        chances = np.zeros(len(moves))
        for index in range(len(worker.bots)):
            bot = worker.bots[index]
            kernel(rate_position)(worker.batch, state.position, state.packed, bot, worker.searches)
            chances += worker.batch.moves.ratings.raw[: len(moves)] / len(worker.bots)
        return {moves[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")}

    def rollouts(
        self,
        state: State,
        lines: Sequence[Sequence[int]],
        seed: int,
        games: range,
        to_the_end: bool = True,
    ) -> list[Rollouts]:
        """Play on after each line of moves, all on the same luck.

        Unless played to the end, the wins are forecasts.
        """
        most = state.edition.game.move_cap * to_the_end
        pieces = [games[start : start + PIECE_GAMES] for start in range(0, len(games), PIECE_GAMES)]
        played = self._pool.map(partial(self._play, state, seed, most), product(lines, pieces))
        found = [np.concatenate([next(played) for _ in pieces]) for _ in lines]
        seats = slice(state.players)
        return [Rollouts(each["wins"][:, seats], each["scores"][:, seats]) for each in found]

    def _ask_script(self, state: State, key: int) -> int:
        """A script's move. It is seeded for each move, so that a resumed game goes on alike."""
        (bot,) = self._plan.bots
        for process in processes_of(self._plan):
            process.open()
        try:
            with self._asker.game(key):
                return self._asker.ask(bot, state.seat, (state.position.raw.tobytes(), key, 0))
        except PlayerFailure as failure:
            raise InputError(f"The player {bot.spec} failed.\n\n{state}\n\n{failure}") from None

    @cached_property
    def _asker(self) -> Asker:
        return Asker(self._plan)

    def _play(
        self, state: State, seed: int, most: int, piece: tuple[Sequence[int], range]
    ) -> np.ndarray:
        line, games = piece
        worker, outcomes = self._worker, zeros(RolloutResult, len(games))
        positions = zeros(state.edition.game.position, 2)
        positions[START] = state.position
        worker.batch.seed, worker.batch.first_game, worker.batch.move_cap = seed, games.start, most
        moves: Array[int] = Array(np.array(line, np.int32))
        memory = state.packed, worker.bots, worker.searches, moves
        self._play_out(worker.batch, positions, *memory, worker.log, outcomes)
        return outcomes.raw

    @property
    def _worker(self) -> Worker:
        if not hasattr(self._own, "worker"):
            self._own.worker = Worker(self._plan)
        worker: Worker = self._own.worker
        return worker
