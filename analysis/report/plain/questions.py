"""All the questions that plain runs answer, in one pass over their rows."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from analysis.margin import Margin
from analysis.report.finding import Finding
from analysis.report.plain.levels import levels_finding
from analysis.report.plain.luck import leader_finding, luck_finding
from analysis.report.plain.pairs import pairs_finding
from analysis.report.plain.points import breakdown_finding
from analysis.report.plain.rate_text import rates_finding
from analysis.report.plain.spreads import length_finding, score_finding
from analysis.report.plain.timing import timing_finding
from analysis.studies.plain.levels import Levels
from analysis.studies.plain.luck import Leader, LuckShares
from analysis.studies.plain.measurement import Measurement
from analysis.studies.plain.owners import rates_by
from analysis.studies.plain.pairs import Pairs
from analysis.studies.plain.points import Breakdown
from analysis.studies.plain.sample import NoRows, Sample
from analysis.studies.plain.spreads import GoodScore, Length
from analysis.studies.plain.timing import PurchaseTiming
from analysis.studies.provenance import Provenance
from simulator.declaration.board_game import BoardGame
from simulator.declaration.questions import Choice, HalfTime, Loss, Pairing, Question, Timing
from simulator.errors import InputError

log = logging.getLogger(__name__)


class Study(NamedTuple):
    measure: Callable[[Any, Sample, Margin], Measurement]
    word: Callable[[Any, Provenance], Finding]


LEVELS, BREAKDOWN = Study(Levels, levels_finding), Study(Breakdown, breakdown_finding)
BY_KIND: dict[type[Question], Study] = {
    Choice: LEVELS,
    Timing: Study(PurchaseTiming, timing_finding),
    Pairing: Study(Pairs, pairs_finding),
    Loss: BREAKDOWN,
    HalfTime: Study(Leader, leader_finding),
}
OF_EVERY_GAME = {
    Question("luck", "How much is luck?", in_report=False): Study(LuckShares, luck_finding),
    Question("points", "Where do winners score more than the others?"): BREAKDOWN,
    Question("score", "What is a good score?"): Study(GoodScore, score_finding),
    Question("length", "How long is a game?"): Study(Length, length_finding),
}


def catalogue(game: BoardGame) -> list[Question]:
    """A game's questions, in the order of the report."""
    ranked = {factor.name: f"Which {factor.title} wins most?" for factor in game.factors}
    ranked |= {"seat": "Does the starting seat matter?", "bot": "Which player wins most?"}
    return [*(Question(*each) for each in ranked.items()), *game.questions, *OF_EVERY_GAME]


def study_of(question: Question) -> Study:
    return BY_KIND.get(type(question)) or OF_EVERY_GAME.get(question, LEVELS)


def answer(
    samples: Sequence[Sample],
    margin: Margin,
    names: Collection[str] | None = None,
    is_answered: Callable[[Sample, str], bool] = lambda sample, name: False,
) -> list[Finding]:
    """The named questions, or else those of a report, except any that `is_answered` elsewhere."""

    def ask(sample: Sample) -> list[Finding]:
        usual = [
            q.name
            for q in catalogue(sample.game)
            if q.in_report and (q.name != "bot" or sample.is_mixed)
        ]
        wanted = [name for name in names or usual if not is_answered(sample, name)]
        if not (measured := list(_measurements(sample, margin, wanted, is_needed=bool(names)))):
            return []
        provenance = sample.scan(measured)
        return [study_of(each.question).word(each, provenance) for each in measured]

    return _of_each(samples, ask)


def tabulate(
    samples: Sequence[Sample], by: Sequence[str], metric: str, margin: Margin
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


def _measurements(
    sample: Sample, margin: Margin, names: Collection[str], is_needed: bool
) -> Iterator[Measurement]:
    for question in (each for each in catalogue(sample.game) if each.name in names):
        try:
            each = study_of(question).measure(question, sample, margin)
            for column in each.columns:
                sample.column(column)
        except InputError:
            problem = f"{sample.runs[0].path} is too old to hold what '{question.name}' needs."
            if is_needed:
                raise InputError(problem) from None
            log.warning(problem)
        else:
            yield each
