"""Phase 4: followers go from the market to the places."""

from collections import Counter
from itertools import combinations, product

from . import restrictions
from .actions import offers
from .terms import FOLLOWERS, HALLS, PASS

FILL_ORDER = (*FOLLOWERS, None)


def plan(table, player):
    ahead = restrictions.open_places(table, player)
    while (yield from _activate_one(table, player, _due(table, player))):
        pass
    opening = restrictions.opening_place(table, player)
    if opening and (yield from _activate_one(table, player, [opening])):
        ahead = ahead[ahead.index(opening) + 1 :]

    while True:
        ways = _ways(player, ahead)
        move = yield from table.ask(player, {*ways, PASS})
        if move == PASS:
            return
        _, place = move
        yield from _fill(table, player, place, ways[move])
        ahead = ahead[ahead.index(place) + 1 :]


def _due(table, player):
    return [place for place in player.places if restrictions.is_due(table, player, place, offers)]


def _activate_one(table, player, places):
    """The player must activate one of the places. Returns whether the market could."""
    ways = _ways(player, places)
    moves = {move for move in ways if move[0] == "activate"}
    if moves:
        move = yield from table.ask(player, moves)
        yield from _fill(table, player, move[1], ways[move])
    return bool(moves)


def _ways(player, places):
    """Each planning move at the places, with the fillings that honour it."""
    ways = {}
    for place in places:
        for filling in _fillings(player, place):
            verb = "activate" if place in HALLS or None not in filling else "prepare"
            ways.setdefault((verb, place), []).append(filling)
    return ways


def _empty_spaces(player, place):
    return [space for space, held in enumerate(player.places[place]) if held is None]


def _fillings(player, place):
    """Every way to put someone on the place, as a follower or None for each empty space."""
    spaces = _empty_spaces(player, place)
    options = [
        [None, *(follower for follower in +player.market if player.fits(follower, place, space))]
        for space in spaces
    ]
    for filling in product(*options):
        used = Counter(follower for follower in filling if follower)
        twins_in_order = all(
            FILL_ORDER.index(first) <= FILL_ORDER.index(second)
            for (space, first), (other, second) in combinations(
                zip(spaces, filling, strict=True), 2
            )
            if player.are_twins(place, space, other)
        )
        if used and used <= player.market and twins_in_order:
            yield filling


def _fill(table, player, place, fillings):
    for nth, space in enumerate(_empty_spaces(player, place)):
        _, follower = yield from table.ask(player, {("fill", each[nth]) for each in fillings})
        fillings = [each for each in fillings if each[nth] == follower]
        if follower:
            player.market[follower] -= 1
            player.places[place][space] = follower
