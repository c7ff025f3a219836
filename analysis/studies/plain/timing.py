"""Does it matter when I buy it?"""

from itertools import groupby

import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines
from analysis.stats.contrasts import FEWEST_OBSERVED, Judge, kind_means, like_with_like
from analysis.stats.intervals import rate_interval
from analysis.stats.tally import Cell, Tally
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.findings.words import listed
from analysis.studies.plain.answer import (
    MIXED,
    OBSERVED,
    Answer,
    Record,
    difference_text,
    rate_cells,
    records,
    verdict_note,
    with_interval,
)
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Timing

LAST_ROUND = 60  # later ones, which only odd editions reach, are not shown
LEAST_SHARE = 0.005  # of the buyers, for a round to be drawn


class PurchaseTiming(Answer):
    """Each round's buyers against those who did not buy then, and had a chance then or later.

    Comparing buyers of different rounds instead would credit late buyers with having got there.
    """

    question: Timing

    def __init__(self, question: Timing, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self.columns = [question.round_column, question.last_chance_column, "bot", "win"]
        self._tally = Tally()  # by the last round with a chance, whether it was taken, and the bot

    def add(self, rows: pd.DataFrame) -> None:
        last = rows[self.question.last_chance_column].clip(upper=LAST_ROUND + 1)
        keys = [last, rows[self.question.round_column] > 0, rows["bot"]]
        self.count(self._tally, rows, keys, [rows["win"]])

    def finding(self, basis: Basis) -> Finding:
        rounds = sorted(
            {last for last, bought, _ in self._tally.cells if bought} - {LAST_ROUND + 1}
        )
        if not rounds:
            return self.nothing(basis, f"Nobody chose to {self.question.action}.")
        judge = Judge(len(rounds), self.margin, observed=True)
        table = pd.DataFrame([self._row(number, judge) for number in rounds])
        drawn = table[~table["rare"] & (table["n"] >= LEAST_SHARE * table["n"].sum())]
        return self.state(
            basis,
            self._title(drawn),
            self._detail(records(drawn)),
            table,
            [self._cells(row) for row in records(table)],
            panels=[Lines(_curves(drawn), WIN_RATE, "round", {"fair share": self.fair_share})],
            subtitle="Buyers in each round against those who could still buy, with 95% intervals.",
            notes=[
                OBSERVED,
                "Those who held off did not buy in that round, and had a chance in it or later.",
                MIXED if self.sample.is_mixed else "",
                f"The chart leaves out rounds with under {FEWEST_OBSERVED} players on either side, "
                f"or under {LEAST_SHARE:.1%} of the purchases.",
                verdict_note(len(table), self.margin),
            ],
            observed=True,
        )

    def _row(self, number: int, judge: Judge) -> Record:
        tally = self._tally
        could: list[Cell] = [cell for cell in tally.cells if cell[0] >= number]
        bought = [cell for cell in could if cell[:2] == (number, True)]
        waited = [cell for cell in could if cell[:2] != (number, True)]
        n, waited_n = (round(tally.count(cells).value) for cells in (bought, waited))
        rare = min(n, waited_n) < FEWEST_OBSERVED
        contrast = like_with_like(tally, bought, kind_means(tally, waited))
        rate = rate_interval(contrast.reference)
        return {
            "round": number,
            "n": n,
            **judge.figures(tally.mean(bought), contrast, rare),
            "rare": rare,
            "waited_n": waited_n,
            **dict(zip(("waited_win_rate", "waited_low", "waited_high"), rate, strict=True)),
        }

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

    def _detail(self, rows: list[Record]) -> str:
        ends = rows[:1] + rows[1:][-1:]
        return " ".join(
            f"In round {row['round']}, buyers win {with_interval(row)} and those who hold off "
            f"{WIN_RATE.text(row['waited_win_rate'])}."
            for row in ends
        )

    def _cells(self, row: Record) -> Record:
        return {
            "round": str(row["round"]),
            **rate_cells(row, "bought"),
            "held off": f"{row['waited_n']:,}",
            "their win rate": WIN_RATE.text(row["waited_win_rate"]),
            "difference": difference_text(row),
            "verdict": "too few games" if row["rare"] else row["verdict"],
        }


def _curves(drawn: pd.DataFrame) -> list[Curve]:
    """They break off at the rounds that are left out."""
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
