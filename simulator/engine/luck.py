"""Random numbers that depend only on a seed, a block of games and what they are for.

Each is looked up by purpose and index, such as (white dice, round 7), so changing a player or a
card leaves every other roll and draw as it was. A position holds no luck and no order of cards:
piles are sets, and luck decides which card comes next. So a position has nothing to hide from a
player, and to resample what is hidden is to play on with another `Luck`.
"""

from numbers import Integral

from simulator.engine.bits import nth, size
from simulator.engine.jit import jit, overridable
from simulator.engine.records import Int64, Record
from simulator.errors import InputError

# The purposes that every game has: seating the players, and their own random choices. A game
# numbers its rolls and draws on from there.
LINEUP, THINKING, FIRST_GAME_PURPOSE = range(3)
MAX_SEED = 2**63 - 1
GOLDEN_GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Luck(Record):
    key: Int64
    uses: Int64  # tells a search whether a move involved chance


class Stream(Record):
    """A player's own sequence of random numbers."""

    key: Int64
    position: Int64


def check_seed(seed: int) -> int:
    if not (isinstance(seed, Integral) and 0 <= seed <= MAX_SEED):
        raise InputError(f"The seed must be from 0 to {MAX_SEED}.")
    return int(seed)


def splitmix(key: int, index: int) -> int:
    """The top 63 bits of SplitMix64's output number `index`. Compiled in `intrinsics`."""
    z = (key + index * GOLDEN_GAMMA) % 2**64
    z = (z ^ z >> 30) * MIX_1 % 2**64
    z = (z ^ z >> 27) * MIX_2 % 2**64
    return (z ^ z >> 31) >> 1


@jit
def seed_luck(luck: Luck, seed: int, block: int) -> None:
    luck.key = splitmix(splitmix(seed, 1), block + 1)


@jit
def branch_luck(luck: Luck, rotation: int) -> None:
    """Give each rotation of a block its own dice.

    On the same dice it would repeat the previous game.
    """
    if rotation:
        luck.key = splitmix(luck.key, -rotation)  # no purpose has a negative index


@jit
def chance(luck: Luck, purpose: int, index: int) -> int:
    """63 random bits."""
    luck.uses += 1
    return splitmix(luck.key, purpose << 32 | index)


@jit
def nth_in_round(round_number: int, count: int) -> int:
    """An index for a purpose that is asked up to 256 times in a round."""
    return round_number << 8 | count


@jit
def below(bits: int, limit: int) -> int:
    """Turn 63 random bits into a number from 0 to `limit` - 1, which is below 2**23."""
    return (bits >> 23) * limit >> 40  # the top 40 bits, as a fraction of the limit


@overridable
def settle(luck: Luck, purpose: int, pile: int, outcome: int) -> int:
    """Every roll and draw of the rules passes through here, so a real table's can replace it.

    `outcome` counts from 0, and `pile` tells the game's notation what is being drawn from.
    """
    return outcome


@jit
def pick(luck: Luck, purpose: int, index: int, count: int, pile: int = 0) -> int:
    """One of `count` equally likely outcomes."""
    return settle(luck, purpose, pile, below(chance(luck, purpose, index), count))


@jit
def draw(luck: Luck, purpose: int, pile: int) -> int:
    """The top card of a shuffled pile. The caller removes it."""
    cards = size(pile)
    return nth(pile, pick(luck, purpose, cards, cards, pile))


@jit
def next_bits(stream: Stream) -> int:
    stream.position += 1
    return splitmix(stream.key, stream.position)
