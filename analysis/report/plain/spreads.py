"""How long is a game, and what is a good score?"""

import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import Answer, rate_cells, with_interval
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.plain.spreads import GoodScore, Length
from analysis.studies.provenance import Provenance

SECTION = "Scores and length"
MIN_SHARE = 0.0005  # the share of games that a length needs to be drawn
EVEN = 0.5  # a score that wins more often than this usually wins
PLAIN, SHARE = Scale(""), Scale("share of games", percent=True)


class LengthAnswer(Answer[Length]):
    section = SECTION

    def finding(self, provenance: Provenance) -> Finding:
        table, mean = self.measured.table(), self.measured.mean()
        short, median, long = self.measured.quantiles(0.05, 0.5, 0.95)
        detail = (
            f"The mean is {with_interval(mean._asdict(), 'value', PLAIN)} rounds, and at least "
            f"nine games in ten last from {short} to {long}."
        )
        drawn = table[table["share"] >= MIN_SHARE]
        if short == long:
            detail = f"That is {SHARE.text(table['share'].max(), 0)} of the games."
        return self.state(
            provenance,
            f"A typical game lasts {median} rounds",
            detail,
            table,
            [self._cells(row) for row in records(table)],
            panels=[Lines([_curve(drawn, "share")], SHARE, "rounds")] if len(drawn) > 1 else [],
            subtitle="Games by their length, with 95% intervals.",
            notes=["The typical length is the median. A capped game counts as far as it got."],
            observed=self.sample.is_observed(),
        )

    def _cells(self, row: TableRow) -> TableRow:
        return {
            "rounds": _name(row),
            "games": f"{row['n']:,}",
            "share": SHARE.text(row["share"]),
            "95% interval": SHARE.span(row["low"], row["high"]),
        }


class ScoreAnswer(Answer[GoodScore]):
    section = SECTION

    def finding(self, provenance: Provenance) -> Finding:
        table = self.measured.table()
        drawn = table[table["n"] >= MIN_OBSERVED]
        return self.state(
            provenance,
            *self._answer(records(drawn)),
            table,
            [{"score": _name(row), **rate_cells(row)} for row in records(table)],
            panels=[Lines([_curve(drawn, "win_rate")], WIN_RATE, "final score", {"": EVEN})],
            subtitle="Win rate by final score, with 95% intervals.",
            notes=[f"The chart leaves out scores reached fewer than {MIN_OBSERVED} times."],
            observed=True,
        )

    def _answer(self, rows: list[TableRow]) -> tuple[str, str]:
        mean = self.measured.mean()._asdict()
        detail = f"The mean score is {with_interval(mean, 'value', PLAIN)}."
        last_poor = max((i for i, row in enumerate(rows) if row["win_rate"] <= EVEN), default=-1)
        if last_poor + 1 == len(rows):
            return (
                f"The mean score is {PLAIN.text(mean['value'], 0)} {self.sample.game.points}",
                detail,
            )
        good = rows[last_poor + 1]
        detail += f" A score of {_name(good)} wins {with_interval(good)} of the time."
        return f"A score of {PLAIN.text(good['from'], 0)} or more usually wins", detail


def _name(row: TableRow) -> str:
    ends = dict.fromkeys(PLAIN.text(row[end], 0) for end in ("from", "to"))
    return " to ".join(ends)


def _curve(table: pd.DataFrame, value: str) -> Curve:
    middles = (table["from"] + table["to"]) / 2
    return Curve("", middles.tolist(), *(table[c].tolist() for c in (value, "low", "high")))
