"""A fix in words that a table of players can follow."""

from collections.abc import Mapping

from analysis.studies.rebalancing.tunables import seat_of
from analysis.words import capital, listed, uncapital
from simulator.editions.edition import Edition
from simulator.editions.worksheets.layout import lines
from simulator.text import keys

NO_CHANGE = "Change nothing."


def rule_text(edition: Edition, steps: Mapping[str, int]) -> str:
    return " ".join(rule_sentences(edition, steps)) or NO_CHANGE


def rule_sentences(edition: Edition, steps: Mapping[str, int]) -> list[str]:
    """A fix's house rules as sentences. `edition` is the one before the fix.

    The bonuses of one table size share a sentence.
    """
    bonuses: dict[str, dict[str, list[str]]] = {}
    others = []
    for key, step in steps.items():
        parts, seat = key.split("."), seat_of(edition, key)
        if seat or keys.is_named(key, "board.*.extra_*"):
            who = f"seat {seat}" if seat else f"the owner of board {parts[1].upper()}"
            bonus = _bonus(edition, parts[-1 - bool(seat)], edition[key], step)
            table = f"with {parts[1]} players, " if parts[0] == "players" else ""
            bonuses.setdefault(table, {}).setdefault(who, []).append(bonus)
        else:
            others.append(_printed(edition, key, step))
    return [capital(f"{table}{_starts(own)}.") for table, own in bonuses.items()] + others


def _starts(bonuses: Mapping[str, list[str]]) -> str:
    return listed([f"{who} starts with {' plus '.join(bonuses[who])}" for who in sorted(bonuses)])


def _bonus(edition: Edition, name: str, old: int, step: int) -> str:
    new, ending = old + step, "s" if old + step != 1 else ""
    nouns = {"coins": f"coin{ending}", "story": f"story point{ending} on the tree"}
    points = edition.game.points if ending else edition.game.points.removesuffix("s")
    extra = "extra " if name.startswith("extra_") else ""
    what = extra + nouns.get(name.rpartition("_")[2], points)
    return f"{new or 'no'} {what}" + (f" instead of {old}" if old else "")


def _printed(edition: Edition, key: str, step: int) -> str:
    """A changed value in the worksheet's words.

    It gives the step too, since the old value may be a stand-in.
    """
    own = [line for line in lines(edition) if keys.overlap(line.key, key)]
    line, change = own[0], f"{abs(step)} {'more' if step > 0 else 'less'}"
    what = uncapital(line.description.split(": ")[-1].split(" (")[0].split(", such as")[0])
    part = key.split(".")[len(line.key.split(".")) :]
    what += f", {'entry ' if part[0].isdigit() else ''}{part[0]}" if part else ""
    if len(own) == 1 and "*" not in key and isinstance(old := edition[key], int):
        return f"{line.component}, {what}: {change} ({old + step} instead of {old})."
    whose = line.component
    if len({each.component for each in own}) > 1:
        whose = f"From {uncapital(whose)} to {uncapital(own[-1].component)}"
    whose = whose.replace(" (any order)", "")
    return f"{whose}, {what}: each {change}{', but at least 0' if step < 0 else ''}."
