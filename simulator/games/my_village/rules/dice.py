"""The dice pool, and making a banner value from it.

A die is numbered 0 to 5 for white pips 1 to 6, and 6 to 11 for black. The pool is one int with
four bits for each of these, which count the dice showing it.
"""

from itertools import combinations

import numpy as np

from simulator.engine.bits import first, members, set_of, size
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, chance, settle
from simulator.engine.moves import detail_of, kind_of, move_of, offer_details, subject_of
from simulator.games.my_village.rules.life import pay_time
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.names import FACES, VALUES
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import BLACK_DICE, WHITE_DICE, Position, Village

FIRST_BLACK = FACES
COUNT_BITS = 4  # the bits that count each die in a pool
EVERY_FACE = first(FACES)  # as a set, it is also every white die
EVERY_VALUE = set_of(VALUES)
EACH_DIE = 0x111111_111111  # a pool with one of each
ONE_WAY, TWO_WAYS, FOUR_WAYS = (  # the sums whose number of rolls has bit 1, 2 or 4 set
    set_of(value for value in VALUES if FACES - abs(value - FACES - 1) & bit) for bit in (1, 2, 4)
)
# By a set of faces: the sums of two different ones, and the sums of each with itself.
FACE_SETS = [list(members(faces)) for faces in range(1 << FACES)]
MIXED_SUMS = np.array([set_of(a + b + 2 for a, b in combinations(each, 2)) for each in FACE_SETS])
DOUBLE_SUMS = np.array([set_of(2 * face + 2 for face in each) for each in FACE_SETS])
FRACTION_BITS = 60  # the most bits that can be multiplied by 6 without overflow


@jit
def rolls(banner: int) -> int:
    """How many of the 36 rolls of two dice the banner shows."""
    return size(banner & ONE_WAY) + 2 * size(banner & TWO_WAYS) + 4 * size(banner & FOUR_WAYS)


@jit
def roll_pool(game: Position, edition: Packed, luck: Luck) -> None:
    white = _roll(luck, WHITE_DICE, game.round, edition.table.white_dice)
    black = _roll(luck, BLACK_DICE, game.round, edition.table.black_dice)
    game.pool = white | black << COUNT_BITS * FIRST_BLACK


@jit
def pips_of(die: int) -> int:
    return die + 1 - FIRST_BLACK * int(die >= FIRST_BLACK)


def list_dice(pool: int) -> list[int]:
    counts = (pool >> COUNT_BITS * die & first(COUNT_BITS) for die in range(2 * FACES))
    return [die for die, count in enumerate(counts) for _ in range(count)]


@jit
def dice_in(pool: int) -> int:
    """The set of dice that the pool holds at least once."""
    found = (pool | pool >> 1 | pool >> 2 | pool >> 3) & EACH_DIE
    found = (found | found >> 3) & 0x030303030303  # close the gaps between the bits
    found = (found | found >> 6) & 0x000F000F000F
    return (found | found >> 12 | found >> 24) & 0xFFF


@jit
def twins_in(pool: int) -> int:
    """The set of dice that the pool holds at least twice."""
    return dice_in(pool & EACH_DIE * 0b1110)


@jit
def pair_sums(faces: int, twins: int) -> int:
    """The sums of two dice, given the sets of faces (pips - 1) showing once and twice."""
    return int(MIXED_SUMS[faces] | DOUBLE_SUMS[twins])


@jit
def free_values(game: Position, village: Village) -> int:
    """The banner values that need no coins, if the meeting place's markers are spent."""
    if village.markers >= 2:
        return EVERY_VALUE
    dice, twins = dice_in(game.pool), twins_in(game.pool)
    white, black = dice & EVERY_FACE, dice >> FIRST_BLACK
    if village.markers == 1:  # one die is kept, and the marker turns the other to any face
        return widened((white | black) << 4, 2) | (white | black) << 7
    return pair_sums(white | black, (twins | twins >> FIRST_BLACK) & EVERY_FACE | white & black)


@jit
def widened(values: int, coins: int) -> int:
    """The banner values within `coins` of one of `values`: none if coins are negative."""
    if coins < 0:
        return 0
    spread = values << 16  # leaves room to shift down
    # Each shift may be as long as the runs of bits made so far, without leaving a gap.
    for most in (1, 3, 9):
        step = min(coins, most)
        spread |= spread << step | spread >> step
        coins -= step
    return spread >> 16 & EVERY_VALUE


@jit
def change_cost(one_die: int, other_die: int, markers: int, value: int) -> int:
    """The fewest coins that make two dice show `value`, with so many of them turned at will."""
    a, b = pips_of(one_die), pips_of(other_die)
    if markers == 0:
        return abs(a + b - value)
    if markers == 1:
        return min(_cost_beside_turned_die(a, value), _cost_beside_turned_die(b, value))
    return 0


@jit
def dice_coins(action: int, move: int) -> int:
    if kind_of(action) == Kind.HEADMAN:
        return 0
    return change_cost(subject_of(move), detail_of(move), number_of(move), number_of(action))


@jit
def plague_dice(move: int) -> int:
    return int(subject_of(move) >= FIRST_BLACK) + int(detail_of(move) >= FIRST_BLACK)


@jit
def offer_dice(game: Position, village: Village, moves: Moves) -> None:
    dice, twins = dice_in(game.pool), twins_in(game.pool)
    value, spare = number_of(game.turn.action), game.turn.spare_coins
    any_will_do = kind_of(game.turn.action) == Kind.HEADMAN
    sums = EVERY_VALUE if any_will_do else widened(1 << value, spare)
    for die in members(dice):
        partners = dice & ~first(die + 1) | twins & 1 << die
        faces = sums >> pips_of(die) + 1 & EVERY_FACE
        offer_details(moves, move_of(Kind.DICE, die), partners & (faces | faces << FIRST_BLACK))
        if village.markers and not any_will_do:
            for partner in members(partners):
                _offer_turned_dice(game, village, die, partner, moves)


@jit
def white_sums(pool: int) -> int:
    """The banner values that two white dice show."""
    return pair_sums(dice_in(pool) & EVERY_FACE, twins_in(pool) & EVERY_FACE)


@jit
def take_dice(game: Position, edition: Packed, village: Village, move: int) -> None:
    game.pool -= (1 << COUNT_BITS * subject_of(move)) + (1 << COUNT_BITS * detail_of(move))
    village.coins -= dice_coins(game.turn.action, move)
    village.markers -= number_of(move)
    pay_time(game, edition, village, plague_dice(move) * edition.plague_die_time)


@jit
def _cost_beside_turned_die(pips: int, value: int) -> int:
    return max(pips + 1 - value, value - pips - FACES, 0)


@jit
def _offer_turned_dice(game: Position, village: Village, a: int, b: int, moves: Moves) -> None:
    """Offer turning dice with markers, but only where a marker saves coins."""
    value = number_of(game.turn.action)
    for markers in range(1, min(village.markers, 2) + 1):
        coins = change_cost(a, b, markers, value)
        helps = coins < change_cost(a, b, markers - 1, value)
        offer_if(helps & (coins <= game.turn.spare_coins), moves, move_of(Kind.DICE, a, b, markers))


@jit
def _roll(luck: Luck, purpose: int, index: int, count: int) -> int:
    """Read `count` dice as the base-6 digits of one random fraction."""
    pool, fraction = 0, chance(luck, purpose, index) >> 63 - FRACTION_BITS
    for _ in range(count):
        fraction *= FACES
        pool += 1 << COUNT_BITS * settle(luck, purpose, 0, fraction >> FRACTION_BITS)
        fraction &= first(FRACTION_BITS)
    return pool
