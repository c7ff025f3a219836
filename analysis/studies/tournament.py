"""How strong are the players?"""

from itertools import permutations

import numpy as np
import pandas as pd

from analysis.charts.panels import WIN_RATE, Bars, Dot, Dots, Scale
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import interval, rate_difference, rate_interval, verdict
from analysis.stats.tally import Tally
from analysis.studies.batches import read_batches, standings
from analysis.studies.experiments.phrases import with_span
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.plain.answer import records, verdict_note
from analysis.studies.record import SavedStudy
from simulator.runs.run_folder import Run

SECTION = "Players"
FINDING_NAMES = ("strength", "head-to-head", "styles")
POINTS = Scale("points")


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return [f for run in study.runs.values() for f in run_findings(run, study.command, margin)]


def run_findings(run: Run, command: str, margin: float) -> list[Finding]:
    if not run.games_played:
        return []
    categories = run.plan.game.score_categories
    values = ["win", "score", *categories]
    results, meetings, capped = Tally(len(values)), Tally(), 0
    for rows in read_batches([run], ["bot", "status", "tiebreak", *values]):
        results.add(rows["unit"].to_numpy(), [rows["bot"]], [rows[name] for name in values])
        _add_meetings(meetings, rows, run.plan.players)
        capped += int((rows["status"] == "capped").sum()) // run.plan.players
    basis = Basis(run.plan, run.games_played, capped, run.plan.games, [command])
    bots = sorted((bot for (bot,) in results.cells), key=lambda bot: -results.mean([(bot,)]).value)
    return [
        _strength(basis, results, bots, margin),
        _head_to_head(basis, meetings, bots),
        _scores(basis, results, bots),
    ]


def _add_meetings(meetings: Tally, rows: pd.DataFrame, players: int) -> None:
    """For each two players of a game, whether the first finished above the second."""
    pairs = np.array(list(permutations(range(players), 2)))
    own, other = (np.arange(0, len(rows), players)[:, None, None] + pairs).reshape(-1, 2).T
    standing = standings(rows)
    ahead = (np.sign(standing[own] - standing[other]) + 1) / 2
    bots = rows["bot"]
    meetings.add(rows["unit"].to_numpy()[own], [bots.take(own), bots.take(other)], [ahead])


def _strength(basis: Basis, results: Tally, bots: list[str], margin: float) -> Finding:
    fair, lines = 1 / basis.plan.players, []
    for bot in bots:
        rate = results.mean([(bot,)])
        gap = rate_difference(rate, Estimate.of(fair), len(bots))
        count = round(results.count([(bot,)]).value)
        lines.append((bot, count, *rate_interval(rate), verdict(gap, margin / 100)))
    table = pd.DataFrame(lines, columns=["bot", "n", "win_rate", "low", "high", "verdict"])
    dots = [Dot(bot, rate, low, high, said) for bot, _, rate, low, high, said in lines]
    best, rates = dots[0], [results.mean([(bot,)]) for bot in bots]
    is_clear = all(rate_difference(rates[0], other, len(bots)).low > 0 for other in rates[1:])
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


def _head_to_head(basis: Basis, meetings: Tally, bots: list[str]) -> Finding:
    met = [cell for cell in permutations(bots, 2) if cell in meetings.cells]
    rates = {cell: rate_interval(meetings.mean([cell])) for cell in met}
    lines = [(*cell, round(meetings.count([cell]).value), *rates[cell]) for cell in met]
    cells = {cell: with_span(rate, WIN_RATE) for cell, rate in rates.items()}
    shown = {"player": [f"{number}. {bot}" for number, bot in enumerate(bots, start=1)]}
    for number, other in enumerate(bots, start=1):
        shown[f"v {number}"] = [cells.get((bot, other), "–") for bot in bots]
    return Finding(
        "head-to-head",
        "Who beats whom?",
        "Head to head",
        "How often the row's player finished above the column's when both were at the table, "
        "with the 95% interval. A draw counts half.",
        pd.DataFrame(lines, columns=["bot", "opponent", "n", "ahead", "low", "high"]),
        pd.DataFrame(shown),
        basis,
        section=SECTION,
    )


def _scores(basis: Basis, results: Tally, bots: list[str]) -> Finding:
    parts = ["total", *basis.plan.game.score_categories.values()]
    lines = [
        (bot, part, *interval(results.mean([(bot,)], number)))
        for bot in bots
        for number, part in enumerate(parts, start=1)
    ]
    table = pd.DataFrame(lines, columns=["bot", "part", "points", "low", "high"])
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
