"""What an experiment's restriction changes in My Village, by docs/restrictions.md."""

from itertools import combinations

from ..restrictions import DEATHS_NEAR_THE_END, must, steer_ending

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


def grant(table):
    rules = table.restrictions
    seat, village = rules.tested, table.villages[rules.tested]
    village.coins += rules.gift(seat, "coins")
    village.tree += rules.gift(seat, "story")
    village.house += rules.gift(seat, "prestige")
    for kind in BUYERS:
        if name := rules.granted(seat, kind):
            _display(table, kind).remove(name)
            setattr(village, kind, name)


def actions(table, moves, is_first_turn):
    """Those of the turn's actions that the player on turn may take."""
    moves = {move for move in moves if not _is_closed(table, move)}
    if is_first_turn and (opening := table.restrictions.forced(table.seat, "opening")):
        return must(moves, lambda move: _as_opening(move) == opening)
    white = [pips for colour, pips in table.dice if colour == "white"]
    shown = {first + second for first, second in combinations(white, 2)}
    return must(moves, lambda move: _is_forced(table, move) and move[-1] in shown)


def may_call_steward(table):
    return table.restrictions.banned(table.seat, "area") != "customers"


def burials(table, village, moves):
    rules, seat = table.restrictions, table.seat
    if not village.deaths and (profession := rules.forced(seat, "first_death")):
        return must(moves, lambda move: move[1] == profession)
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
    if ending and 1 <= table.setup["deaths_to_end"] - table.deaths <= DEATHS_NEAR_THE_END:
        return steer_ending(moves, ending, time_of, village.time, table.edition["life_track"])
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
