"""How a game tells the network about a position, and about each legal move in it.

A position is a string of bits, which `observe` writes in the same order every time. A move is a
sum of terms, such as "2 coins paid": the network says what one of each is worth in the position.
"""

from typing import Annotated

from simulator.engine.bits import first, members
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
MAX_AMOUNT = 40


class Features(Record):
    used: Int64
    words: Annotated[Array[Int64], WORDS + 1]
    scores: Annotated[Array[Int64], 1 + MAX_RIVALS]  # by seat, which `observe` is given
    # The printed values never change in a game, so they are observed once for an edition.
    printed: Annotated[Array[Int64], WORDS + 1]
    has_printed: bool


class Term(Record):
    move: Int16  # the move's index among the legal ones
    output: Int16
    amount: Int16


class Terms(Record):
    move: Int64  # the move that is being described
    count: Int64
    items: Annotated[Array[Term], MAX_TERMS + 1]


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
def begin_printed(features: Features) -> bool:
    """Whether the printed values are yet to be put in. If so, `keep_printed` must follow."""
    if features.has_printed:
        return False
    for word in range(WORDS + 1):
        features.words[word] = 0
    features.used = OWN_START
    return True


@jit
def keep_printed(features: Features) -> None:
    features.has_printed = True
    for word in range(WORDS + 1):
        features.printed[word] = features.words[word]


@jit
def begin(features: Features, printed_bits: int) -> None:
    """Start a position's features, after the first `printed_bits` bits of printed values."""
    for word in range(WORDS + 1):
        features.words[word] = features.printed[word]
    features.used = OWN_START + printed_bits


@jit
def begin_rival(features: Features) -> None:
    """Start a rival's features, shifting the earlier rivals along.

    Rivals are written last, the nearest last of all.
    """
    for word in range((MAX_RIVALS - 1) * RIVAL_WORDS - 1, -1, -1):
        features.words[SHARED_WORDS + RIVAL_WORDS + word] = features.words[SHARED_WORDS + word]
    for word in range(RIVAL_WORDS):
        features.words[SHARED_WORDS + word] = 0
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
    put_set(features, first(min(max(count, 0), most)), most)


@jit
def put_choice(features: Features, choice: int, options: int) -> None:
    """Write one of `options` choices as one-hot, or no bit if it is negative."""
    put_set(features, 1 << min(max(choice + 1, 0), WORD_BITS + 1) >> 1, options)


@jit
def put_flag(features: Features, is_so: bool) -> None:
    put_set(features, int(is_so), 1)


@jit
def add(terms: Terms, output: int, amount: int = 1) -> None:
    count = terms.count
    term = terms.items[count]
    term.move, term.output = terms.move, output
    term.amount = min(max(amount, -MAX_AMOUNT), MAX_AMOUNT)
    terms.count = min(count + int(amount != 0), MAX_TERMS)


@jit
def add_each(terms: Terms, first_output: int, group: int) -> None:
    for member in members(group):
        add(terms, first_output + member)


@jit
def coarse(count: int, fine: int) -> int:
    """A count that is exact up to `fine`, and rises by one for every three beyond that."""
    return min(count, fine + (count - fine) // 3)
