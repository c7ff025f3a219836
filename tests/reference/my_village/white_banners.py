"""A turn spent on the village's own white banners."""

from . import restrictions
from .card_actions import hold_council, hold_meeting, produce
from .payment import can_pay, customer_price, pay
from .terms import END, TILE_VALUES, banner_values
from .village_board import use_school


def usable_banners(table, village, value):
    """The banners that `value` can activate now. None costs coins, so dice changes are no bar."""
    return {banner for banner in village.white_banners() if _usable(table, village, banner, value)}


def activate(table, village, value):
    def time_of(move):
        return _printed(table, village, move[1])[1] if move[0] == "use" else 0

    used = set()
    while "meeting_place" not in used:  # nothing may follow the meeting place
        usable = usable_banners(table, village, value) - used
        moves = {("use", banner) for banner in usable} | _plow_moves(table, village, usable)
        if used:
            moves.add(END)

        match (yield restrictions.by_time(table, village, moves, time_of)):
            case ("use", banner):
                used.add(banner)
                yield from _use(table, village, banner)
            case ("plow", "smithy", i):
                village.goods["plow"] -= 1
                village.fields[i] = True
            case ("plow", "guild", i):
                village.wild -= 1
                village.fields[i] = True
            case ("end",):
                return


def _printed(table, village, banner):
    """A white banner's (printed values, time to use it, villager it needs or None)."""
    edition = table.edition
    match banner:
        case "play":
            return edition["board"][village.board]["banner"], 0, None
        case "school":
            return edition["school"]["banner"], 0, None
        case "council":
            card = edition["council"][village.council]
            return card["banner"], card.get("use_time", 0), "councilman"
        case "meeting_place":
            card = edition["meeting_place"]
            return card["banner"], card.get("use_time", 0), "councilman"
        case ("craft", name):
            return village.crafts[name], edition["craft"][name].get("use_time", 0), "craftsman"
        case ("field", _):
            return edition["field"]["banner"], edition["field"].get("use_time", 0), None
        case ("customer", index):
            time = edition["customers"].get("use_time", 0)
            return table.customer(index)["banner"], time, "merchant"


def _usable(table, village, banner, value):
    values, _, villager = _printed(table, village, banner)
    by_tile = village.tile == banner and value in TILE_VALUES
    if value not in banner_values(values) and not by_tile:
        return False
    if villager is not None and villager not in village.villagers:
        return False
    match banner:
        case ("customer", index):
            return can_pay(village, customer_price(table.customer(index)))
    return True


def _plow_moves(table, village, usable):
    """A plow may move at any time, but is offered only where it earns a coin or frees a space."""
    is_guild = table.ability(village, "council") == "guild"
    guild = table.edition["council"][village.council] if is_guild else None
    sources = [
        ("smithy", ("craft", "smithy"), village.goods["plow"], table.edition["craft"]["smithy"]),
        ("guild", "council", village.wild, guild),
    ]
    moves = set()
    for source, banner, stock, card in sources:
        if not stock:
            continue
        frees_space = card is not None and banner in usable and stock >= card["spaces"]
        for i, has_plow in enumerate(village.fields):
            if not has_plow and (frees_space or ("field", i) in usable):
                moves.add(("plow", source, i))
    return moves


def _use(table, village, banner):
    _, time, _ = _printed(table, village, banner)
    village.time += time
    match banner:
        case "play":
            village.tree += 1
        case "school":
            yield from use_school(village)
        case "council":
            yield from hold_council(table, village)
        case "meeting_place":
            yield from hold_meeting(table, village, just_bought=False)
        case ("craft", name):
            produce(table, village, name)
        case ("field", i):
            village.coins += 2 if village.fields[i] else 1
        case ("customer", index):
            yield from pay(village, customer_price(table.customer(index)))
            village.market.remove(index)
            village.served.add(index)
            if village.tile == banner:
                village.tile = None
