"""Does it matter when I buy it?"""

from itertools import groupby

import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines
from analysis.report.finding import Finding
from analysis.report.plain.answer import (
    BY_SEAT,
    MIXED,
    OBSERVED,
    Answer,
    difference_text,
    rate_cells,
    verdict_note,
    with_interval,
)
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.plain.timing import PurchaseTiming
from analysis.studies.provenance import Provenance
from analysis.words import listed

MIN_SHARE = 0.005  # the share of buyers that a round needs to be drawn


class TimingAnswer(Answer[PurchaseTiming]):
    def finding(self, provenance: Provenance) -> Finding:
        if (table := self.measured.table()).empty:
            return self.nothing(provenance, f"Nobody chose to {self.question.action}.")
        drawn = table[~table["rare"] & (table["n"] >= MIN_SHARE * table["n"].sum())]
        return self.state(
            provenance,
            self._title(drawn),
            self._detail(records(drawn)),
            table,
            [self._cells(row) for row in records(table)],
            panels=[Lines(_curves(drawn), WIN_RATE, "round", {"fair share": self.fair_share})],
            subtitle="Buyers in each round against those who could still buy, with 95% intervals.",
            notes=[
                OBSERVED,
                BY_SEAT,
                "Those who held off did not buy in that round, and had a chance in it or later.",
                MIXED if self.sample.is_mixed else "",
                f"The chart leaves out rounds with under {MIN_OBSERVED} players on either side, "
                f"or under {MIN_SHARE:.1%} of the purchases.",
                verdict_note(len(table), self.margin),
            ],
            observed=True,
        )

    def _title(self, drawn: pd.DataFrame) -> str:
        action = self.question.action
        if drawn.empty:
            return f"Too few games to say when to {action}"
        claims = [
            f"{how} often in {_rounds_text(rounds, len(drawn))}"
            for verdict, how in (("higher", "more"), ("lower", "less"))
            if (rounds := drawn["round"][drawn["verdict"] == verdict].tolist())
        ]
        if claims:
            return f"Players who {action} rather than hold off win {', and '.join(claims)}"
        return f"No round stands out as the time to {action}"

    def _detail(self, rows: list[TableRow]) -> str:
        ends = rows[:1] + rows[1:][-1:]
        return " ".join(
            f"In round {row['round']}, buyers win {with_interval(row)} and those who hold off "
            f"{WIN_RATE.text(row['waited_win_rate'])}."
            for row in ends
        )

    def _cells(self, row: TableRow) -> TableRow:
        return {
            "round": str(row["round"]),
            **rate_cells(row, "bought"),
            "held off": f"{row['waited_n']:,}",
            "their win rate": WIN_RATE.text(row["waited_win_rate"]),
            "difference": difference_text(row),
            "verdict": "too few games" if row["rare"] else row["verdict"],
        }


def _curves(drawn: pd.DataFrame) -> list[Curve]:
    """The win rates of buying and of holding off. The curves break at rounds that are left out."""
    x = list(range(drawn["round"].min(), drawn["round"].max() + 1)) if len(drawn) else []
    rows = drawn.set_index("round").reindex(x)
    return [
        Curve(label, x, *(rows[prefix + name].tolist() for name in ("win_rate", "low", "high")))
        for label, prefix in (("bought then", ""), ("held off", "waited_"))
    ]


def _rounds_text(rounds: list[int], total: int) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(rounds), lambda p: p[1] - p[0])]
    spans = [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]
    if len(spans) > 2:
        return f"{len(rounds)} of {total} rounds"
    return f"round{'s' if len(rounds) > 1 else ''} {listed(spans)}"
