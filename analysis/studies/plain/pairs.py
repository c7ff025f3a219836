"""Which pairs work together, beyond what each gives alone?"""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_RATE, Dots, Scale
from analysis.stats import contrasts
from analysis.stats.contrasts import FEWEST_OBSERVED, Contrast, Judge, grouped
from analysis.stats.intervals import DOWN, UP
from analysis.stats.tally import Cell, Tally
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.findings.words import capital
from analysis.studies.plain.answer import (
    MIXED,
    OBSERVED,
    Answer,
    Record,
    difference_dot,
    difference_text,
    rate_cells,
    records,
    verdict_note,
    with_interval,
)
from analysis.studies.plain.rate_text import assumption
from analysis.studies.plain.sample import Sample
from simulator.declaration.board_game import NONE
from simulator.declaration.questions import Pairing

ENDS = 4  # the best and the worst pairs that are drawn
SYNERGY = Scale("win rate beyond the parts, percentage points", percent=True, signed=True)


class Pairs(Answer):
    question: Pairing
    section = "Combinations"

    def __init__(self, question: Pairing, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self._keys = [question.column, *question.partners]
        self.columns = [*self._keys, "bot", "win"]
        self._observed = sample.is_observed(self._keys)
        self._tallies = {partner: Tally() for partner in question.partners}

    def add(self, rows: pd.DataFrame) -> None:
        for partner, tally in self._tallies.items():
            keys = [rows[self.question.column], rows[partner], rows["bot"]]
            self.count(tally, rows, keys, [rows["win"]])

    def finding(self, basis: Basis) -> Finding:
        pairs = [pair for partner in self._tallies for pair in self._pairs(partner)]
        if not pairs:
            return self.nothing(basis, "No player had both.")
        judge = Judge(len(pairs), self.margin, self._observed)
        table = pd.DataFrame([self._row(judge, *pair) for pair in pairs])
        table = table.sort_values(["rare", "difference", "pair"], ascending=[True, False, True])
        ranked = records(table[~table["rare"]])
        drawn = ranked if len(ranked) <= 2 * ENDS else ranked[:ENDS] + ranked[-ENDS:]
        which = (
            "Each pair with enough games"
            if drawn == ranked
            else f"The top and bottom {ENDS} of {len(ranked)} pairs"
        )
        dots = [difference_dot(row["pair"], row) for row in drawn]
        return self.state(
            basis,
            *self._answer(ranked),
            table.reset_index(drop=True),
            [self._cells(row) for row in records(table)],
            panels=[Dots(dots, SYNERGY, {"just the sum of its parts": 0})],
            subtitle=f"{which}, with intervals corrected for their number.",
            notes=[
                OBSERVED if self._observed else "",
                "The expected rate adds up what each of the two gives in all the other pairs.",
                MIXED if self.sample.is_mixed else "",
                *(assumption(self.sample, column) for column in self._keys),
                verdict_note(len(table), self.margin),
            ],
            observed=self._observed,
        )

    def _pairs(self, partner: str) -> Iterator[tuple[str, Cell, list[Cell], Contrast]]:
        """Owning nothing is no partner. Going without a yes-or-no one is its yardstick."""
        tally = self._tallies[partner]
        cells = sorted(cell for cell in tally.cells if NONE not in cell[:2])
        by_bot = grouped(cells, contrasts.bot_of)
        grids = {bot: grouped(own, lambda cell: cell[:2]) for bot, own in by_bot.items()}
        for pair, own in grouped(cells, lambda cell: cell[:2]).items():
            if pair[1] is False:
                continue
            fits = {c[-1]: contrasts.additive_prediction(tally, grids[c[-1]], pair) for c in own}
            known = {bot: fit for bot, fit in fits.items() if not math.isnan(fit.value)}
            yield partner, pair, own, contrasts.like_with_like(tally, own, known)

    def _row(
        self, judge: Judge, partner: str, pair: Cell, cells: list[Cell], contrast: Contrast
    ) -> dict[str, Any]:
        tally, column = self._tallies[partner], self.question.column
        n = round(tally.count(cells).value)
        rare = n < FEWEST_OBSERVED or math.isnan(contrast.reference.value)
        names = self._name(column, pair[0]), self._name(partner, pair[1])
        second = {"partner": partner} if pair[1] is True else {partner: pair[1]}
        figures = judge.figures(tally.mean(cells), contrast, rare)
        return {
            column: pair[0],
            **second,
            "pair": " + ".join(names),
            "n": n,
            **figures,
            "rare": rare,
        }

    def _name(self, column: str, level: Any) -> str:
        if level is True:
            return column
        label = self.sample.label(column, level)
        return label if self.sample.is_chosen(column) else f"{column} {label}"

    def _answer(self, ranked: list[Record]) -> tuple[str, str]:
        kind = f"{self.question.name.replace('-', '–')} pair"
        if not ranked:
            return f"Too few games to judge any {kind}", ""
        ups = [row for row in ranked if row["verdict"] in UP]
        downs = [row for row in reversed(ranked) if row["verdict"] in DOWN]
        row = (ups or downs or ranked)[0]
        pair = capital(row["pair"])
        detail = (
            f"{pair} wins {with_interval(row)}, where its parts lead one to expect "
            f"{WIN_RATE.text(row['reference'])}."
        )
        if ups or downs:
            return f"{pair} wins {'more' if ups else 'less'} often than its parts suggest", detail
        if all(row["verdict"] == "equivalent" for row in ranked):
            return f"Every {kind} is just the sum of its parts", detail
        return (
            f"No {kind} differs clearly from the sum of its parts",
            f"{detail} That may be chance.",
        )

    def _cells(self, row: Record) -> Record:
        return {
            "pair": row["pair"],
            **rate_cells(row),
            "expected": WIN_RATE.text(row["reference"]),
            "difference": difference_text(row),
            "verdict": "too few games" if row["rare"] else row["verdict"],
        }
