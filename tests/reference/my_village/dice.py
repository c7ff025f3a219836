"""Making a banner value from two dice."""

from functools import cache
from itertools import combinations

PIPS = range(1, 7)


def plain_choices(table):
    """Each dice move that changes no die, with its price in coins (none)."""
    return {("dice", a, b, 0): 0 for a, b in _pairs(table)}


def choices_for(table, village, value):
    """Each dice move with which the village can make `value`, with its price in coins."""
    choices = {}
    for a, b in _pairs(table):
        prices = [_fewest_coins(a[1], b[1], value, markers) for markers in range(3)]
        for markers, coins in enumerate(prices):
            saves_coins = markers == 0 or coins < prices[markers - 1]
            if saves_coins and markers <= village.markers and coins <= village.coins:
                choices["dice", a, b, markers] = coins
    return choices


def take_dice(table, village, choices):
    move = yield set(choices)
    _, a, b, markers = move
    for die in (a, b):
        table.dice.remove(die)
    village.time += plague_time(table, move)
    village.coins -= choices[move]
    village.markers -= markers


def black_dice(move):
    _, a, b, _ = move
    return [a[0], b[0]].count("black")


def plague_time(table, move):
    return black_dice(move) * table.edition["plague_die_time"]


def _pairs(table):
    return set(combinations(sorted(table.dice), 2))


@cache
def _fewest_coins(first, second, value, markers):
    """Try every pair of faces. Markers turn the dice that have furthest to go; coins the rest."""
    prices = []
    for face in PIPS:
        if value - face in PIPS:
            steps = sorted([abs(face - first), abs(value - face - second)])
            prices.append(sum(steps[: 2 - markers]))
    return min(prices)
