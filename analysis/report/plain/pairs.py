"""Which pairs work together, beyond what each gives alone?"""

import numpy as np

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import (
    DIFFERENCE,
    GAMES,
    NAME,
    VERDICT,
    WINS,
    Column,
    Finding,
    Row,
    named,
)
from analysis.report.plain.answer import (
    BY_SEAT,
    MIXED,
    OBSERVED,
    finding_on,
    unanswered,
    verdict_note,
)
from analysis.report.plain.rate_text import assumption
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.stats.intervals import DOWN, UP
from analysis.studies.plain.pairs import Pairs
from analysis.studies.provenance import Provenance
from analysis.words import capital

ENDS = 4  # a chart draws so many of the best pairs, and of the worst
UNMATCHED = "no comparison"
EXPECTED = Column("expected", "reference", WIN_RATE)
SYNERGY = DIFFERENCE._replace(
    scale=Scale("win rate beyond the parts, percentage points", percent=True, signed=True)
)


def pairs_finding(measured: Pairs, provenance: Provenance) -> Finding:
    if (table := measured.table()).empty:
        return unanswered(measured, provenance, "No player had both.")
    unjudged = np.where(table["n"] < MIN_OBSERVED, "too few games", UNMATCHED)
    rows = named(
        table.assign(verdict=table["verdict"].mask(table["rare"], unjudged)), table["pair"]
    )
    drawn = ranked = [row for row in rows if not row["rare"]]
    which = "Each pair that can be judged"
    if len(ranked) > 2 * ENDS:
        drawn = ranked[:ENDS] + ranked[-ENDS:]
        which = f"The top and bottom {ENDS} of {len(ranked)} pairs"
    return finding_on(
        measured,
        provenance,
        _answer(f"{measured.question.name.replace('-', '–')} pair", ranked),
        table=table,
        rows=rows,
        columns=[Column("pair", NAME), GAMES, WINS, EXPECTED, SYNERGY, VERDICT],
        panels=[SYNERGY.dots(drawn, {"just the sum of its parts": 0})],
        subtitle=f"{which}, with intervals corrected for their number.",
        notes=[
            f"{OBSERVED} {BY_SEAT}" if measured.observed else "",
            "The expected rate adds up what each of the two gives in all the other pairs.",
            f"A pair has {UNMATCHED} if its two parts are too seldom seen with other partners."
            if any(row["verdict"] == UNMATCHED for row in rows)
            else "",
            MIXED if measured.sample.is_mixed else "",
            *(assumption(measured.sample, column) for column in measured.keys),
            verdict_note(len(table), measured.margin),
        ],
        observed=measured.observed,
        section="Combinations",
    )


def _answer(kind: str, ranked: list[Row]) -> tuple[str, str]:
    if not ranked:
        return f"These games cannot judge any {kind}", ""
    ups = [row for row in ranked if row["verdict"] in UP]
    downs = [row for row in reversed(ranked) if row["verdict"] in DOWN]
    row = (ups or downs or ranked)[0]
    pair = capital(row["pair"])
    detail = (
        f"{pair} wins {WINS.text(row)}, where its parts lead one to expect {EXPECTED.text(row)}."
    )
    if ups or downs:
        return f"{pair} wins {'more' if ups else 'less'} often than its parts suggest", detail
    if all(row["verdict"] == "equivalent" for row in ranked):
        return f"Every {kind} is just the sum of its parts", detail
    return f"No {kind} differs clearly from the sum of its parts", f"{detail} That may be chance."
