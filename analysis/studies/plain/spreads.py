"""How long is a game, and what is a good score?"""

from collections import Counter

import numpy as np
import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines, Scale
from analysis.stats.contrasts import FEWEST_OBSERVED
from analysis.stats.intervals import interval, rate_interval
from analysis.stats.tally import Tally
from analysis.stats.where import matching
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.plain.answer import Answer, Record, rate_cells, records, with_interval
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Question

BANDS = 24  # about this many, or fewer, hold nearly all of the values
FIRST_ROWS = 1_200  # that the width of a band is chosen from
NEARLY_ALL = (0.005, 0.995)  # quantiles
LEAST_SHARE = 0.0005  # of the games, for a length to be drawn
EVEN = 0.5  # a score that wins more often than this usually wins
PLAIN, SHARE = Scale(""), Scale("share of games", percent=True)


class _Spread(Answer):
    """Counts a number column in bands of a round width."""

    section = "Scores and length"

    def __init__(self, question: Question, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self._width = 0
        self._bands, self._totals = Tally(), Tally()

    def _banded(self, values: pd.Series) -> np.ndarray:
        if not self._width:
            low, high = np.quantile(values[:FIRST_ROWS], NEARLY_ALL)
            widths = (step * 10**power for power in range(10) for step in (1, 2, 5))
            self._width = next(width for width in widths if width * BANDS >= high - low)
        return np.asarray(values.to_numpy() // self._width * self._width)

    def _band(self, start: int) -> dict[str, int]:
        n = round(self._bands.count([(start,)]).value)
        return {"from": start, "to": start + self._width - 1, "n": n}

    def _name(self, row: Record) -> str:
        ends = dict.fromkeys(PLAIN.text(row[end], 0) for end in ("from", "to"))
        return " to ".join(ends)

    def _curve(self, table: pd.DataFrame, value: str) -> Curve:
        middles = (table["from"] + table["to"]) / 2
        return Curve("", middles.tolist(), *(table[c].tolist() for c in (value, "low", "high")))


class Length(_Spread):
    columns = ("rounds",)

    def __init__(self, question: Question, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self._lengths = Counter[int]()

    def add(self, rows: pd.DataFrame) -> None:
        """A game counts once, if any of its players meets the filter."""
        players, keep = self.sample.plan.players, matching(self.sample.conditions, rows)
        keep = None if keep is None else np.asarray(keep.reshape(-1, players).any(axis=1))
        units, rounds = rows["unit"].to_numpy()[::players], rows["rounds"][::players]
        self._bands.add(units, [self._banded(rows["rounds"])[::players]], [rounds], keep)
        self._lengths.update((rounds if keep is None else rounds[keep]).tolist())

    def finding(self, basis: Basis) -> Finding:
        bands, rows = self._bands, []
        games = bands.count(bands.cells)
        for cell in sorted(bands.cells):
            share, low, high = rate_interval(bands.count([cell]) / games)
            rows.append(self._band(*cell) | {"share": share, "low": low, "high": high})
        table, mean = pd.DataFrame(rows), interval(bands.mean(bands.cells))
        lengths, weights = zip(*self._lengths.items(), strict=True)
        short, median, long = np.quantile(
            lengths, [0.05, 0.5, 0.95], weights=weights, method="inverted_cdf"
        )
        detail = (
            f"The mean is {with_interval(mean._asdict(), 'value', PLAIN)} rounds, and at least "
            f"nine games in ten last from {short} to {long}."
        )
        drawn = table[table["share"] >= LEAST_SHARE]
        return self.state(
            basis,
            f"A typical game lasts {median} rounds",
            detail,
            table,
            [self._cells(row) for row in records(table)],
            panels=[Lines([self._curve(drawn, "share")], SHARE, "rounds")],
            subtitle="Games by their length, with 95% intervals.",
            notes=["The typical length is the median. A capped game counts as far as it got."],
            observed=self.sample.is_observed(),
        )

    def _cells(self, row: Record) -> Record:
        return {
            "rounds": self._name(row),
            "games": f"{row['n']:,}",
            "share": SHARE.text(row["share"]),
            "95% interval": SHARE.span(row["low"], row["high"]),
        }


class GoodScore(_Spread):
    columns = ("score", "win")

    def add(self, rows: pd.DataFrame) -> None:
        scores, wins = rows["score"], rows["win"]
        self.count(self._bands, rows, [self._banded(scores)], [wins])
        self.count(self._totals, rows, [], [scores])

    def finding(self, basis: Basis) -> Finding:
        rows = []
        for cell in sorted(self._bands.cells):
            rate, low, high = rate_interval(self._bands.mean([cell]))
            rows.append(self._band(*cell) | {"win_rate": rate, "low": low, "high": high})
        table = pd.DataFrame(rows)
        drawn = table[table["n"] >= FEWEST_OBSERVED]
        return self.state(
            basis,
            *self._answer(records(drawn)),
            table,
            [self._cells(row) for row in records(table)],
            panels=[Lines([self._curve(drawn, "win_rate")], WIN_RATE, "final score", {"": EVEN})],
            subtitle="Win rate by final score, with 95% intervals.",
            notes=[f"The chart leaves out scores reached fewer than {FEWEST_OBSERVED} times."],
            observed=True,
        )

    def _answer(self, rows: list[Record]) -> tuple[str, str]:
        totals, everyone = self._totals, [()]
        mean = interval(totals.mean(everyone))._asdict()
        detail = f"The mean score is {with_interval(mean, 'value', PLAIN)}."
        last_poor = max((i for i, row in enumerate(rows) if row["win_rate"] <= EVEN), default=-1)
        if last_poor + 1 == len(rows):
            return f"The mean score is {PLAIN.text(mean['value'], 0)} points", detail
        good = rows[last_poor + 1]
        detail += f" A score of {self._name(good)} wins {with_interval(good)} of the time."
        return f"From {PLAIN.text(good['from'], 0)} points on, a score usually wins", detail

    def _cells(self, row: Record) -> Record:
        return {"score": self._name(row), **rate_cells(row)}
