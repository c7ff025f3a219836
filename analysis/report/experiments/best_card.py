"""Which of the reserved cards of one kind is best?"""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dots
from analysis.report.experiments.phrases import POINTS, dot, with_span
from analysis.report.finding import Finding
from analysis.stats.intervals import CLEAR
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.worth import EXTRA_POINTS, CardRanking
from analysis.studies.provenance import assumed_keys
from analysis.studies.record import Arm
from analysis.words import capital, listed
from simulator.declaration.board_game import NONE

MAX_NAMED = 4  # cards in a title
MAX_PAIRS = 15  # with more, only neighbours in the ranking are shown


class BestCard(CardRanking):
    @property
    def title(self) -> str:
        cards = [self.best, *self.rivals]
        if all(self.lead(*pair).verdict == "equivalent" for pair in combinations(cards, 2)):
            return f"The {self.factor.plural} are equally good"
        if not self.contenders:
            return f"{capital(self._name(self.best))} is best"
        if len(self.contenders) == len(self.rivals):
            return f"No {self.factor.title} is clearly best"
        if (leaders := 1 + len(self.contenders)) > MAX_NAMED:
            return f"{leaders} of the {len(cards)} {self.factor.plural} may be best"
        top = listed([self._label(arm) for arm in [self.best, *self.contenders]])
        if self.factor.players_who:
            return f"The {top} lead as {self.factor.plural}"
        return f"The {top} {self.factor.plural} lead"

    @property
    def detail(self) -> str:
        second, rate = self.rivals[0], self.results[self.best.run].mean().value
        sentences = [
            f"A player who is sure of {self._name(self.best)} wins {WIN_RATE.text(rate)} of "
            f"games, {with_span(self.lead(self.best, second), POINTS)} percentage points more "
            f"than with {self._name(second)}."
        ]
        if self.break_evens and not self.contenders:
            nearest = min(self.rivals, key=lambda arm: self.break_evens[arm.name])
            extra = self.break_evens[nearest.name].value
            sentences.append(
                f"It stays best even if another prints {max(EXTRA_POINTS)} more prestige."
                if math.isinf(extra)
                else f"It is best, unless {self._name(nearest)} prints {math.ceil(extra)} more "
                "prestige."
            )
        none = self.arms[-1]
        over = self.lead(none, self.best)
        if self.card[none.name] == NONE and over.verdict == "better":
            sentences.append(
                f"Taking none does better still, by {POINTS.text(over.value)} percentage points."
            )
        return " ".join(sentences)

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.break_evens:
            notes.append(
                "A card's edge in prestige is what it would have to print more to draw level with "
                "the best, if the same games were scored again."
            )
        if assumed_keys(self.plan.edition, self.factor.rests_on):
            notes.append(
                f"What the {self.factor.plural} cost or need is partly a stand-in, so this ranks "
                "their abilities on those terms."
            )
        return notes

    def pairs_finding(self, main: Finding) -> Finding:
        leads = {
            (self._label(first), self._label(second)): self.lead(first, second)
            for first, second in combinations(self.arms, 2)
        }
        clear = sum(lead.verdict in CLEAR for lead in leads.values())
        rows = [
            {"first": a, "second": b, "n": self.results.games, **lead.columns("difference", "")}
            for (a, b), lead in leads.items()
        ]
        labels = list(map(self._label, self.arms))
        is_long = len(leads) > MAX_PAIRS
        drawn = {pair: leads[pair] for pair in pairwise(labels)} if is_long else leads
        shown = [
            {
                "this": a,
                "against": b,
                "percentage points (95%)": with_span(lead),
                "verdict": lead.verdict,
            }
            for (a, b), lead in drawn.items()
        ]
        dots = [dot(f"{a} − {b}", lead) for (a, b), lead in drawn.items()]
        dots = dots if is_long else sorted(dots, key=lambda each: -each.value)
        which = (
            " Each is shown against the next in the ranking; the CSV has them all."
            if is_long
            else ""
        )
        widest = max(leads, key=lambda pair: abs(leads[pair].value))
        return replace(
            main,
            name=f"{main.name}-pairs",
            question=f"How do the {self.factor.plural} compare, two at a time?",
            title=f"The {self.factor.plural} differ clearly in {clear} of {len(leads)} pairs",
            detail=f"The widest gap, {' against '.join(widest)}, is {with_span(leads[widest])}.",
            table=pd.DataFrame(rows),
            shown=pd.DataFrame(shown),
            panels=[Dots(dots, WIN_CHANGE, {"level": 0.0})],
            subtitle="Win rate when sure of one card, less that with another; 95% intervals",
            notes=[f"Verdicts allow for all {len(leads)} pairs.{which}"],
            headline=False,
        )

    def _label(self, arm: Arm) -> str:
        return level_label(self.plan, self.factor.name, self.card[arm.name])

    def _name(self, arm: Arm) -> str:
        return level_name(self.plan, self.factor.name, self.card[arm.name])
