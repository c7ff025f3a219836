"""Plays games in memory, to choose among candidates. The study keeps only their win rates."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.studies.batches import read_piece
from analysis.studies.experiments.layout import short_digest
from analysis.studies.experiments.outcomes import Outcome, columns_for
from analysis.studies.record import StudyRecord
from simulator.play.plan import Plan
from simulator.runs.runner import Runner

MAX_AT_ONCE = 32  # tries played together, which is the most that a stop can lose


class Stopped(Exception):
    """The study was stopped by a signal or the time limit."""


class Try(NamedTuple):
    """A plan, for the win rate of its tested player or else of each level of a dealt factor."""

    plan: Plan
    factor: str = ""


def measure(runner: Runner, record: StudyRecord, tries: Sequence[Try]) -> list[np.ndarray]:
    """For each try, a row of win rates and one of their standard errors.

    A try is played only once, also for editions that differ only at other player counts.
    """
    digests, kept = list(map(_digest, tries)), record.tries
    new = {digest: each for digest, each in zip(digests, tries, strict=True) if digest not in kept}
    waiting = iter(new.items())
    while some := dict(islice(waiting, MAX_AT_ONCE)):
        kept |= _play(runner, some)
        runner.folder.save()
    return [np.array(kept[digest]) for digest in digests]


def rates_and_errors(outcome: Outcome, factor: str) -> np.ndarray:
    """What `measure` returns for one try. A level that nobody had gets the fair share."""
    rates = [outcome.mean()]
    if factor:
        rates = [outcome.win_rate(factor, level) for level in outcome.factors[factor].levels]
    return np.nan_to_num([(r.value, r.error) for r in rates], nan=1 / outcome.plan.players).T


def _play(runner: Runner, tries: Mapping[str, Try]) -> dict[str, list[list[float]]]:
    outcomes = {id(plan): Outcome(plan, plan.games) for plan, _ in tries.values()}

    def take(plan: Plan, content: bytes) -> None:
        topics = {"win", *(each.factor for each in tries.values() if each.plan is plan)} - {""}
        outcomes[id(plan)].add(read_piece(plan, content, columns_for(topics)), topics)

    if runner.has_time():
        runner.play_in_memory([each.plan for each in outcomes.values()], take)
    if runner.stopped:
        raise Stopped
    return {
        digest: rates_and_errors(outcomes[id(plan)], factor).tolist()
        for digest, (plan, factor) in tries.items()
    }


def _digest(wanted: Try) -> str:
    plan, bots = wanted.plan, [bot.to_json() for bot in wanted.plan.lineup]
    about = [wanted.factor, plan.games, plan.seed, plan.game.rules_version, bots]
    packed = plan.game.pack(plan.edition.values, plan.players, plan.restrictions).raw.tobytes()
    return short_digest(*about, tail=packed)
