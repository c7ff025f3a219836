"""One turn: a cube or the well, an action, and the deaths that it brings."""

from . import church, council, crafts, deaths, farmyard, market, restrictions, travel
from .payment import spend_time
from .terms import COLOURS, FARMYARD, PASS, SPACES

ACTION_MOVES = {
    "harvest": farmyard.harvest_moves,
    "family": farmyard.family_moves,
    "crafts": crafts.moves,
    "travel": travel.moves,
    "council": council.moves,
    "church": church.moves,
}


def take_turn(table, family):
    table.seat = family.seat
    if not table.cubes_on_board():  # only in the last turns of the game
        yield from _any_action(table, family)
    else:
        match (yield _opening_moves(table, family)):
            case ("take", space, cube):
                yield from _take_cube(table, family, space, cube)
            case ("well",):
                yield from _use_well(table, family)
    yield from deaths.resolve(table, family)
    family.turns += 1


def _opening_moves(table, family):
    moves = {("take", space, cube) for space in SPACES for cube in table.spaces[space].elements()}
    if _offers(table, family):
        moves.add(("well",))

    def moves_at(space):
        if space == "market":
            return market.moves(table, family, fee={})
        return ACTION_MOVES[space](table, family)

    return restrictions.turn_starts(table, family, moves, moves_at)


def _take_cube(table, family, space, cube):
    table.spaces[space][cube] -= 1
    if cube == "plague":
        table.supply["plague"] += 1
        spend_time(table, family, table.edition["plague_time"])
    else:
        family.stock[cube] += 1

    if space == "market":
        yield from market.hold(table, family)
    else:
        moves = {PASS, *ACTION_MOVES[space](table, family)}
        move = yield from restrictions.choose_action(table, family, space, moves)
        yield from _perform(table, family, move)


def _offers(table, family):
    size = table.edition["well_cubes"]
    jokers = min(size, family.stock["coins"]) if table.ruling("coins_at_well") else 0
    return {
        ("offer", colour if coins < size else None, coins)
        for colour in COLOURS
        for coins in range(jokers + 1)
        if family.stock[colour] + coins >= size
    }


def _use_well(table, family):
    family.areas_used.add("well")
    _, colour, coins = yield _offers(table, family)
    table.take_back(family, "coins", coins)
    if colour is not None:
        table.take_back(family, colour, table.edition["well_cubes"] - coins)
    yield from _any_action(table, family)


def _any_action(table, family):
    spaces = ["market", *(space for space, moves in ACTION_MOVES.items() if moves(table, family))]
    spaces = [space for space in spaces if not restrictions.is_banned(table, family, space)]
    match (yield {PASS, *(("action", space) for space in spaces)}):
        case ("action", "market"):
            yield from market.hold(table, family)
        case ("action", space):
            moves = ACTION_MOVES[space](table, family)
            move = yield from restrictions.choose_action(table, family, space, moves)
            yield from _perform(table, family, move)


def _perform(table, family, move):
    match move:
        case ("harvest",):
            farmyard.harvest(table, family)
        case ("birth",):
            farmyard.birth(family)
        case ("recall", generation, place):
            family.move(generation, place, FARMYARD)
        case ("train", generation, building):
            yield from crafts.train(table, family, generation, building)
        case ("produce", good):
            crafts.produce(table, family, good)
        case ("buy", good):
            yield from crafts.buy(table, family, good)
        case ("mill",):
            yield from crafts.mill(table, family)
        case ("travel", generation, origin, city):
            yield from travel.go(table, family, generation, origin, city)
        case ("council", generation, stage, way):
            yield from council.advance(table, family, generation, stage, way)
        case ("privilege", stage):
            yield from council.use_privilege(table, family, stage)
        case ("church", generation, way):
            yield from church.enter(table, family, generation, way)
        case _:
            assert move == PASS, move
