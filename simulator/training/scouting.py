"""A whole training, which also looks for a better plan than the one that self-play would keep.

Small steps never lead from one plan to another, and a plan only pays once it has been practised.
So the style that a new edition favours most gets a trial of its own, without its reward. Where it
then beats the old plan, it teaches the plain style.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from simulator.editions.edition import Edition, built_in_edition
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.stored_network import StoredNetwork, shipped_network
from simulator.runs.local import play_rows
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum
from simulator.training.familiarity import is_familiar
from simulator.training.self_play import Course, Lesson, SelfPlay

# Shares of the games. The old plan has had practice already, so its trial is the shorter.
OPENING_SHARE, NEW_PLAN_SHARE, OLD_PLAN_SHARE = 0.4, 0.25, 0.08
SCOUTING_GAMES, DECIDING_GAMES = 300, 2000  # of a match, at most
LEAST_GAIN = 0.05  # in a style's lead over the plain one, as a share of the scores
log = logging.getLogger("simulator")

OnRound = Callable[[int, SelfPlay | None], None]  # the games so far; the training, unless a trial


def train_with_scouting(
    course: Course, checkpoint: Checkpoint, workers: int | None, on_round: OnRound
) -> StoredNetwork:
    played = 0

    def train(stage: Course, share: float | None = None, is_trial: bool = False) -> StoredNetwork:
        nonlocal played
        games = course.games - played if share is None else int(share * course.games)
        before, played = played, played + games
        return checkpoint.trained(
            replace(stage, games=games, seed=stage.seed ^ before),
            workers,
            lambda training: on_round(before + training.played, None if is_trial else training),
        )

    editions = course.curriculum.editions
    may_scout = course.may_scout and not (course.opponents or course.curriculum.is_wide)
    new = _new_among(editions) if may_scout else []
    if not new or course.games * OLD_PLAN_SHARE < 1:
        return train(course)
    start = course.start or train(course, OPENING_SHARE)
    scout = _Scout(course, workers)
    style, favouring = scout.most_favoured(start, new)
    lesson = None
    if favouring:
        log.info(f"These values favour the {style}'s plan, so that gets a trial.")
        curriculum = Curriculum(tuple(favouring), (scout.players,))
        trial = Course(curriculum, 0, course.seed, start, (_bot(start),))
        challenger = _bot(train(replace(trial, first_style=style), NEW_PLAN_SHARE, True))
        holder = _bot(train(trial, OLD_PLAN_SHARE, True))
        won = [each for each in favouring if scout.wins(each, challenger, holder)]
        log.info("It is the better plan." if won else "The usual plan is still the better one.")
        lesson = Lesson(challenger, tuple(map(editions.index, won))) if won else None
    return train(replace(course, start=start, lesson=lesson))


def _new_among(editions: Sequence[Edition]) -> list[Edition]:
    return [each for each in editions if not is_familiar(shipped_network(each.game), each)]


class _Scout:
    """Plays short matches, at the smallest table."""

    def __init__(self, course: Course, workers: int | None) -> None:
        self.players = min(course.curriculum.players)
        self._course, self._workers = course, workers

    def most_favoured(
        self, network: StoredNetwork, editions: Sequence[Edition]
    ) -> tuple[str, list[Edition]]:
        """The style that gains most beside the built-in edition, and the editions where it does."""
        game, gains = self._course.game, {}
        for style in game.styles:
            usual = self._lead(built_in_edition(game), shipped_network(game), style.name)
            gains[style.name] = [self._lead(each, network, style.name) - usual for each in editions]
        best = max(gains, key=lambda name: max(gains[name]))
        return best, [e for e, gain in zip(editions, gains[best], strict=True) if gain > LEAST_GAIN]

    def wins(self, edition: Edition, bot: Bot, other: Bot) -> bool:
        rows = self._match(edition, bot, other, DECIDING_GAMES)
        return bool((rows["win"][rows["tested"]] > 0).mean() > 1 / self.players)

    def _lead(self, edition: Edition, network: StoredNetwork, style: str) -> float:
        rows = self._match(edition, _bot(network, style), _bot(network), SCOUTING_GAMES)
        own, others = rows["score"][rows["tested"]].mean(), rows["score"][~rows["tested"]].mean()
        return float((own - others) / max(abs(own), abs(others), 1))

    def _match(self, edition: Edition, bot: Bot, other: Bot, most: int) -> np.ndarray:
        lineup, games = (0, *[1] * (self.players - 1)), min(most, 1 + self._course.games // 100)
        plan = Plan(edition, (bot, other), (lineup,), games, self._course.seed)
        return play_rows(plan, self._workers)


def _bot(network: StoredNetwork, style: str = "") -> Bot:
    return Bot("learned", Method.LEARNED, network=network, style=style)
