"""What does another version of a card change?"""

import pandas as pd

from analysis.margin import Margin
from analysis.report.experiments.player_arms import EFFECTS, HAD
from analysis.report.finding import EFFECT, NAME, NO_EFFECT, POINTS, Column, Finding, Row, named
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.measured import player_row, version_difference
from analysis.studies.experiments.results import Results
from analysis.words import capital, counted
from simulator.declaration.board_game import Variant

USUAL = "the usual version"


def version_finding(results: Results, variant: Variant) -> Finding:
    arms, card = results.layout.arms, level_name(results.plan, variant.kind, variant.card)
    change = {
        "arm": "difference",
        "n": results.games,
        **version_difference(results).columns("effect", ""),
    }
    table = pd.DataFrame([*(player_row(results, arm) for arm in arms), change])
    rows = named(table, [USUAL, variant.title, "difference"])
    first, second = (results.runs[arm.run].plan.networks for arm in arms)
    usual, other, difference = map(EFFECT.text, rows)
    return Finding(
        name=variant.name,
        question=f"What does {variant.title} change?",
        title=_title(capital(variant.title), change, results.margin),
        detail=(
            f"Being sure of {card} changes the win rate by {usual} percentage points, and with "
            f"{variant.title} by {other}. The difference is {difference}."
        ),
        provenance=results.provenance(arms),
        table=table,
        rows=rows,
        columns=[Column("version", NAME), HAD, *EFFECTS],
        panels=[EFFECT.dots(rows, NO_EFFECT)],
        subtitle=f"Change in the win rate of a player who is sure of {card}; 95% intervals",
        notes=[
            "An experiment: each version is reserved for the tested player in free play, against "
            "a baseline of free choice with that version. All four runs have the same luck, over "
            f"{counted(results.games, 'game')} each."
            + (" The same players played both versions." if first == second else ""),
            f"To play it: {' '.join(f'--set {each}' for each in variant.changes)}",
        ],
    )


def _title(subject: str, change: Row, margin: Margin) -> str:
    if change["verdict"] == "equivalent":
        return f"{subject} is worth the same as {USUAL}, to within {margin.text()}"
    if change["verdict"] == "unsure":
        return f"{subject} does not differ clearly from {USUAL}"
    size, way = POINTS.text(abs(change["effect"])), "more" if change["effect"] > 0 else "less"
    return f"{subject} is worth {size} percentage points {way} than {USUAL}"
