"""The black bag and the mass."""

from .payment import can_pay, pay
from .terms import BAG, FARMYARD, PASS, TOP_WINDOW, optional

FIRST_WINDOW = ("church", 1)


def moves(table, family):
    return {
        ("church", generation, way)
        for generation in family.generations_at(FARMYARD)
        for way in ("cubes", "time")
        if can_pay(family, _entry_price(table, way))
    }


def enter(table, family, generation, way):
    family.move(generation, FARMYARD, BAG)
    yield from pay(table, family, _entry_price(table, way))


def say_mass(table):
    pieces = table.edition["mass"]["pieces"]
    for family in table.clockwise_from(table.starter):
        table.seat = family.seat
        pieces -= yield from _pick(table, family, pieces)
    _draw(table, pieces)
    for family in table.clockwise_from(table.starter):
        table.seat = family.seat
        yield from _promote(table, family)
    _reward_majority(table)


def _entry_price(table, way):
    item = "brown" if way == "cubes" else "time"
    return {item: table.edition["church"][item]}


def _pick(table, family, most):
    """Returns how many members the family bought out of the bag."""
    coins = table.edition["mass"]["pick_coins"]
    picked, last = 0, 0
    while picked < most and family.stock["coins"] >= coins:
        move = yield from optional(
            {("pick", number) for number in family.generations_at(BAG) if number >= last}
        )
        if move == PASS:
            break
        _, generation = move
        table.take_back(family, "coins", coins)
        family.move(generation, BAG, FIRST_WINDOW)
        picked, last = picked + 1, generation
    return picked


def _draw(table, count):
    bag = ["monk"] * table.edition["mass"]["monks"]
    for family in table.families:
        bag += sorted((family.seat, generation) for generation, _ in family.working_in("bag"))
    for nth in range(min(count, len(bag))):
        piece = table.chance.draw(("mass", table.round, nth), list(bag))
        bag.remove(piece)
        if piece != "monk":
            seat, generation = piece
            table.families[seat].move(generation, BAG, FIRST_WINDOW)


def _promote(table, family):
    def grain(window):
        return table.edition["church"]["window"][str(window)]["grain"]

    last = (0, 0)
    while True:
        move = yield from optional(
            {
                ("promote", generation, window + 1)
                for generation, window in family.working_in("church")
                if window < TOP_WINDOW
                and family.stock["grain"] >= grain(window + 1)
                and (window + 1, generation) >= last
            }
        )
        if move == PASS:
            return
        _, generation, window = move
        table.take_back(family, "grain", grain(window))
        family.move(generation, ("church", window - 1), ("church", window))
        last = (window, generation)


def _reward_majority(table):
    standings = {}
    for family in table.families:
        windows = [window for _, window in family.working_in("church")]
        if windows:
            standings[family] = (len(windows), max(windows))
    for family, standing in standings.items():
        if standing == max(standings.values()):
            family.track["masses"] += table.edition["mass"]["majority_prestige"]
