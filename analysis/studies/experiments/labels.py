"""What an experiment's levels are called."""

from analysis.studies.experiments.outcomes import factors_of
from simulator.declaration.board_game import NONE
from simulator.play.plan import Plan


def level_label(plan: Plan, factor: str, level: str) -> str:
    """A level's label in a table or chart."""
    found = factors_of(plan).get(factor)
    if level == NONE:
        return f"no {found.title if found else factor}"
    label = found.label(plan.edition.values, level) if found else level
    return f"seat {label}" if factor == "seat" else label


def level_name(plan: Plan, factor: str, level: str) -> str:
    """A level's name in a sentence: "the cloister church", "seat 1"."""
    label, found = level_label(plan, factor, level), factors_of(plan).get(factor)
    if level == NONE or factor == "seat":
        return label
    if found and found.players_who and factor in plan.game.cards:
        return f"the {label} as the {found.title}"
    return f"the {label} {found.title if found else factor}"
