"""How often does the leader at half time win, and how much is luck?"""

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import DIFFERENCE, GAMES, NAME, VERDICT, WINS, Column, Finding, named
from analysis.report.plain.answer import fair_share, finding_on, unanswered
from analysis.studies.plain.luck import Leader, LuckShares
from analysis.studies.provenance import Provenance

EXPLAINED = Scale("share of the variation in who wins", percent=True)
SHARE = Column("share (95% interval)", "share", EXPLAINED, "")
MAX_INTERVAL_WIDTH = 0.3  # a share of luck whose interval is wider is left out of the title
ALMOST_ALL = 0.95  # a share that is surely higher is called "almost all"


def leader_finding(measured: Leader, provenance: Provenance) -> Finding:
    if (table := measured.table()).empty:
        return unanswered(measured, provenance, "No game reached half time before its last round.")
    rows = named(table.assign(tick=table["reference"]), table["place"])
    ends = [f"{row['place']} {WINS.text(row)}" for row in rows[:1] + rows[1:][-1:]]
    share, usual = (WIN_RATE.text(rows[0][name], 0) for name in ("win_rate", "reference"))
    who = rows[0]["place"] + ("" if "leader" in rows[0]["place"] else " player")
    title = f"The {who} at half time wins {share}, where the seat alone gives {usual}"
    over_seats = DIFFERENCE._replace(heading="over their seats")
    return finding_on(
        measured,
        provenance,
        (title, f"Win rates: {'; '.join(ends)}."),
        table=table,
        rows=rows,
        columns=[Column("at half time", NAME), GAMES, WINS, over_seats, VERDICT],
        panels=[WINS.dots(rows, fair_share(measured))],
        subtitle="Win rate by place at half time; 95% intervals. Ticks: the seats alone.",
        notes=["Players with equal scores share the higher place."],
        section="Luck",
    )


def luck_finding(measured: LuckShares, provenance: Provenance) -> Finding:
    if (table := measured.table()).empty:
        return unanswered(measured, provenance, "All of these rows ended alike.")
    rows, is_mixed = named(table, table["source"]), measured.sample.is_mixed
    first, rest = rows[0], rows[-1]
    how = "almost all" if rest["low"] > ALMOST_ALL else EXPLAINED.text(rest["share"], 0)
    title = f"Between equal players, {how} of the outcome is decided after the deal"
    if rest["high"] - rest["low"] > MAX_INTERVAL_WIDTH:
        title = "Too few games to weigh luck"
    elif is_mixed:
        title = f"Who played decides {EXPLAINED.text(first['share'], 0)} of the outcome"
    parts = "; ".join(f"{row['source']}, {SHARE.text(row)}" for row in rows)
    equal = (
        "Equal players leave nothing for skill to decide. To weigh it against luck, play a run "
        "with players of different strength."
    )
    return finding_on(
        measured,
        provenance,
        (title, f"Shares of the variation in who wins: {parts}."),
        table=table,
        rows=rows,
        columns=[Column("source", NAME), SHARE],
        panels=[SHARE.dots(rows)],
        subtitle="What accounts for who wins, with cautious 95% intervals.",
        notes=[
            "Each share is the part of the variance of winning that its source accounts for.",
            "" if is_mixed else equal,
        ],
        observed=measured.sample.is_observed(),
        section="Luck",
    )
