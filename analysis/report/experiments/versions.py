"""What does another version of a card change?"""

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, Dots
from analysis.report.experiments.phrases import (
    EFFECT,
    NO_EFFECT,
    POINTS,
    arm_cells,
    dot,
    margin_text,
    with_span,
)
from analysis.report.finding import Finding
from analysis.stats.paired import Effect
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.measured import PlayerArm, version_difference
from analysis.studies.experiments.results import Results
from analysis.words import capital, counted
from simulator.declaration.board_game import Variant

USUAL = "the usual version"


def version_finding(results: Results, variant: Variant) -> Finding:
    pairs = results.layout.arms
    usual, other = (PlayerArm.measure(results, pair) for pair in pairs)
    change = version_difference(results)
    arms = {USUAL: usual, variant.title: other}
    card = level_name(results.plan, variant.kind, variant.card)
    difference = {"arm": "difference", "n": results.games, **change.columns("effect", "")}
    shown = [arm_cells(arm, "version") | {"version": name} for name, arm in arms.items()]
    cells = {EFFECT: with_span(change), "verdict": change.verdict}
    dots = [dot(name, arm.effect) for name, arm in arms.items()]
    return Finding(
        name=variant.name,
        question=f"What does {variant.title} change?",
        title=_title(variant, change, results.margin),
        detail=(
            f"Being sure of {card} changes the win rate by {with_span(usual.effect)} percentage "
            f"points, and with {variant.title} by {with_span(other.effect)}. The difference is "
            f"{with_span(change)}."
        ),
        table=pd.DataFrame([usual.row(results), other.row(results), difference]),
        shown=pd.DataFrame([*shown, {"version": "difference", **cells}]).fillna(""),
        provenance=results.provenance(pairs),
        panels=[Dots([*dots, dot("difference", change)], WIN_CHANGE, NO_EFFECT)],
        subtitle=f"Change in the win rate of a player who is sure of {card}; 95% intervals",
        notes=[
            "An experiment: each version is reserved for the tested player, against a baseline of "
            "free choice with that version. All four runs have the same luck, over "
            f"{counted(results.games, 'game')} each. The players are not retuned for the variant.",
            f"To play it: {' '.join(f'--set {each}' for each in variant.changes)}",
        ],
        headline=True,
    )


def _title(variant: Variant, change: Effect, margin: float) -> str:
    subject = capital(variant.title)
    if change.verdict == "equivalent":
        return f"{subject} is worth the same as {USUAL}, to within {margin_text(margin)}"
    if change.verdict == "unsure":
        return f"{subject} does not differ clearly from {USUAL}"
    size, way = POINTS.text(abs(change.value)), "more" if change.value > 0 else "less"
    return f"{subject} is worth {size} percentage points {way} than {USUAL}"
