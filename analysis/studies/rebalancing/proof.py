"""How each finalist fared on fresh seeds, with players trained on it and with search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.margin import Margin
from analysis.stats.paired import Effect
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.tries import rates_and_errors
from analysis.studies.rebalancing.search import MIN_GAIN, View
from analysis.studies.rebalancing.targets import FairnessTarget
from analysis.studies.record import Fix, StudyRecord
from simulator.editions.edition import Edition
from simulator.runs.run_folder import Run

TRAINED, SEARCH = "trained", "search"  # the judges: players who practised the fix, and MCTS
# Each judge's limit, as a multiple of the margin. The search is slow, so its few games show a wider
# gap by chance.
LENIENCE = {TRAINED: 1.0, SEARCH: 1.6}
MAX_WIDTH_RATIO = 2  # the interval of a fair gap must end below this multiple of the judge's limit
FAIR, UNFAIR, UNSURE = "fair", "unfair", "unsure"


@dataclass(frozen=True)
class Finalist:
    fix: Fix
    targets: Sequence[FairnessTarget]
    runs: Mapping[str, Run]
    margin: Margin
    rivals: int = 1  # how many finalists there are, with this one
    is_provisional: bool = False  # whether more finalists were still to come

    @property
    def changes(self) -> int:
        return len(self.fix.steps)

    @property
    def name(self) -> str:
        return f"fix-{self.changes}" if self.changes else "change nothing"

    @property
    def edition(self) -> Edition:
        return self.runs[next(iter(self.fix.runs[TRAINED].values()))].plan.edition

    @cached_property
    def outcomes(self) -> dict[str, dict[str, Outcome]]:
        """The runs' outcomes, by judge and by the targets' names for them."""
        return {
            judge: {name: Outcome.of(self.runs[folder]) for name, folder in own.items()}
            for judge, own in self.fix.runs.items()
        }

    def gap(self, judge: str, target: FairnessTarget) -> Effect:
        """The best level's win rate less the worst's. `fair` asks less here than in `compare`."""
        runs, limit = self.outcomes[judge], self.margin.fraction * LENIENCE[judge]
        gap = target.comparison(runs).judged_gap(limit, self.rivals)
        is_fair = gap.value < limit and gap.corrected_high < MAX_WIDTH_RATIO * limit
        return gap._replace(verdict=FAIR) if is_fair else gap

    def gaps_by_network(self, target: FairnessTarget) -> list[float]:
        return [each.gap.value for each in target.comparison(self.outcomes[TRAINED]).by_network]

    @cached_property
    def _gaps(self) -> dict[str, list[Effect]]:
        return {judge: [self.gap(judge, each) for each in self.targets] for judge in LENIENCE}

    def widest(self, judge: str) -> Effect:
        return max(self._gaps[judge], key=lambda gap: gap.value)

    @property
    def verdict(self) -> str:
        words = {gap.verdict for own in self._gaps.values() for gap in own}
        return FAIR if words == {FAIR} else UNFAIR if UNFAIR in words else UNSURE

    @property
    def unfairness(self) -> float:
        """The sum of the targets' gaps, each as its harshest judge sees it."""
        gaps = [[gap.value / LENIENCE[judge] for gap in own] for judge, own in self._gaps.items()]
        return float(np.nan_to_num(gaps, nan=1).max(axis=0).sum())

    @property
    def views(self) -> list[View]:
        views, wanted = [], [pair for target in self.targets for pair in target.measures]
        for judge, runs in self.outcomes.items():
            rates, errors = np.hstack([rates_and_errors(runs[run], f) for run, f in wanted])
            views.append(View(rates, 1 / LENIENCE[judge], errors.mean()))
        return views


def finalists_of(
    record: StudyRecord,
    targets: Sequence[FairnessTarget],
    runs: Mapping[str, Run],
    has_stopped: bool,
) -> list[Finalist]:
    """The finalists whose proof is complete, in the order that they were tried."""
    done = [
        fix
        for fix in record.fixes
        if all(f in runs and runs[f].is_complete for own in fix.runs.values() for f in own.values())
    ]
    assert record.request
    margin = Margin(record.request.margin)
    return [Finalist(fix, targets, runs, margin, len(done), has_stopped) for fix in done]


def offered(finalists: Sequence[Finalist]) -> list[Finalist]:
    """The best finalist for each number of changes, from none upwards."""
    ranked = sorted(finalists, key=lambda each: (each.verdict != FAIR, each.unfairness))
    best = {each.changes: each for each in reversed(ranked)}
    return [best[changes] for changes in sorted(best)]


def recommended(finalists: Sequence[Finalist]) -> Finalist:
    """The fair finalist with the fewest changes, or else the last that clearly improves."""
    best, *others = own = offered(finalists)
    for each in others:
        best = each if each.unfairness < best.unfairness - MIN_GAIN else best
    return next((each for each in own if each.verdict == FAIR), best)
