"""What a card does both when it is bought and when its white banner is used."""

from .terms import AREAS, DECLINE, PROFESSIONS


def produce(table, village, building):
    craft = table.edition["craft"][building]
    if village.goods[craft["good"]] < craft.get("spaces", 0):
        village.goods[craft["good"]] += 1


def hold_council(table, village):
    council = table.edition["council"][village.council]
    ability = table.ability(village, "council")
    if ability == "monetary":
        village.coins += council.get("coins_gained", 0)
    elif ability == "guild":
        if village.wild < council.get("spaces", 0):
            village.wild += 1
    else:
        spaces = AREAS if ability == "area" else PROFESSIONS
        moves = {("mark", space) for space in spaces if space not in village.marks}
        if moves:
            _, space = yield moves
            village.marks.add(space)


def hold_meeting(table, village, just_bought):
    village.tree += 1
    if village.markers < table.edition["meeting_place"].get("spaces", 0):
        village.markers += 1

    moves = {("tile", banner) for banner in village.white_banners() if banner != village.tile}
    if just_bought:
        moves.remove(("tile", "meeting_place"))  # the tile is placed before the card arrives
    else:
        moves.add(DECLINE)
    move = yield moves
    if move != DECLINE:
        village.tile = move[1]
