"""What an experiment's restriction changes in Village, by docs/restrictions.md."""

from ..restrictions import DEATHS_NEAR_THE_END, must, steer_ending
from .terms import CHAPTERS, PASS, WORKSHOP


def grant(table):
    rules = table.restrictions
    family = table.families[rules.tested]
    family.stock["coins"] += rules.gift(family.seat, "coins")
    family.track["extra"] += rules.gift(family.seat, "prestige")


def is_banned(table, family, area):
    return table.restrictions.banned(family.seat, "area") == area


def turn_starts(table, family, moves, moves_at):
    """The cubes, or the well, that may begin a turn. `moves_at` gives a space's action moves."""
    if is_banned(table, family, "well"):
        return moves - {("well",)}
    if _is_due(table, family, "well"):
        return must(moves, lambda move: move == ("well",))

    space = table.restrictions.forced(family.seat, "area")
    if not _is_due(table, family, space) or not any(
        _can_be_demanded(family, move) for move in moves_at(space)
    ):
        space = None if family.turns else table.restrictions.forced(family.seat, "opening")
    return by_time(table, family, must(moves, lambda move: move[:2] == ("take", space)))


def choose_action(table, family, area, moves):
    """Asks for one of the area's `moves`, which hold a pass if the action may be declined."""
    if is_banned(table, family, area):
        return PASS
    if _is_due(table, family, area):
        moves = must(moves, lambda move: _can_be_demanded(family, move))
    move = yield from choose(table, family, moves)
    if move != PASS:
        family.areas_used.add(area)
    return move


def choose(table, family, moves):
    """Asks for a move that the player's habit leaves, unless the rules leave no action."""
    return PASS if moves == {PASS} else (yield by_time(table, family, moves))


def burials(table, family, moves):
    area = table.restrictions.forced(family.seat, "first_death")
    return moves if any(family.dead.values()) else must(moves, lambda move: move[1][0] == area)


def by_time(table, family, moves):
    """The moves that are left to a player who seeks or avoids the game's last deaths."""
    ending = table.restrictions.forced(family.seat, "ending")
    graves = table.setup["graves"] - table.graves
    chronicle = sum(table.setup["chronicle"].get(c, 0) - table.chronicle[c] for c in CHAPTERS)
    if not ending or table.ender is not None or min(graves, chronicle) > DEATHS_NEAR_THE_END:
        return moves
    edition = table.edition
    return steer_ending(
        moves, ending, lambda move: _time(edition, move), family.time, edition["life_track"]
    )


def _is_due(table, family, area):
    forced = table.restrictions.forced(family.seat, "area")
    return forced is not None and area == forced and area not in family.areas_used


def _can_be_demanded(family, move):
    if move[0] == "travel":
        return move[-1] not in family.cities
    return move[0] not in ("recall", "privilege", "pass")


def _time(edition, move):
    match move:
        case ("take", _, "plague"):
            return edition["plague_time"]
        case ("train", _, building):
            return edition["craft"][building]["train_time"]
        case ("produce", good):
            return edition["craft"][WORKSHOP[good]]["produce_time"]
        case ("mill",) | ("travel", *_) | ("church", _, "time"):
            return edition[move[0]]["time"]
        case ("council", _, stage, _):
            return edition["council"]["stage"][str(stage)]["time"]
    return 0
