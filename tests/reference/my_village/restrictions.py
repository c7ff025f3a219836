"""What an experiment's restriction changes in My Village, by docs/restrictions.md."""

from itertools import combinations

from ..restrictions import DEATHS_NEAR_THE_END, must, steer_ending, time_lost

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
    give(table, seat)
    for kind in BUYERS:
        if name := rules.granted(seat, kind):
            _display(table, kind).remove(name)
            setattr(village, kind, name)


def give(table, seat, when=""):
    def gift(name):
        return table.restrictions.gift(seat, when + name)

    village = table.villages[seat]
    village.coins += gift("coins")
    village.tree += gift("story")
    village.house += gift("prestige")
    village.wild += gift("goods")
    village.time += time_lost(gift("lost_time"), village.time, table.edition["life_track"])


def actions(table, moves, is_first_turn):
    """Those of the turn's actions that the player on turn may take."""
    moves = {move for move in moves if not _is_closed(table, move)}
    if is_first_turn and (opening := table.restrictions.forced(table.seat, "opening")):
        return must(moves, lambda move: _as_opening(move) == opening)
    white = [pips for colour, pips in table.dice if colour == "white"]
    shown = {first + second for first, second in combinations(white, 2)}
    return must(moves, lambda move: _is_forced(table, move) and move[-1] in shown)


def dice_pairs(table, prices):
    """The dice moves that the player may make. `prices` has the coins of each."""
    if not (saving := table.restrictions.threshold(table.seat, "black_die_saves")):
        return set(prices)

    def black(move):
        return [move[1][0], move[2][0]].count("black")

    best = min(prices, key=lambda move: (prices[move] + saving * black(move), -black(move)))
    return {move for move in prices if black(move) >= black(best)}


def by_banking(table, village, moves, banking_move):
    """`banking_move` is the headman's action, or his walk to the main house."""
    if village.headman != "coin":
        return moves
    rules, left = table.restrictions, table.setup["deaths_to_end"] - table.deaths
    least, within = (rules.threshold(table.seat, rule) for rule in ("bank_at", "bank_within"))
    if least and village.tree >= least and left <= DEATHS_NEAR_THE_END:
        return must(moves, lambda move: move == banking_move)
    return must(moves, lambda move: move != banking_move) if within and left > within else moves


def may_call_steward(table):
    return table.restrictions.banned(table.seat, "area") != "customers"


def burials(table, village, moves):
    rules, seat = table.restrictions, table.seat
    if not village.deaths and (profession := rules.forced(seat, "first_death")):
        return must(moves, lambda move: move[1] == profession)
    if not village.deaths and (pair := rules.forced(seat, "bury_either")):
        return must(moves, lambda move: move[1] in pair.split("_"))
    needed = set()
    for kind, buyer in BUYERS.items():
        display = _display(table, kind)
        awaited = rules.forced(seat, kind) in display or rules.forced(seat, f"{kind}_round")
        if awaited and display and getattr(village, kind) is None:
            needed.add(buyer)
    return must(moves, lambda move: move[1] not in needed)


def by_time(table, village, moves, time_of, is_headman=lambda move: False):
    """The moves that are left to a player who seeks or avoids the game's last deaths."""
    ending = table.restrictions.forced(table.seat, "ending")
    if ending and 1 <= table.setup["deaths_to_end"] - table.deaths <= DEATHS_NEAR_THE_END:
        return steer_ending(moves, ending, time_of, village.time, table.edition["life_track"])
    most = table.restrictions.threshold(table.seat, "end_tree")
    if most and village.tree >= most and table.deaths + 1 == table.setup["deaths_to_end"]:
        left = table.edition["life_track"] - village.time % table.edition["life_track"]
        return must(moves, lambda move: is_headman(move) or time_of(move) < left)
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
