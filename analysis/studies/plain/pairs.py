"""Which pairs work together, beyond what each gives alone?"""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.margin import Margin
from analysis.stats import contrasts
from analysis.stats.contrasts import MIN_OBSERVED, Contrast, Judge, grouped
from analysis.stats.estimates import UNKNOWN
from analysis.stats.tally import CellKey, Column, Tally
from analysis.studies.batches import kinds
from analysis.studies.plain.measurement import Measurement
from analysis.studies.plain.sample import Sample
from simulator.declaration.board_game import NONE
from simulator.declaration.questions import Pairing

# A reference needs this share of its pair's own games, or else `MIN_OBSERVED` games.
MIN_REFERENCE_SHARE = 0.05


class Pairs(Measurement):
    question: Pairing

    def __init__(self, question: Pairing, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self.keys = [question.column, *question.partners]
        self.columns = [*self.keys, "bot", "seat", "win"]
        self.observed = sample.is_observed(self.keys)
        self._tallies = {partner: Tally() for partner in question.partners}

    def add(self, rows: pd.DataFrame) -> None:
        for partner, tally in self._tallies.items():
            kind = kinds(rows) if self.observed and partner != "seat" else rows["bot"]
            keys: list[Column] = [rows[self.question.column], rows[partner], kind]
            self.count(tally, rows, keys, [rows["win"]])

    def table(self) -> pd.DataFrame:
        pairs = [pair for partner in self._tallies for pair in self._pairs(partner)]
        if not pairs:
            return pd.DataFrame()
        judge = Judge(len(pairs), self.margin, self.observed)
        table = pd.DataFrame([self._row(judge, *pair) for pair in pairs])
        table = table.sort_values(["rare", "difference", "pair"], ascending=[True, False, True])
        return table.reset_index(drop=True)

    def _pairs(self, partner: str) -> Iterator[tuple[str, CellKey, list[CellKey], Contrast]]:
        """Each pair's cells and contrast.

        `none` is no partner, and a yes-or-no partner is compared with going without.
        """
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
        self, judge: Judge, partner: str, pair: CellKey, cells: list[CellKey], contrast: Contrast
    ) -> dict[str, Any]:
        tally, column = self._tallies[partner], self.question.column
        n = round(tally.count(cells).value)
        if not _is_sound(contrast, n, tally.mean(cells).value):
            contrast = Contrast(UNKNOWN, UNKNOWN)
        rare = n < MIN_OBSERVED or math.isnan(contrast.reference.value)
        names = self._name(column, pair[0]), self._name(partner, pair[1])
        second = {"partner": partner} if pair[1] is True else {partner: pair[1]}
        figures = judge.figures(tally.mean(cells), contrast, rare)
        which = {column: pair[0], **second, "pair": " + ".join(names)}
        return {**which, "n": n, **figures, "rare": rare}

    def _name(self, column: str, level: Any) -> str:
        if level is True:
            return column
        label = self.sample.label(column, level)
        return label if self.sample.is_chosen(column) else f"{column} {label}"


def _is_sound(contrast: Contrast, n: int, win_rate: float) -> bool:
    """Whether the prediction is usable.

    If two parts are hardly seen apart it is noise, and may lie outside 0 to 1.
    """
    own, reference = contrast
    rates = reference.value, win_rate - own.value + reference.value  # the second is the one shown
    enough = min(MIN_OBSERVED, MIN_REFERENCE_SHARE * n)
    return min(own.units, reference.units) >= enough and all(0 < r < 1 for r in rates)
