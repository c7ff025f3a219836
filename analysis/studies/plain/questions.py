"""All the questions that plain runs answer, in one pass over their rows."""

import logging
from collections.abc import Callable, Collection, Sequence
from typing import Any

from analysis.studies.findings.finding import Finding
from analysis.studies.plain.answer import Answer
from analysis.studies.plain.levels import ChoiceRanking, Ranking
from analysis.studies.plain.luck import Leader, Luck
from analysis.studies.plain.owners import rates_by
from analysis.studies.plain.pairs import Pairs
from analysis.studies.plain.points import Losses, Points
from analysis.studies.plain.rate_text import rates_finding
from analysis.studies.plain.sample import NoRows, Sample
from analysis.studies.plain.spreads import GoodScore, Length
from analysis.studies.plain.timing import PurchaseTiming
from simulator.declaration.board_game import BoardGame
from simulator.declaration.questions import Choice, HalfTime, Loss, Pairing, Question, Timing
from simulator.errors import InputError

log = logging.getLogger(__name__)
Study = Callable[[Any, Sample, float], Answer]
_STUDIES: dict[type[Question], Study] = {
    Choice: ChoiceRanking,
    Timing: PurchaseTiming,
    Pairing: Pairs,
    Loss: Losses,
    HalfTime: Leader,
}


def catalogue(game: BoardGame) -> list[tuple[Question, Study]]:
    """In the order of the report."""
    return [
        *((Question(f.name, f"Which {f.title} wins most?"), Ranking) for f in game.factors),
        (Question("seat", "Does the starting seat matter?"), Ranking),
        (Question("bot", "Which player wins most?"), Ranking),
        *((question, _STUDIES[type(question)]) for question in game.questions),
        (Question("luck", "How much is luck?"), Luck),
        (Question("points", "Where do winners' points come from?"), Points),
        (Question("score", "What is a good score?"), GoodScore),
        (Question("length", "How long is a game?"), Length),
    ]


def answer(
    samples: Sequence[Sample], margin: float, names: Collection[str] | None = None
) -> list[Finding]:
    """The named questions, or all that the runs can answer."""

    def ask(sample: Sample) -> list[Finding]:
        answers = _answers(sample, margin, names)
        basis = sample.scan(answers) if answers else None
        return [each.finding(basis) for each in answers if basis]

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
    """A filter may leave out whole samples, as `players == 4` does, but not all of them."""
    findings, refusals = [], []
    for sample in samples:
        try:
            findings += ask(sample)
        except NoRows as refusal:
            refusals.append(refusal)
    if refusals and not findings:
        raise refusals[0]
    return findings


def _answers(sample: Sample, margin: float, names: Collection[str] | None) -> list[Answer]:
    answers = []
    for question, study in catalogue(sample.game):
        if names is None and question.name == "bot" and not sample.is_mixed:
            continue
        if names is not None and question.name not in names:
            continue
        try:
            each = study(question, sample, margin)
            for column in each.columns:
                sample.column(column)
        except InputError:
            problem = f"{sample.runs[0].path} is too old to hold what '{question.name}' needs."
            if names is not None:
                raise InputError(problem) from None
            log.warning(problem)
        else:
            answers.append(each)
    return answers
