"""All the questions that plain runs answer, in one pass over their rows."""

import logging
from collections.abc import Callable, Collection, Sequence
from typing import Any

from analysis.report.finding import Finding
from analysis.report.plain.answer import Answer
from analysis.report.plain.levels import ChoiceRanking, LevelsAnswer
from analysis.report.plain.luck import LeaderAnswer, LuckAnswer
from analysis.report.plain.pairs import PairsAnswer
from analysis.report.plain.points import LossAnswer, PointsAnswer
from analysis.report.plain.rate_text import rates_finding
from analysis.report.plain.spreads import LengthAnswer, ScoreAnswer
from analysis.report.plain.timing import TimingAnswer
from analysis.studies.plain.levels import Levels
from analysis.studies.plain.luck import Leader, LuckShares
from analysis.studies.plain.measurement import Measurement
from analysis.studies.plain.owners import rates_by
from analysis.studies.plain.pairs import Pairs
from analysis.studies.plain.points import Breakdown
from analysis.studies.plain.sample import NoRows, Sample
from analysis.studies.plain.spreads import GoodScore, Length
from analysis.studies.plain.timing import PurchaseTiming
from simulator.declaration.board_game import BoardGame
from simulator.declaration.questions import Choice, HalfTime, Loss, Pairing, Question, Timing
from simulator.errors import InputError

log = logging.getLogger(__name__)
Study = tuple[Callable[[Any, Sample, float], Measurement], type[Answer[Any]]]
_STUDIES: dict[type[Question], Study] = {
    Choice: (Levels, ChoiceRanking),
    Timing: (PurchaseTiming, TimingAnswer),
    Pairing: (Pairs, PairsAnswer),
    Loss: (Breakdown, LossAnswer),
    HalfTime: (Leader, LeaderAnswer),
}


def catalogue(game: BoardGame) -> list[tuple[Question, Study]]:
    """A game's questions, in the order of the report."""
    ranked = {factor.name: f"Which {factor.title} wins most?" for factor in game.factors}
    ranked |= {"seat": "Does the starting seat matter?", "bot": "Which player wins most?"}
    return [
        *((Question(name, text), (Levels, LevelsAnswer)) for name, text in ranked.items()),
        *((question, _STUDIES[type(question)]) for question in game.questions),
        (Question("luck", "How much is luck?"), (LuckShares, LuckAnswer)),
        (
            Question("points", "Where do winners score more than the others?"),
            (Breakdown, PointsAnswer),
        ),
        (Question("score", "What is a good score?"), (GoodScore, ScoreAnswer)),
        (Question("length", "How long is a game?"), (Length, LengthAnswer)),
    ]


def answer(
    samples: Sequence[Sample], margin: float, names: Collection[str] | None = None
) -> list[Finding]:
    """The named questions, or all that the runs can answer."""

    def ask(sample: Sample) -> list[Finding]:
        answers = _answers(sample, margin, names)
        provenance = sample.scan([each.measured for each in answers]) if answers else None
        return [each.finding(provenance) for each in answers if provenance]

    return _of_each(samples, ask)


def tabulate(
    samples: Sequence[Sample], by: Sequence[str], metric: str, margin: float
) -> list[Finding]:
    """A table of rates for each sample."""

    def ask(sample: Sample) -> list[Finding]:
        rates = rates_by(sample, by, metric, margin)
        return [rates_finding(rates, sample.scan([rates]))]

    return _of_each(samples, ask)


def _of_each(samples: Sequence[Sample], ask: Callable[[Sample], list[Finding]]) -> list[Finding]:
    """Ask each sample.

    A filter may leave out whole samples, as `players == 4` does, but not all of them.
    """
    findings, refusals = [], []
    for sample in samples:
        try:
            findings += ask(sample)
        except NoRows as refusal:
            refusals.append(refusal)
    if refusals and not findings:
        raise refusals[0]
    return findings


def _answers(sample: Sample, margin: float, names: Collection[str] | None) -> list[Answer[Any]]:
    answers = []
    for question, (measure, state) in catalogue(sample.game):
        if names is None and question.name == "bot" and not sample.is_mixed:
            continue
        if names is not None and question.name not in names:
            continue
        try:
            each = measure(question, sample, margin)
            for column in each.columns:
                sample.column(column)
        except InputError:
            problem = f"{sample.runs[0].path} is too old to hold what '{question.name}' needs."
            if names is not None:
                raise InputError(problem) from None
            log.warning(problem)
        else:
            answers.append(state(each))
    return answers
