"""What a restriction does to the tested player, in words."""

from collections.abc import Sequence

from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.outcomes import factors_of
from simulator.declaration.board_game import AREA, NONE, Restriction
from simulator.play.plan import Plan

QUESTIONS = {
    "reserve": "What is it worth to be sure of a {}?",
    "force": "What does it cost to commit to a {} in advance?",
    "ban": "How much is a {} missed?",
    "grant": "What is a free {} worth?",
}
AREA_QUESTIONS = {
    "force": "What does it cost to use an area in every round?",
    "ban": "How much is each area of the board missed?",
}
TREATMENTS = {
    "reserve": "pursues it at the normal price, and no opponent may take it",
    "force": "pursues it at the normal price, and opponents may get there first",
    "ban": "may not take it",
    "grant": "starts with it for free",
}
AT_LEISURE = "may take it at the normal price when it suits, while no opponent may"
CHOICE_TREATMENTS = TREATMENTS | {  # where a level is not a thing to own, so nobody competes for it
    "reserve": "may choose no other",
    "force": "may choose no other",
    "ban": "may not choose it",
}
AREA_TREATMENTS = {
    "force": "uses the area at the first chance in every round",
    "ban": "never carries out the area's action",
}
DEEDS = {
    "reserve": "being sure of {}",
    "force": "committing to {}",
    "ban": "doing without {}",
    "grant": "a gift of {}",
}


def kind(plan: Plan, rule: Restriction) -> str:
    if factor := factors_of(plan).get(rule.subject):
        return factor.title
    return "gift" if rule.subject in plan.game.gifts else rule.subject.replace("_", " ")


def label(plan: Plan, rule: Restriction) -> str:
    if rule.subject in plan.game.gifts:
        things = rule.subject.replace("_", " ")
        return f"{rule.value} {things.removesuffix('s') if rule.value == '1' else things}"
    return level_label(plan, rule.subject, rule.value).replace("_", " ")


def deed(plan: Plan, rule: Restriction) -> str:
    if habit := plan.game.habit(rule.subject):
        return habit.deeds[rule.value]
    is_gift = rule.subject in plan.game.gifts
    what = label(plan, rule) if is_gift else level_name(plan, rule.subject, rule.value)
    return f"taking {what}" if rule.value == NONE else DEEDS[rule.verb].format(what)


def question(plan: Plan, rule: Restriction) -> str:
    if habit := plan.game.habit(rule.subject):
        return habit.question
    is_gift = rule.subject in plan.game.gifts
    what = f"gift of {rule.subject.replace('_', ' ')}" if is_gift else kind(plan, rule)
    return (AREA_QUESTIONS if rule.subject == AREA else QUESTIONS)[rule.verb].format(what)


def treatment(plan: Plan, rule: Restriction) -> str:
    if habit := plan.game.habit(rule.subject):
        return habit.rule
    if rule.subject == AREA:
        return AREA_TREATMENTS[rule.verb]
    if (factor := factors_of(plan).get(rule.subject)) and factor.players_who:
        return CHOICE_TREATMENTS[rule.verb]
    return AT_LEISURE if rule.at_leisure else TREATMENTS[rule.verb]


def aside(plan: Plan, rules: Sequence[Restriction]) -> str:
    """What else a reader must know about arms on cards. It begins with a space."""
    rule = rules[0]
    if not (factor := factors_of(plan).get(rule.subject)) or factor.players_who:
        return ""
    text = " Every game counts, whether or not the player had the card."
    if factor.flags:
        text += f" The player remains free to take other {factor.plural}"
        text += ", except in the arm with none." if any(r.value == NONE for r in rules) else "."
        if rule.verb in ("reserve", "force") and not rule.at_leisure:
            text += " This one comes first, so the effect includes passing over a better one."
    return text
