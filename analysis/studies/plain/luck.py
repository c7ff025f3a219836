"""How often does the leader at half time win, and how much is luck?"""

from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd

from analysis.charts.panels import WIN_RATE, Dot, Dots, Scale
from analysis.stats.contrasts import grouped
from analysis.stats.intervals import Interval, rate_difference, rate_interval
from analysis.stats.tally import Cell, Tally
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.findings.words import listed
from analysis.studies.plain.answer import Answer, Record, rate_cells, records, with_interval
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import HalfTime, Question

PLACES = ("sole leader", "joint leader", "second", "third", "fourth", "fifth", "sixth")
EXPLAINED = Scale("share of the variation in who wins", percent=True)
WIDEST_INTERVAL, ALMOST_ALL = 0.3, 0.95  # of the share of luck, for what the title says
REST = "later luck and the play it leads to"


class Leader(Answer):
    question: HalfTime
    section = "Luck"

    def __init__(self, question: HalfTime, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self.columns = [question.round_column, question.score_column, "win"]
        self._tally = Tally()

    def add(self, rows: pd.DataFrame) -> None:
        scores = rows[self.question.score_column].to_numpy().reshape(-1, self.sample.plan.players)
        above = sum(scores[:, [seat]] > scores for seat in range(scores.shape[1]))
        is_joint = np.sum(above == 0, axis=1, keepdims=True) > 1
        places = np.where(above == 0, is_joint, above + 1).ravel()  # indexes into PLACES
        got_there = rows[self.question.round_column].to_numpy() > 0
        self.count(self._tally, rows, [places], [rows["win"]], only=got_there)

    def finding(self, basis: Basis) -> Finding:
        tally, rows = self._tally, list[Record]()
        for cell in sorted(tally.cells):
            rate, low, high = rate_interval(tally.mean([cell]))
            n = round(tally.count([cell]).value)
            rows.append(
                {"place": PLACES[cell[0]], "n": n, "win_rate": rate, "low": low, "high": high}
            )
        if not rows:
            return self.nothing(basis, "No game reached half time before its last round.")
        dots = [Dot(row["place"], row["win_rate"], row["low"], row["high"]) for row in rows]
        ends = [f"{row['place']} {with_interval(row)}" for row in rows[:1] + rows[1:][-1:]]
        share = WIN_RATE.text(rows[0]["win_rate"], 0)
        who = rows[0]["place"] + ("" if "leader" in rows[0]["place"] else " player")
        return self.state(
            basis,
            f"The {who} at half time wins {share} of the time",
            f"Win rates: {'; '.join(ends)}.",
            pd.DataFrame(rows),
            [self._cells(row) for row in rows],
            panels=[Dots(dots, WIN_RATE, {"fair share": self.fair_share})],
            subtitle="Win rate by place at half time, with 95% intervals.",
            notes=["Players with equal scores share the higher place."],
            observed=True,
        )

    def _cells(self, row: Record) -> Record:
        return {"at half time": row["place"], **rate_cells(row)}


class Luck(Answer):
    """Splits the variance of winning between who played, what was dealt, and all the rest."""

    section = "Luck"

    def __init__(self, question: Question, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self._dealt = ["seat", *(factor.name for factor in sample.game.factors if factor.dealt)]
        self.columns = [*self._dealt, "bot", "win"]
        self._tally, self._squares = Tally(), Tally()

    def add(self, rows: pd.DataFrame) -> None:
        self.count(self._tally, rows, [rows[c] for c in (*self._dealt, "bot")], [rows["win"]])
        self.count(self._squares, rows, [], [rows["win"] ** 2])

    def finding(self, basis: Basis) -> Finding:
        mean = self._tally.mean(self._tally.cells).value
        variance = self._squares.mean([()]).value - mean**2
        if variance < 1e-9:
            return self.nothing(basis, "All of these rows ended alike.")
        deal = listed(self._dealt)
        shares = {deal: self._explained(lambda cell: cell[:-1], variance)}
        if self.sample.is_mixed:
            shares = {"who played": self._explained(lambda cell: cell[-1], variance), **shares}
        value, low, high = (min(sum(ends), 1.0) for ends in zip(*shares.values(), strict=True))
        shares[REST] = Interval(1 - value, 1 - high, 1 - low)
        table = pd.DataFrame(
            [(name, *share) for name, share in shares.items()],
            columns=["source", "share", "low", "high"],
        )
        rows = records(table)
        return self.state(
            basis,
            *self._answer(rows),
            table,
            [self._cells(row) for row in rows],
            panels=[Dots([Dot(name, *share) for name, share in shares.items()], EXPLAINED)],
            subtitle="What accounts for who wins, with cautious 95% intervals.",
            notes=[
                "Each share is the part of the variance of winning that its source accounts for.",
                ""
                if self.sample.is_mixed
                else "Equal players leave nothing for skill to decide. To weigh it against luck, "
                "play a run with players of different strength.",
            ],
            observed=self.sample.is_observed(),
        )

    def _explained(self, key: Callable[[Cell], Hashable], variance: float) -> Interval:
        """The variance between groups, less its sampling noise, over the whole variance.

        Its bounds take each group at the near and at the far end of its simultaneous interval.
        """
        tally, total = self._tally, np.zeros(3)
        groups = grouped(tally.cells, key)
        average, everyone = tally.mean(tally.cells), tally.count(tally.cells).value
        for cells in groups.values():
            rate = tally.mean(cells)
            gap, low, high = rate_difference(rate, average, len(groups))
            noise = np.nan_to_num((rate - average).variance, nan=gap**2)
            squares = gap**2 - noise, max(low, -high, 0) ** 2, max(-low, high) ** 2
            total += np.array(squares) * tally.count(cells).value / everyone
        value, low, high = np.clip(total / variance, 0, 1).tolist()
        return Interval(value, min(low, value), high)

    def _answer(self, rows: list[Record]) -> tuple[str, str]:
        first, rest = rows[0], rows[-1]
        parts = [f"{row['source']}, {with_interval(row, 'share', EXPLAINED)}" for row in rows]
        detail = f"Shares of the variation in who wins: {'; '.join(parts)}."
        if rest["high"] - rest["low"] > WIDEST_INTERVAL:
            return "Too few games to weigh luck", detail
        if self.sample.is_mixed:
            return f"Who played decides {EXPLAINED.text(first['share'], 0)} of the outcome", detail
        how = "almost all" if rest["low"] > ALMOST_ALL else EXPLAINED.text(rest["share"], 0)
        return f"Between equal players, {how} of the outcome is decided after the deal", detail

    def _cells(self, row: Record) -> Record:
        return {
            "source": row["source"],
            "share": EXPLAINED.text(row["share"]),
            "95% interval": EXPLAINED.span(row["low"], row["high"]),
        }
