"""Trains a network, in rounds of games. The same course gives the same network on any machine."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import built_in_edition
from simulator.engine.records import blank
from simulator.players.bots import Bot, parse_bots
from simulator.players.network import Network
from simulator.players.packed import Method
from simulator.players.packing import style_inputs
from simulator.players.parameters import shipped_names
from simulator.players.stored_network import ABSENT, StoredNetwork, Trained
from simulator.runs.local import usable_cores
from simulator.training import tables as seating
from simulator.training.curriculum import Curriculum
from simulator.training.learner import BATCH, LANES, Learner

ROUND = 1000  # games
TAUGHT_SHARE, MOST_TAUGHT = 0.1, 12_000  # the games in which a new network imitates heuristics
GUIDED_SHARE, IMITATING_SHARE = 0.8, 0.3  # of the games, by when each has faded out
IMITATION = 0.5
WARM_UP, STEADY_SHARE = 100, 0.2  # updates; after that share of them, the rate falls evenly to 0
LATER_SHARE = 0.5  # of a new network's rate and entropy, for one that is trained further
ENTROPY_FALL = 10  # from a new network's first games to any last ones
MEMORY_ROUNDS = 25  # between two past selves
PAST_FIRMNESS = 2  # of the styles in which they open games
LESSON_SHARE = 0.12  # of the games, in which the plain style only imitates its teacher


class Lesson(NamedTuple):
    teacher: Bot
    editions: tuple[int, ...]  # the places in the curriculum of those that it is to teach


@dataclass(frozen=True)
class Course:
    curriculum: Curriculum
    games: int
    seed: int
    start: StoredNetwork | None = None
    opponents: tuple[Bot, ...] = ()  # the only ones, in place of itself
    style: str = ""  # that it is held to against those
    first_style: str = ""  # of `start`, which becomes the plain one
    lesson: Lesson | None = None
    may_scout: bool = True  # for another plan, on values that are new

    @property
    def game(self) -> BoardGame:
        return self.curriculum.editions[0].game


class SelfPlay:
    def __init__(self, course: Course, workers: int | None = None) -> None:
        game = course.game
        self.course, self.played = course, 0
        self._boldness = LATER_SHARE if course.start else 1.0
        self._cases = course.curriculum.packed(course.seed)
        heuristics = parse_bots(game, [f"heuristic:{name}" for name in shipped_names(game)])
        others = [course.lesson.teacher] if course.lesson else course.opponents
        room = StoredNetwork.of(game, blank(Network), self._trained())
        styles = ["", *(each.name for each in game.styles)]
        past = [Bot("past", Method.LEARNED, 0, None, room, each, PAST_FIRMNESS) for each in styles]
        bots = [*heuristics, *others, *past]
        self._others = range(len(heuristics), len(heuristics) + len(others))
        self._past = range(self._others.stop, len(bots))
        self._learner = Learner(game, self._cases.records, bots, workers or usable_cores())
        if course.start:
            self._learner.start_from(course.start.unpacked(game))
            self._learner.adopt(style_inputs(game, course.first_style))
        else:
            self._learner.start_afresh(np.random.default_rng(course.seed))

    def rounds(self) -> Iterator[int]:
        """Play what is left, and give the games so far after each round."""
        course = self.course
        while self.played < course.games:
            number, share = self.played // ROUND, self.played / course.games
            if number % MEMORY_ROUNDS == 0:
                self._learner.remember()
            count = min(ROUND, course.games - self.played)
            batches = math.ceil(count / (BATCH * LANES)) * LANES
            rates = [self._rate(self.played // BATCH + batch) for batch in range(batches)]
            entropy = course.game.training.entropy
            first, last = entropy * self._boldness, entropy / ENTROPY_FALL
            tables = self._tables(np.random.default_rng([course.seed, number]), count)
            self._learner.learn(tables, rates, first + (last - first) * share)
            self.played += count
            yield self.played

    def network(self) -> StoredNetwork:
        return StoredNetwork.of(self.course.game, self._learner.network, self._trained())

    def state(self) -> dict[str, np.ndarray]:
        return {**self._learner.state(), "played": np.array(self.played)}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        self._learner.restore(state)
        self.played = int(state["played"])

    def _rate(self, update: int) -> float:
        left = max(1 - update * BATCH / self.course.games, 0.0) + 0.01
        top = self.course.game.training.rate * self._boldness
        return top * min((update + 1) / WARM_UP, 1.0, left / (1 - STEADY_SHARE))

    def _tables(self, rng: np.random.Generator, count: int) -> np.ndarray:
        course, cases, share = self.course, self._cases, self.played / self.course.games
        game, tables = course.game, seating.empty_tables(rng, count, cases.weights)
        if self.played < min(TAUGHT_SHARE * course.games, MOST_TAUGHT) and not course.start:
            seating.taught_tables(game, rng, tables)
        elif course.opponents:
            players = cases.records.raw["players"][tables["edition"]]
            seating.match_tables(game, rng, tables, players, self._others, course.style)
        else:
            guidance = max(1 - share / GUIDED_SHARE, 0.0)
            imitation = max(1 - share / IMITATING_SHARE, 0.0) * IMITATION * (not course.start)
            partners = [0, *[self._past[0]] * 3]
            seating.self_play_tables(game, rng, tables, partners, guidance, imitation)
            if self.played >= MEMORY_ROUNDS * ROUND or course.start:
                seating.open_in_styles(rng, tables, self._past[1:])
        if course.lesson and share < LESSON_SHARE:
            is_taught = np.isin(np.take(cases.origins, tables["edition"]), course.lesson.editions)
            seating.give_lesson(tables, is_taught, self._others[0])
        return tables

    def _trained(self) -> Trained:
        course, built_in = self.course, built_in_edition(self.course.game)
        editions = [
            {key: edition.flat.get(key, ABSENT) for key in edition.differences(built_in)}
            for edition in course.curriculum.editions
        ]
        return Trained(
            seed=course.seed,
            games=self.played + (course.start.trained.games if course.start else 0),
            players=course.curriculum.players,
            editions=tuple(editions),
            start=course.start.digest if course.start else "",
        )
