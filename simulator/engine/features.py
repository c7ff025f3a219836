"""How a game tells the network about a position, and about each legal move in it.

A position is a string of bits, which `observe` writes in the same order every time. A move is a
sum of terms, such as "2 coins paid": the network says what one of each is worth in the position.
"""

from typing import Annotated

import numpy as np

from simulator.engine.bits import first, lowest, members
from simulator.engine.jit import jit
from simulator.engine.records import Array, Int16, Int64, Record

WORD_BITS, WORDS = 60, 28
MAX_INPUTS = WORD_BITS * WORDS
SHARED_WORDS = 2  # the first words of the input, which the player writes alike for every game
RIVAL_WORDS, MAX_RIVALS = 2, 3  # the rivals' words come next, and all later ones are the seat's own
OWN_START = WORD_BITS * (SHARED_WORDS + MAX_RIVALS * RIVAL_WORDS)
MAX_OUTPUTS = 640
SHARED_OUTPUTS = 4  # the first outputs, which are forecasts
MAX_TERMS = 8192  # for all of a position's moves together; any more are left out
MAX_MOVE_TERMS = 512  # for one move, and a game must keep to it
MAX_AMOUNT = 40
THIRD = 2**32 // 3 + 1  # in fixed point: `// 3` is slower, since it must round negatives down
# Each count from -REACH to REACH in unary. A narrow field needs no clamp to be looked up here.
REACH = 512
UNARY = np.array([first(min(max(count, 0), WORD_BITS)) for count in range(-REACH, REACH + 1)])
Words = Annotated[Array[Int64], WORDS + 1]  # the last is spare


class Features(Record):
    used: Int64
    words: Words
    scores: Annotated[Array[Int64], 1 + MAX_RIVALS]  # by seat, which `observe` is given
    # The printed values never change in a game, so they are observed once for an edition.
    printed: Words
    has_printed: bool
    blank: Words


class Term(Record):
    output: Int16
    amount: Int16


class Terms(Record):
    count: Int64
    starts: Annotated[Array[Int16], MAX_TERMS]  # where each legal move's terms begin
    items: Annotated[Array[Term], MAX_TERMS + MAX_MOVE_TERMS]


class Outputs:
    """Numbers a game's terms in the order that they are added."""

    def __init__(self) -> None:
        self.count = SHARED_OUTPUTS

    def add(self, *sizes: int) -> list[int]:
        """Reserve a run of outputs of each size, and return the first number of each run."""
        starts = [self.count + sum(sizes[:index]) for index in range(len(sizes))]
        self.count += sum(sizes)
        assert self.count <= MAX_OUTPUTS
        return starts

    def singles(self, count: int) -> list[int]:
        return self.add(*[1] * count)


@jit
def begin_printed(features: Features) -> None:
    """Start the printed values, unless `features.has_printed`. `keep_printed` must follow."""
    features.words, features.used = features.blank, OWN_START


@jit
def keep_printed(features: Features) -> None:
    features.printed, features.has_printed = features.words, True


@jit
def begin(features: Features, printed_bits: int) -> None:
    """Start a position's features, after the first `printed_bits` bits of printed values."""
    features.words, features.used = features.printed, OWN_START + printed_bits


@jit
def begin_rival(features: Features) -> None:
    """Start a rival's features, shifting the earlier rivals along.

    Rivals are written last, the nearest last of all.
    """
    words = features.words
    for word in range(SHARED_WORDS, SHARED_WORDS + RIVAL_WORDS):
        second, third = word + RIVAL_WORDS, word + 2 * RIVAL_WORDS
        words[word], words[second], words[third] = 0, words[word], words[second]
    features.used = WORD_BITS * SHARED_WORDS


@jit
def put_set(features: Features, group: int, width: int) -> None:
    """Write a set whose members run from 0 to `width` - 1, which is at most `WORD_BITS`."""
    word, place = divmod(features.used, WORD_BITS)
    group &= first(width)
    features.words[word] |= (group & first(WORD_BITS - place)) << place
    features.words[word + 1] |= group >> WORD_BITS - place
    features.used += width


@jit
def put_count(features: Features, count: int, most: int) -> None:
    """Write a count in unary up to `most`, so that near counts share most of their bits."""
    put_set(features, int(UNARY[REACH + min(max(count, -REACH), REACH)]), most)


@jit
def put_choice(features: Features, choice: int, options: int) -> None:
    """Write one of `options` choices as one-hot, or no bit if it is negative."""
    put_set(features, 1 << min(max(choice + 1, 0), WORD_BITS + 1) >> 1, options)


@jit
def put_flag(features: Features, is_so: bool) -> None:
    put_set(features, int(is_so), 1)


@jit
def flip_input(inputs: Words, goal: Words, words: int) -> tuple[int, int, int]:
    """Flip the first input that differs from `goal`, given the set of the words that differ.

    Return the input, 1 if it is now on or else -1, and the words that still differ. So all the
    changes take one loop, where a loop for each word would be mispredicted for each.
    """
    word = lowest(words)
    bits = inputs[word] ^ goal[word]
    inputs[word] ^= bits & -bits
    sign = 2 * (goal[word] >> lowest(bits) & 1) - 1
    return word * WORD_BITS + lowest(bits), sign, words if bits & bits - 1 else words & words - 1


@jit
def begin_move(terms: Terms, index: int) -> None:
    """Start the terms of the legal move with this index, which ends those of the one before."""
    terms.count = terms.starts[index] = min(terms.count, MAX_TERMS)


@jit
def add(terms: Terms, output: int, amount: int = 1) -> None:
    count = terms.count
    term = terms.items[count]
    term.output, term.amount = output, min(max(amount, -MAX_AMOUNT), MAX_AMOUNT)
    terms.count = count + int(amount != 0)


@jit
def add_each(terms: Terms, first_output: int, group: int) -> None:
    for member in members(group):
        add(terms, first_output + member)


@jit
def coarse(count: int, fine: int) -> int:
    """A count that is exact up to `fine`, and rises by one for every three beyond that."""
    return min(count, (count + 2 * fine) * THIRD >> 32)
