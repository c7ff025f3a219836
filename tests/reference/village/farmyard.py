"""The harvest and the family action."""

from .terms import FARMYARD


def harvest_moves(table, family):
    if family.generations_at(FARMYARD) and _crop(table, family) > 0:
        return {("harvest",)}
    return set()


def harvest(table, family):
    table.give(family, "grain", _crop(table, family))


def family_moves(table, family):
    moves = {
        ("recall", generation, place) for generation, place in family.visible() if place != FARMYARD
    }
    if family.unborn:
        moves.add(("birth",))
    return moves


def birth(family):
    family.members.append((family.unborn.pop(0), FARMYARD))


def _crop(table, family):
    printed, stock = table.edition["harvest"], family.stock
    crops = [printed["grain"]]
    if stock["plow"] and stock["horse"]:
        crops.append(printed["with_horse"])
    if stock["plow"] and stock["ox"]:
        crops.append(printed["with_ox"])
    room = table.edition["grain_limit"] - stock["grain"]
    return table.available("grain", min(max(crops), room))
