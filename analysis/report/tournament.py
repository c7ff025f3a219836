"""The findings of a tournament."""

from analysis.charts.panels import WIN_RATE, Bars, Dot, Matrix, Scale
from analysis.margin import Margin
from analysis.report.finding import COUNT, NAME, VERDICT, WINS, Column, Finding, named
from analysis.report.plain.answer import verdict_note
from analysis.report.players import with_players
from analysis.studies.record import SavedStudy
from analysis.studies.tournament import EVEN, Standings
from simulator.runs.run_folder import Run

SECTION = "Players"
AHEAD = Scale("share of meetings won", percent=True)
PLAYER = Column("player", NAME)
NO_CYCLE = "No three players clearly beat each other in a cycle."


def findings(study: SavedStudy, margin: Margin) -> list[Finding]:
    return [finding for run in study.runs.values() for finding in run_findings(run, margin)]


def run_findings(run: Run, margin: Margin) -> list[Finding]:
    if not run.games_played:
        return []
    standings = Standings(run)
    meetings = with_players(_head_to_head(standings), ["bot", "opponent"], WIN_RATE)
    return [with_players(_strength(standings, margin), [], WIN_RATE), meetings, _scores(standings)]


def _strength(standings: Standings, margin: Margin) -> Finding:
    table, fair = standings.strength(margin), 1 / standings.provenance.plan.players
    rows, best = named(table, standings.bots), standings.bots[0]
    return Finding(
        name="strength",
        question="Which player is strongest?",
        title=f"{best} wins most often"
        if standings.has_clear_best
        else "No player is clearly the strongest",
        detail=f"{best} wins {WIN_RATE.text(rows[0]['win_rate'])} of its games, against a fair "
        f"share of {WIN_RATE.text(fair)}.",
        provenance=standings.provenance,
        table=table,
        rows=rows,
        columns=[PLAYER, Column("seats played", "n", COUNT), WINS, VERDICT],
        panels=[WINS.dots(rows, {"fair share": fair})],
        subtitle="Win rates with 95% intervals, seats and boards rotated.",
        notes=[verdict_note(len(rows), margin)],
        section=SECTION,
        headline=True,
    )


def _head_to_head(standings: Standings) -> Finding:
    bots, table = standings.bots, standings.head_to_head()
    rows = [{NAME: f"{number}. {bot}"} for number, bot in enumerate(bots, start=1)]
    squares, beaten = {}, dict.fromkeys(bots, 0)
    meetings = table[["bot", "opponent", "ahead", "low", "high"]]
    for bot, opponent, ahead, low, high in meetings.values:
        against = f"v {bots.index(opponent) + 1}"
        rows[bots.index(bot)] |= {against: ahead, f"{against}low": low, f"{against}high": high}
        outcome = "better" if low > EVEN else "worse" if high < EVEN else "unsure"
        squares[bot, opponent] = Dot("", ahead, verdict=outcome)
        beaten[bot] += low > EVEN
    cycles = [f"{a} beats {b}, which beats {c}, which beats {a}" for a, b, c in standings.cycles()]
    first = max(bots, key=beaten.__getitem__)
    title = f"{first} beats {beaten[first]} of the {len(bots) - 1} others"
    title = title if beaten[first] else "No player clearly beats another"
    return Finding(
        name="head-to-head",
        question="Who beats whom?",
        title=f"There is a cycle: {cycles[0]}" if cycles else title,
        detail="How often the row's player finished above the column's when both were at the "
        "table, with the 95% interval. A draw counts half. "
        + (" ".join(f"Also, {each}." for each in cycles[1:]) if cycles else NO_CYCLE),
        provenance=standings.provenance,
        table=table,
        rows=rows,
        columns=[PLAYER, *(Column(v := f"v {n + 1}", v, AHEAD, v) for n in range(len(bots)))],
        panels=[Matrix(bots, squares, AHEAD)],
        subtitle="How often the row's player finishes above the column's. A colour marks a clear "
        "result.",
        section=SECTION,
    )


def _scores(standings: Standings) -> Finding:
    bots, table = standings.bots, standings.scores()
    means = table.pivot_table("points", "bot", "part", sort=False)
    parts, points = means.drop(columns="total"), Scale(standings.provenance.plan.game.points)
    bars = [{str(part): mean for part, mean in row.items()} for _, row in parts.iterrows()]
    return Finding(
        name="styles",
        question="Where does each player score?",
        title=f"{bots[0]} scores most from {parts.iloc[0].idxmax()}",
        detail=f"Mean {points.label} per game.",
        provenance=standings.provenance,
        table=table,
        rows=named(means, bots),
        columns=[PLAYER, *(Column(part, part, points) for part in means.columns)],
        panels=[Bars(dict(zip(bots, bars, strict=True)), points)],
        subtitle=f"Mean {points.label} per game, by category of the score pad.",
        section=SECTION,
    )
