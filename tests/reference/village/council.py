"""The council chamber's stages and privileges."""

from .payment import can_pay, choose_cubes, pay
from .terms import COLOURS, FARMYARD, GOODS, PASS, TOP_STAGE, optional


def moves(table, family):
    councillors = family.working_in("council")
    newcomers = [(generation, 0) for generation in family.generations_at(FARMYARD)]
    steps = {
        ("council", generation, stage + 1, way)
        for generation, stage in newcomers + councillors
        for way in ("cubes", "scroll")
        if stage < TOP_STAGE and can_pay(family, _price(table, stage + 1, way))
    }
    highest = max((stage for _, stage in councillors), default=0)
    return steps | _privilege_moves(table, family, highest)


def advance(table, family, generation, stage, way):
    origin = FARMYARD if stage == 1 else ("council", stage - 1)
    family.move(generation, origin, ("council", stage))
    yield from pay(table, family, _price(table, stage, way))
    move = yield from optional(_privilege_moves(table, family, stage))
    if move != PASS:
        _, chosen = move
        yield from use_privilege(table, family, chosen)


def use_privilege(table, family, stage):
    printed = table.edition["council"]["privilege"]
    match stage:
        case 1:
            table.next_starter = family.seat
        case 2:
            yield from choose_cubes(table, family, printed["cubes"])
        case 3:
            _, good = yield {("good", good) for good in GOODS if table.available(good)}
            table.give(family, good)
        case 4:
            table.take_back(family, "coins", printed["coins"])
            family.track["privileges"] += printed["prestige"]


def _privilege_moves(table, family, highest):
    usable = {
        1: table.next_starter is None,
        2: any(table.available(colour) for colour in COLOURS),
        3: any(table.available(good) for good in GOODS),
        4: family.stock["coins"] >= table.edition["council"]["privilege"]["coins"],
    }
    return {("privilege", stage) for stage in range(1, highest + 1) if usable[stage]}


def _price(table, stage, way):
    council = table.edition["council"]
    price = {"green": council["green"]} if way == "cubes" else {"scroll": council["scrolls"]}
    return price | {"time": council["stage"][str(stage)]["time"]}
