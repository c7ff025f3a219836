"""What an experiment's restriction changes in Village, by docs/restrictions.md."""

from itertools import cycle, islice

from ..restrictions import DEATHS_NEAR_THE_END, LATE, must, steer_ending, time_lost
from .scoring import score_pad
from .terms import CHAPTERS, COLOURS, GOODS, PASS, WORKSHOP


def grant(table):
    rules = table.restrictions
    family = table.families[rules.tested]
    family.stock["coins"] += rules.gift(family.seat, "coins")
    family.track["extra"] += rules.gift(family.seat, "prestige")
    _give_pieces_and_time(table, family, prefix="")


def grant_late(table, family):
    table.give(family, "coins", table.restrictions.gift(family.seat, LATE + "coins"))
    _give_pieces_and_time(table, family, prefix=LATE)


def _give_pieces_and_time(table, family, prefix):
    def gift(name):
        return table.restrictions.gift(family.seat, prefix + name)

    for name, order in (("cubes", COLOURS), ("goods", GOODS)):
        for piece in islice(cycle(order), gift(name)):
            table.give(family, piece)
    family.time += time_lost(gift("lost_time"), family.time, table.edition["life_track"])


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
    last_round = table.restrictions.threshold(family.seat, "family_until")
    if last_round and table.round <= last_round and family.unborn:
        space = "family"
    return by_time(table, family, must(moves, lambda move: move[:2] == ("take", space)))


def choose_action(table, family, area, moves):
    """Asks for one of the area's `moves`, which hold a pass if the action may be declined."""
    if is_banned(table, family, area):
        return PASS
    if _is_due(table, family, area):
        moves = must(moves, lambda move: _can_be_demanded(family, move))
    if area == "market" and (least := table.restrictions.threshold(family.seat, "sell_at")):
        moves = must(
            moves, lambda move: move != PASS and table.customer(move[1])["prestige"] >= least
        )
    move = yield from choose(table, family, moves)
    if move != PASS:
        family.areas_used.add(area)
    return move


def choose(table, family, moves):
    """Asks for a move that the player's habit leaves, unless the rules leave no action."""
    return PASS if moves == {PASS} else (yield by_time(table, family, moves))


def burials(table, family, moves):
    wanted = table.restrictions.threshold(family.seat, "chronicle_until")
    if wanted and family.dead["chronicle"] < wanted:
        return must(moves, lambda move: _free_spaces(table, move[1][0]) > 0)
    area = table.restrictions.forced(family.seat, "first_death")
    return moves if any(family.dead.values()) else must(moves, lambda move: move[1][0] == area)


def by_time(table, family, moves):
    """The moves that are left to a player who seeks or avoids the game's last deaths."""
    ending = _ending(table, family)
    if not ending:
        return moves
    edition = table.edition
    return steer_ending(
        moves, ending, lambda move: _time(edition, move), family.time, edition["life_track"]
    )


def _ending(table, family):
    """Whether the player now seeks a death ("early"), avoids one ("late") or is free (None)."""
    graves = table.setup["graves"] - table.graves
    chronicle = sum(_free_spaces(table, chapter) for chapter in CHAPTERS)
    gap = table.restrictions.threshold(family.seat, "end_behind")
    if gap and 1 in (graves, chronicle):
        scores = [sum(score_pad(table, each.seat).values()) for each in table.families]
        return "late" if max(scores) - scores[family.seat] >= gap else None
    if table.ender is None and min(graves, chronicle) <= DEATHS_NEAR_THE_END:
        return table.restrictions.forced(family.seat, "ending")
    return None


def _free_spaces(table, chapter):
    return table.setup["chronicle"].get(chapter, 0) - table.chronicle[chapter]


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
