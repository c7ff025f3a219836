"""Does it matter when I buy it?"""

from itertools import groupby

import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines
from analysis.report.finding import COUNT, DIFFERENCE, NAME, VERDICT, WINS, Column, Finding, named
from analysis.report.plain.answer import (
    BY_SEAT,
    MIXED,
    OBSERVED,
    fair_share,
    finding_on,
    unanswered,
    verdict_note,
)
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.timing import PurchaseTiming
from analysis.studies.provenance import Provenance
from analysis.words import listed

MIN_SHARE = 0.005  # the share of buyers that a round needs to be drawn
WAITED = Column("their win rate", "waited_win_rate", WIN_RATE)
COLUMNS = (
    *(Column("round", NAME), Column("bought", "n", COUNT), WINS),
    *(Column("held off", "waited_n", COUNT), WAITED, DIFFERENCE, VERDICT),
)


def timing_finding(measured: PurchaseTiming, provenance: Provenance) -> Finding:
    if (table := measured.table()).empty:
        return unanswered(measured, provenance, f"Nobody chose to {measured.question.action}.")
    drawn = table[~table["rare"] & (table["n"] >= MIN_SHARE * table["n"].sum())]
    rounds = named(drawn, drawn["round"])
    detail = " ".join(
        f"In round {row[NAME]}, buyers win {WINS.text(row)} and those who hold off "
        f"{WAITED.text(row)}."
        for row in rounds[:1] + rounds[1:][-1:]
    )
    verdicts = table["verdict"].mask(table["rare"], "too few games")
    return finding_on(
        measured,
        provenance,
        (_title(measured.question.action, drawn), detail),
        table=table,
        rows=named(table.assign(verdict=verdicts), table["round"]),
        columns=COLUMNS,
        panels=[Lines(_curves(drawn), WIN_RATE, "round", fair_share(measured))],
        subtitle="Buyers in each round against those who could still buy, with 95% intervals.",
        notes=[
            OBSERVED,
            BY_SEAT,
            "Those who held off did not buy in that round, and had a chance in it or later.",
            MIXED if measured.sample.is_mixed else "",
            f"The chart leaves out rounds with under {MIN_OBSERVED} players on either side, "
            f"or under {MIN_SHARE:.1%} of the purchases.",
            verdict_note(len(table), measured.margin),
        ],
    )


def _title(action: str, drawn: pd.DataFrame) -> str:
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
