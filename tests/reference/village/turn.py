"""One turn: a cube or the well, an action, and the deaths that it brings."""

from . import church, council, crafts, deaths, farmyard, market, travel
from .payment import spend_time
from .terms import COLOURS, FARMYARD, PASS, SPACES, optional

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
        moves = _opening_moves(table, family)
        match (yield _forced_openings(table, family, moves) or moves):
            case ("take", space, cube):
                yield from _take_cube(table, family, space, cube)
            case ("well",):
                yield from _use_well(table, family)
    yield from deaths.resolve(table, family)


def _opening_moves(table, family):
    moves = {("take", space, cube) for space in SPACES for cube in table.spaces[space].elements()}
    if _offers(table, family) and not table.banned(family, "well"):
        moves.add(("well",))
    return moves


def _forced_openings(table, family, moves):
    due = {
        area
        for area in (*SPACES, "well")
        if table.is_due(family, area) and (area == "well" or _uses(table, family, area))
    }
    return {move for move in moves if (move[1] if move[0] == "take" else "well") in due}


def _action_moves(table, family, space):
    return set() if table.banned(family, space) else ACTION_MOVES[space](table, family)


def _uses(table, family, space):
    """The moves that a forced area can demand."""
    if space == "market":
        return market.moves(table, family, fee={})
    return {move for move in _action_moves(table, family, space) if _counts(family, move)}


def _forced_uses(table, family, space):
    return _uses(table, family, space) if table.is_due(family, space) else set()


def _counts(family, move):
    if move[0] == "travel":
        return move[-1] not in family.cities
    return move[0] not in ("pass", "recall", "privilege")


def _take_cube(table, family, space, cube):
    table.spaces[space][cube] -= 1
    if cube == "plague":
        table.supply["plague"] += 1
        spend_time(table, family, table.edition["plague_time"])
    else:
        family.stock[cube] += 1

    if space == "market":
        yield from market.hold(table, family)
    elif forced := _forced_uses(table, family, space):
        move = yield forced
        yield from _perform(table, family, space, move)
    else:
        move = yield from optional(_action_moves(table, family, space))
        yield from _perform(table, family, space, move)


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
    table.areas_used.add((family.seat, "well"))
    _, colour, coins = yield _offers(table, family)
    table.take_back(family, "coins", coins)
    if colour is not None:
        table.take_back(family, colour, table.edition["well_cubes"] - coins)
    yield from _any_action(table, family)


def _any_action(table, family):
    spaces = [space for space in ACTION_MOVES if _action_moves(table, family, space)]
    spaces += [] if table.banned(family, "market") else ["market"]
    match (yield {PASS, *(("action", space) for space in spaces)}):
        case ("action", "market"):
            yield from market.hold(table, family)
        case ("action", space):
            move = yield _forced_uses(table, family, space) or ACTION_MOVES[space](table, family)
            yield from _perform(table, family, space, move)


def _perform(table, family, space, move):
    if move != PASS:
        table.areas_used.add((family.seat, space))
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
