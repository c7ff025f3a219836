"""Deaths, the chronicle and the graves."""

from ..restrictions import DEATH_OF_LATE_GIFTS
from . import restrictions
from .terms import CHAPTERS


def resolve(table, family, postponed=0):
    """Settles the deaths that are due, all but `postponed` of them."""
    while family.deaths_due > postponed:
        family.deaths_due -= 1
        if family.visible():
            yield from _bury(table, family)
            if sum(family.dead.values()) == DEATH_OF_LATE_GIFTS:
                restrictions.grant_late(table, family)


def _bury(table, family):
    oldest = min(generation for generation, _ in family.visible())
    moves = {("bury", place) for generation, place in family.visible() if generation == oldest}
    _, place = yield restrictions.burials(table, family, moves)
    family.members.remove((oldest, place))

    chapter, _ = place
    if _has_room(table, chapter):
        table.chronicle[chapter] += 1
        family.dead["chronicle"] += 1
    elif table.graves < table.setup["graves"]:
        table.graves += 1
        family.dead["graves"] += 1
    else:
        family.dead["removed"] += 1

    chronicle_full = not any(_has_room(table, chapter) for chapter in CHAPTERS)
    if table.ender is None and (chronicle_full or table.graves == table.setup["graves"]):
        table.ender = family.seat


def _has_room(table, chapter):
    return table.chronicle[chapter] < table.setup["chronicle"].get(chapter, 0)
