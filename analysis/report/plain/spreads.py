"""How long is a game, and what is a good score?"""

import pandas as pd

from analysis.charts.panels import WIN_RATE, Curve, Lines, Scale
from analysis.report.finding import COUNT, GAMES, NAME, PLAIN, WINS, Column, Finding, Row, named
from analysis.report.plain.answer import finding_on
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.spreads import GoodScore, Length
from analysis.studies.provenance import Provenance

SECTION = "Scores and length"
MIN_SHARE = 0.0005  # the share of games that a length needs to be drawn
EVEN = 0.5  # a score that wins more often than this usually wins
SHARE = Scale("share of games", percent=True)


def length_finding(measured: Length, provenance: Provenance) -> Finding:
    table, (short, median, long) = measured.table(), measured.quantiles(0.05, 0.5, 0.95)
    detail = (
        f"The mean is {PLAIN.with_interval(*measured.mean())} rounds, and at least nine games in "
        f"ten last from {short} to {long}."
    )
    if short == long:
        detail = f"That is {SHARE.text(table['share'].max(), 0)} of the games."
    drawn = table[table["share"] >= MIN_SHARE]
    return finding_on(
        measured,
        provenance,
        (f"A typical game lasts {median} rounds", detail),
        table=table,
        rows=_rows(table),
        columns=[Column("rounds", NAME), GAMES, Column("share (95% interval)", "share", SHARE, "")],
        panels=[Lines([_curve(drawn, "share")], SHARE, "rounds")] if len(drawn) > 1 else [],
        subtitle="Games by their length, with 95% intervals.",
        notes=["The typical length is the median. A capped game counts as far as it got."],
        observed=measured.sample.is_observed(),
        section=SECTION,
    )


def score_finding(measured: GoodScore, provenance: Provenance) -> Finding:
    table, mean = measured.table(), measured.mean()
    rows = _rows(drawn := table[table["n"] >= MIN_OBSERVED])
    title = f"The mean score is {COUNT.text(mean.value)} {measured.sample.game.points}"
    detail = f"The mean score is {PLAIN.with_interval(*mean)}."
    last_poor = max((n for n, row in enumerate(rows) if row["win_rate"] <= EVEN), default=-1)
    for good in rows[last_poor + 1 :][:1]:
        title = f"A score of {COUNT.text(good['from'])} or more usually wins"
        detail += f" A score of {good[NAME]} wins {WINS.text(good)} of the time."
    return finding_on(
        measured,
        provenance,
        (title, detail),
        table=table,
        rows=_rows(table),
        columns=[Column("score", NAME), GAMES, WINS],
        panels=[Lines([_curve(drawn, "win_rate")], WIN_RATE, "final score", {"": EVEN})],
        subtitle="Win rate by final score, with 95% intervals.",
        notes=[f"The chart leaves out scores reached fewer than {MIN_OBSERVED} times."],
        section=SECTION,
    )


def _rows(table: pd.DataFrame) -> list[Row]:
    bands = zip(table["from"], table["to"], strict=True)
    return named(table, [" to ".join(dict.fromkeys(map(COUNT.text, ends))) for ends in bands])


def _curve(table: pd.DataFrame, value: str) -> Curve:
    middles = (table["from"] + table["to"]) / 2
    return Curve("", middles.tolist(), *(table[c].tolist() for c in (value, "low", "high")))
