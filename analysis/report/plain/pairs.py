"""Which pairs work together, beyond what each gives alone?"""

from analysis.charts.panels import WIN_RATE, Dot, Dots, Scale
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
from analysis.report.plain.rate_text import assumption
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.stats.intervals import DOWN, UP
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.plain.pairs import Pairs
from analysis.studies.provenance import Provenance
from analysis.words import capital

ENDS = 4  # the best and the worst pairs that are drawn
DRAWN = ("difference", "difference_low", "difference_high", "verdict")
UNMATCHED = "no comparison"
SYNERGY = Scale("win rate beyond the parts, percentage points", percent=True, signed=True)


class PairsAnswer(Answer[Pairs]):
    section = "Combinations"

    def finding(self, provenance: Provenance) -> Finding:
        if (table := self.measured.table()).empty:
            return self.nothing(provenance, "No player had both.")
        ranked = records(table[~table["rare"]])
        shown = [self._cells(row) for row in records(table)]
        drawn, which = ranked, "Each pair that can be judged"
        if len(ranked) > 2 * ENDS:
            drawn = ranked[:ENDS] + ranked[-ENDS:]
            which = f"The top and bottom {ENDS} of {len(ranked)} pairs"
        dots = [Dot(row["pair"], *(row[column] for column in DRAWN)) for row in drawn]
        return self.state(
            provenance,
            *self._answer(ranked),
            table,
            shown,
            panels=[Dots(dots, SYNERGY, {"just the sum of its parts": 0})],
            subtitle=f"{which}, with intervals corrected for their number.",
            notes=[
                f"{OBSERVED} {BY_SEAT}" if self.measured.observed else "",
                "The expected rate adds up what each of the two gives in all the other pairs.",
                f"A pair has {UNMATCHED} if its two parts are too seldom seen with other partners."
                if any(row["verdict"] == UNMATCHED for row in shown)
                else "",
                MIXED if self.sample.is_mixed else "",
                *(assumption(self.sample, column) for column in self.measured.keys),
                verdict_note(len(table), self.margin),
            ],
            observed=self.measured.observed,
        )

    def _answer(self, ranked: list[TableRow]) -> tuple[str, str]:
        kind = f"{self.question.name.replace('-', '–')} pair"
        if not ranked:
            return f"These games cannot judge any {kind}", ""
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
        detail += " That may be chance."
        return f"No {kind} differs clearly from the sum of its parts", detail

    def _cells(self, row: TableRow) -> TableRow:
        unjudged = "too few games" if row["n"] < MIN_OBSERVED else UNMATCHED
        return {
            "pair": row["pair"],
            **rate_cells(row),
            "expected": WIN_RATE.text(row["reference"]),
            "difference": difference_text(row),
            "verdict": unjudged if row["rare"] else row["verdict"],
        }
