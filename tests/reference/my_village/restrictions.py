"""What an experiment's restriction changes in My Village, by docs/restrictions.md."""

from itertools import combinations

from ..restrictions import DEATHS_NEAR_THE_END, must, steer_ending, time_lost
from .dice import black_dice

BUYERS = {"church": "abbot", "council": "councilman"}
AREA_ACTIONS = {
    "church": ("church", "monk"),
    "council": ("council", "meeting_place"),
    "fields": ("field",),
    "travel": ("travel",),
    "crafts": ("craft",),
    "customers": ("steward",),
}
OPENINGS = {"forfeit_hand": "forfeit", "white": "white_banners"}  # where the move's name differs
HEADMAN = ("headman",)
WALK_HOME = ("walk", "house")


def grant(table):
    rules = table.restrictions
    seat, village = rules.tested, table.villages[rules.tested]
    give_gifts(table, seat)
    village.house += rules.gift(seat, "prestige")
    for kind in BUYERS:
        if name := rules.granted(seat, kind):
            _display(table, kind).remove(name)
            setattr(village, kind, name)


def give_gifts(table, seat, prefix=""):
    """Hands over the gifts of the start, or with the prefix `LATE` the late ones."""

    def gift(name):
        return table.restrictions.gift(seat, prefix + name)

    village = table.villages[seat]
    village.coins += gift("coins")
    village.tree += gift("story")
    village.wild += gift("goods")
    village.time += time_lost(gift("lost_time"), village.time, table.edition["life_track"])


def actions(table, moves, is_first_turn):
    """Those of the turn's actions that the player on turn may take."""
    moves = _by_banking(table, moves, HEADMAN)
    moves = {move for move in moves if not _is_closed(table, move)}
    if is_first_turn and (opening := table.restrictions.forced(table.seat, "opening")):
        return must(moves, lambda move: _as_opening(move) == opening)
    white = [pips for colour, pips in table.dice if colour == "white"]
    shown = {first + second for first, second in combinations(white, 2)}
    return must(moves, lambda move: _is_forced(table, move) and move[-1] in shown)


def dice_pairs(table, village, action, prices, time_of):
    """Those of the dice moves, given with their prices in coins, that may make the action."""
    if worth := table.restrictions.threshold(table.seat, "black_die_saves"):
        cheapest = min(
            prices, key=lambda move: (prices[move] + worth * black_dice(move), -black_dice(move))
        )
        return {move for move in prices if black_dice(move) >= black_dice(cheapest)}
    if action == HEADMAN and _guards_tree(table, village):
        return set(prices)
    return by_time(table, village, prices, time_of)


def walks(table, moves):
    """Where the headman may go, by his own action or a monk's."""
    return _by_banking(table, moves, WALK_HOME)


def may_call_steward(table):
    return table.restrictions.banned(table.seat, "area") != "customers"


def burials(table, village, moves):
    rules, seat = table.restrictions, table.seat
    first = rules.forced(seat, "first_death") or rules.forced(seat, "bury_either")
    if first and not village.deaths:
        return must(moves, lambda move: move[1] in first.split("_"))
    needed = set()
    for kind, buyer in BUYERS.items():
        display = _display(table, kind)
        awaited = rules.forced(seat, kind) in display or rules.forced(seat, f"{kind}_round")
        if awaited and display and getattr(village, kind) is None:
            needed.add(buyer)
    return must(moves, lambda move: move[1] not in needed)


def by_time(table, village, moves, time_of):
    """The moves that are left to a player who seeks or avoids the game's last deaths."""
    ending = table.restrictions.forced(table.seat, "ending")
    track = table.edition["life_track"]
    if ending and 1 <= _deaths_left(table) <= DEATHS_NEAR_THE_END:
        return steer_ending(moves, ending, time_of, village.time, track)
    if _guards_tree(table, village):
        return steer_ending(
            moves, "late", lambda move: 0 if move == HEADMAN else time_of(move), village.time, track
        )
    return set(moves)


def _deaths_left(table):
    return max(0, table.setup["deaths_to_end"] - table.deaths)


def _guards_tree(table, village):
    least = table.restrictions.threshold(table.seat, "end_tree")
    return least is not None and _deaths_left(table) == 1 and village.tree >= least


def _by_banking(table, moves, banking):
    """The moves that the two rules on banking leave. `banking` is the one that leads to it."""
    rules, village, left = table.restrictions, table.villages[table.seat], _deaths_left(table)
    within, least = (rules.threshold(table.seat, rule) for rule in ("bank_within", "bank_at"))
    if village.headman == "coin":
        if within and left > within:
            return must(moves, lambda move: move != banking)
        if least and left <= DEATHS_NEAR_THE_END and village.tree >= least:
            return must(moves, lambda move: move == banking)
    return set(moves)


def _display(table, kind):
    return table.churches if kind == "church" else table.councils


def _is_closed(table, move):
    rules, seat, kind = table.restrictions, table.seat, move[0]
    if kind in AREA_ACTIONS.get(rules.banned(seat, "area"), ()):
        return True
    if kind not in BUYERS:
        return False
    return (
        rules.closes(seat, kind, move[1])
        or rules.chosen(seat, kind) not in (None, move[1])
        or table.round < int(rules.forced(seat, f"{kind}_round") or 0)
    )


def _is_forced(table, move):
    """For a move that is not closed, and so is the right card in the right round."""
    rules, seat, kind = table.restrictions, table.seat, move[0]
    if kind in AREA_ACTIONS.get(rules.forced(seat, "area"), ()):
        return True
    return kind in BUYERS and bool(rules.forced(seat, kind) or rules.forced(seat, f"{kind}_round"))


def _as_opening(move):
    return move[1] if move[0] == "craft" else OPENINGS.get(move[0], move[0])
