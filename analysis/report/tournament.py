"""The findings of a tournament."""

import pandas as pd

from analysis.charts.panels import WIN_RATE, Bars, Dot, Dots, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import verdict_note, with_interval
from analysis.studies.plain.measurement import records
from analysis.studies.record import SavedStudy
from analysis.studies.tournament import Standings
from simulator.runs.run_folder import Run

SECTION = "Players"
FINDING_NAMES = ("strength", "head-to-head", "styles")
POINTS = Scale("points")


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return [f for run in study.runs.values() for f in run_findings(run, study.command, margin)]


def run_findings(run: Run, command: str, margin: float) -> list[Finding]:
    if not run.games_played:
        return []
    standings = Standings(run, command)
    return [_strength(standings, margin), _head_to_head(standings), _scores(standings)]


def _strength(standings: Standings, margin: float) -> Finding:
    basis, bots, table = standings.basis, standings.bots, standings.strength(margin)
    dots = [Dot(*line) for line in table.drop(columns="n").itertuples(index=False)]
    best, fair, is_clear = dots[0], 1 / basis.plan.players, standings.has_clear_best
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
        basis,
        [Dots(dots, WIN_RATE, {"fair share": fair})],
        "Win rates with 95% intervals, seats and boards rotated.",
        [verdict_note(len(bots), margin, "percentage point")],
        section=SECTION,
        headline=True,
    )


def _head_to_head(standings: Standings) -> Finding:
    basis, bots, table = standings.basis, standings.bots, standings.head_to_head()
    cells = {(r["bot"], r["opponent"]): with_interval(r, "ahead") for r in records(table)}
    shown = {"player": [f"{number}. {bot}" for number, bot in enumerate(bots, start=1)]}
    for number, other in enumerate(bots, start=1):
        shown[f"v {number}"] = [cells.get((bot, other), "–") for bot in bots]
    return Finding(
        "head-to-head",
        "Who beats whom?",
        "Head to head",
        "How often the row's player finished above the column's when both were at the table, "
        "with the 95% interval. A draw counts half.",
        table,
        pd.DataFrame(shown),
        basis,
        section=SECTION,
    )


def _scores(standings: Standings) -> Finding:
    basis, bots, table = standings.basis, standings.bots, standings.scores()
    parts = table["part"].unique().tolist()
    means = {(row["bot"], row["part"]): row["points"] for row in records(table)}
    most = max(parts[1:], key=lambda part: means[bots[0], part])
    shown = {"player": bots} | {p: [POINTS.text(means[bot, p]) for bot in bots] for p in parts}
    return Finding(
        "styles",
        "Where does each player score?",
        f"{bots[0]} scores most from {most}",
        "Mean points per game.",
        table,
        pd.DataFrame(shown),
        basis,
        [Bars({bot: {part: means[bot, part] for part in parts[1:]} for bot in bots}, POINTS)],
        "Mean points per game, by category of the score pad.",
        section=SECTION,
    )
