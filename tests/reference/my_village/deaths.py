"""The end of a turn: deaths, day laborers and the rat."""

from .pursuit import mortals
from .terms import ACCEPT, DECLINE, PROFESSIONS


def resolve(table, village, time_before):
    track = table.edition["life_track"]
    crossings = village.time // track - time_before // track
    if not table.ruling("death_per_crossing"):
        crossings = min(crossings, 1)
    for _ in range(crossings):
        yield from _bury(table, village)
        yield from _move_rat(table)


def _bury(table, village):
    _, profession = yield {("bury", villager) for villager in mortals(table, village)}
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
    for village in table.villages:
        if village is not spared:
            village.tree -= village.tree // 2
    table.rat = 0


def _offer_sanatory(table):
    """Returns the village that the sanatory church spares, if any."""
    for seat, village in enumerate(table.villages):
        if not village.has_benefit("sanatory"):
            continue
        if village.sanatory_used < table.edition["church"]["sanatory"].get("uses", 0):
            seat_on_turn, table.seat = table.seat, seat
            move = yield {ACCEPT, DECLINE}
            table.seat = seat_on_turn
            if move == ACCEPT:
                village.sanatory_used += 1
                return village
    return None
