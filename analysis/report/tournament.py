"""The findings of a tournament."""

import pandas as pd

from analysis.charts.panels import WIN_RATE, Bars, Dot, Dots, Matrix, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import verdict_note, with_interval
from analysis.report.players import with_players
from analysis.studies.plain.measurement import records
from analysis.studies.record import SavedStudy
from analysis.studies.tournament import EVEN, Standings
from simulator.runs.run_folder import Run

SECTION = "Players"
FINDING_NAMES = ("strength", "head-to-head", "styles")
AHEAD = Scale("share of meetings won", percent=True)
NO_CYCLE = "No three players clearly beat each other in a cycle."


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return [f for run in study.runs.values() for f in run_findings(run, study.command, margin)]


def run_findings(run: Run, command: str, margin: float) -> list[Finding]:
    if not run.games_played:
        return []
    standings = Standings(run, command)
    meetings = with_players(_head_to_head(standings), ["bot", "opponent"], WIN_RATE)
    return [with_players(_strength(standings, margin), [], WIN_RATE), meetings, _scores(standings)]


def _strength(standings: Standings, margin: float) -> Finding:
    provenance, bots, table = standings.provenance, standings.bots, standings.strength(margin)
    dots = [Dot(*line) for line in table.drop(columns="n").itertuples(index=False)]
    best, fair, is_clear = dots[0], 1 / provenance.plan.players, standings.has_clear_best
    shown = {
        "player": bots,
        "seats played": [f"{count:,}" for count in table["n"]],
        "win rate": [WIN_RATE.text(dot.value) for dot in dots],
        "95% interval": [WIN_RATE.span(dot.low, dot.high) for dot in dots],
        "verdict": table["verdict"],
    }
    return Finding(
        "strength",
        "Which player is strongest?",
        f"{best.label} wins most often" if is_clear else "No player is clearly the strongest",
        f"{best.label} wins {WIN_RATE.text(best.value)} of its games, against a fair share of "
        f"{WIN_RATE.text(fair)}.",
        table,
        pd.DataFrame(shown),
        provenance,
        [Dots(dots, WIN_RATE, {"fair share": fair})],
        "Win rates with 95% intervals, seats and boards rotated.",
        [verdict_note(len(bots), margin, "percentage point")],
        section=SECTION,
        headline=True,
    )


def _head_to_head(standings: Standings) -> Finding:
    provenance, bots, table = standings.provenance, standings.bots, standings.head_to_head()
    cells = {(r["bot"], r["opponent"]): with_interval(r, "ahead") for r in records(table)}
    shown = {"player": [f"{number}. {bot}" for number, bot in enumerate(bots, start=1)]}
    for number, other in enumerate(bots, start=1):
        shown[f"v {number}"] = [cells.get((bot, other), "–") for bot in bots]
    cycles = [f"{a} beats {b}, which beats {c}, which beats {a}" for a, b, c in standings.cycles()]
    rows = {(r["bot"], r["opponent"]): r for r in records(table)}
    beaten = {bot: sum(r["low"] > EVEN for (b, _), r in rows.items() if b == bot) for bot in bots}
    first = max(bots, key=beaten.__getitem__)
    title = f"{first} beats {beaten[first]} of the {len(bots) - 1} others"
    title = title if beaten[first] else "No player clearly beats another"
    squares = {
        pair: Dot("", r["ahead"], verdict=_outcome(r["low"], r["high"])) for pair, r in rows.items()
    }
    return Finding(
        "head-to-head",
        "Who beats whom?",
        f"There is a cycle: {cycles[0]}" if cycles else title,
        "How often the row's player finished above the column's when both were at the table, "
        "with the 95% interval. A draw counts half. "
        + ("".join(f"Also, {each}. " for each in cycles[1:]).strip() if cycles else NO_CYCLE),
        table,
        pd.DataFrame(shown),
        provenance,
        [Matrix(bots, squares, AHEAD)],
        "How often the row's player finishes above the column's. A colour marks a clear result.",
        section=SECTION,
    )


def _outcome(low: float, high: float) -> str:
    return "better" if low > EVEN else "worse" if high < EVEN else "unsure"


def _scores(standings: Standings) -> Finding:
    provenance, bots, table = standings.provenance, standings.bots, standings.scores()
    parts = table["part"].unique().tolist()
    means = {(row["bot"], row["part"]): row["points"] for row in records(table)}
    points = Scale(provenance.plan.game.points)
    most = max(parts[1:], key=lambda part: means[bots[0], part])
    shown = {"player": bots} | {p: [points.text(means[bot, p]) for bot in bots] for p in parts}
    return Finding(
        "styles",
        "Where does each player score?",
        f"{bots[0]} scores most from {most}",
        f"Mean {points.label} per game.",
        table,
        pd.DataFrame(shown),
        provenance,
        [Bars({bot: {part: means[bot, part] for part in parts[1:]} for bot in bots}, points)],
        f"Mean {points.label} per game, by category of the score pad.",
        section=SECTION,
    )
