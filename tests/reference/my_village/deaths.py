"""The end of a turn: deaths, day laborers and the rat."""

from ..restrictions import DEATH_OF_LATE_GIFTS, LATE
from . import restrictions
from .terms import ACCEPT, DECLINE, PROFESSIONS


def resolve(table, village, time_before):
    track = table.edition["life_track"]
    crossings = village.time // track - time_before // track
    if not table.ruling("death_per_crossing"):
        crossings = min(crossings, 1)
    for _ in range(crossings):
        yield from _bury(table, village)
        if village.deaths == DEATH_OF_LATE_GIFTS:
            restrictions.give_gifts(table, table.seat, LATE)
        yield from _move_rat(table)


def _bury(table, village):
    moves = {("bury", villager) for villager in village.villagers}
    _, profession = yield restrictions.burials(table, village, moves)
    village.villagers.remove(profession)
    village.deaths += 1
    table.deaths += 1

    spaces = table.edition["chronicle_story"]
    if table.chronicle[profession] < len(spaces):
        village.tree += spaces[table.chronicle[profession]]
        table.chronicle[profession] += 1

    if not village.villagers:
        _, profession = yield {("hire", vacancy) for vacancy in PROFESSIONS}
        village.villagers.add(profession)
        village.laborers += 1


def _move_rat(table):
    distance = table.setup["rat_distance"]
    table.rat = min(table.rat + table.chance.rat(table.deaths), distance)
    if table.rat < distance:
        return
    spared = yield from _offer_sanatory(table)
    for seat, village in enumerate(table.villages):
        if seat not in spared:
            village.tree -= village.tree // 2
    table.rat = 0


def _offer_sanatory(table):
    """Returns the seats that a sanatory church spares."""
    spared = set()
    seat_on_turn, players = table.seat, len(table.villages)
    for step in range(players):
        table.seat = (seat_on_turn + step) % players
        village = table.villages[table.seat]
        if not table.has_benefit(village, "sanatory"):
            continue
        uses = table.edition["church"][village.church].get("uses", 0)
        if village.sanatory_used < uses and (yield {ACCEPT, DECLINE}) == ACCEPT:
            village.sanatory_used += 1
            spared.add(table.seat)
    table.seat = seat_on_turn
    return spared
