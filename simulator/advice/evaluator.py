"""Asks a bot about positions of one table: what it would play, and how games go on from there."""

import math
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import islice, product
from typing import NamedTuple, Self

import numpy as np

from simulator.advice.kernels import START, decide, play_out, rate_position
from simulator.engine.kernels import bound, kernel
from simulator.engine.records import Array, zeros
from simulator.errors import InputError
from simulator.play.asking import Asker, processes_of
from simulator.play.plan import Plan
from simulator.play.worker import Worker, choosers
from simulator.players.bots import Bot
from simulator.players.script_calls import PlayerFailure
from simulator.runs.local import ThreadPool
from simulator.state.state import State

# A piece of work has few enough games for Ctrl-C to take effect soon. Each costs the Python time of
# several games, in which no other thread can start one, so there are no more pieces than needed.
MAX_PIECE_GAMES = 500


class Rollouts(NamedTuple):
    """The results of some rollouts, by game."""

    wins: np.ndarray  # and by seat
    scores: np.ndarray  # and by seat
    points: np.ndarray  # and by score category, for the seat that decides at the start

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class RolloutEvaluator:
    def __init__(self, state: State, bot: Bot, workers: int | None = None) -> None:
        self._plan = Plan.for_table(state.edition, state.players, [bot], 1, 0)
        self._own, using = threading.local(), choosers(self._plan)
        self._play_out, self._decide = kernel(play_out, using), kernel(decide, using)
        self._pool, self._packed = ThreadPool(workers), state.packed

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
        worker, moves, own = self._worker, state.legal_moves(), self._own
        if len(moves) < 2:
            return dict.fromkeys(moves, 1.0)
        if not hasattr(own, "raters"):  # binding the arguments takes far longer than a call
            own.positions = zeros(state.edition.game.position, 1)
            table = worker.batch, own.positions[0], self._packed
            bots = [worker.bots[index] for index in range(len(worker.bots))]
            own.raters = [bound(rate_position, (*table, bot, worker.searches)) for bot in bots]
        own.positions[0], chances = state.position, np.zeros(len(moves))
        for rate in own.raters:
            rate()
            chances += worker.batch.moves.ratings.raw[: len(moves)] / len(own.raters)
        return {moves[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")}

    def rollouts(
        self, state: State, lines: Sequence[Sequence[int]], seed: int, games: range
    ) -> list[Rollouts]:
        """Play on to the end after each line of moves, all on the same luck."""
        size = min(math.ceil(len(lines) * len(games) / self._pool.threads / 2), MAX_PIECE_GAMES)
        pieces = [games[start : start + size] for start in range(0, len(games), size)]
        played = self._pool.map(partial(self._play, state, seed), product(lines, pieces))
        return [Rollouts.joined(islice(played, len(pieces))) for _ in lines]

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

    def _play(self, state: State, seed: int, piece: tuple[Sequence[int], range]) -> Rollouts:
        (line, games), game, worker = piece, state.edition.game, self._worker
        rows, positions = zeros(game.row, len(games) * state.players), zeros(game.position, 2)
        positions[START] = state.position
        worker.batch.seed, worker.batch.first_game = seed, games.start
        moves: Array[int] = Array(np.array(line, np.int32))
        memory = state.packed, worker.bots, worker.searches, moves
        self._play_out(worker.batch, positions, *memory, worker.log, rows)
        ends = rows.raw.reshape(len(games), state.players)
        points = np.array([ends[name][:, state.seat - 1] for name in game.score_categories]).T
        # Copies, since a view would keep the whole rows in memory.
        return Rollouts(ends["win"].copy(), ends["score"].copy(), points)

    @property
    def _worker(self) -> Worker:
        if not hasattr(self._own, "worker"):
            self._own.worker = Worker(self._plan)
        worker: Worker = self._own.worker
        return worker
