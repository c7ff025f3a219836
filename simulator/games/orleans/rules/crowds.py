"""A crowd is any number of followers in one int.

bytes 0-6   how many neutral ones of each trade, at most 127 in all
bits 56-59  which of the player's own four

So crowds add and subtract, and `crowd & mask` keeps the followers that a mask stands for.
"""

from collections.abc import Iterable, Mapping

from simulator.engine import bundles
from simulator.engine.bits import nth, size
from simulator.engine.bundles import EACH_KIND, SIGN_BITS
from simulator.engine.jit import jit
from simulator.games.orleans.rules.names import FIRST_OWN, FOLLOWERS

OWN_SHIFT = 56
NEUTRAL = (1 << OWN_SHIFT) - 1  # a mask
EVERYONE = (1 << OWN_SHIFT + 4) - 1

# The neutral followers are a bundle by trade. Both crowds given to `lacking` must be neutral.
count_of, neutrals, lacking = bundles.count_of, bundles.total, bundles.lacking


@jit
def one(follower: int) -> int:
    return 1 << min(8 * follower, OWN_SHIFT - FIRST_OWN + follower)


@jit
def headcount(crowd: int) -> int:
    return neutrals(crowd) + size(crowd >> OWN_SHIFT)


@jit
def kinds_in(crowd: int) -> int:
    """The set of followers that it has any of."""
    return bundles.kinds_in(crowd & NEUTRAL) | crowd >> OWN_SHIFT << FIRST_OWN


@jit
def tally(crowd: int) -> int:
    """A bit for each follower, up to 3 of a trade, so that `size(tally & mask)` counts them."""
    counts, marks = (crowd & NEUTRAL) + SIGN_BITS, crowd & ~NEUTRAL
    for least in range(1, 4):
        marks |= (counts - least * EACH_KIND & SIGN_BITS) >> least
    return marks


@jit
def mask_of_trades(trades: int) -> int:
    """The mask of the neutral followers of a set of trades."""
    return (trades * 0x40810204081 & EACH_KIND) * 255


@jit
def by_trade(crowd: int) -> int:
    """The same crowd, with the player's own followers counted as neutral ones."""
    return (crowd & NEUTRAL) + ((crowd >> OWN_SHIFT) * 0x204081 & 0x01010101)


@jit
def trade_of(follower: int) -> int:
    return follower - FIRST_OWN * int(follower >= FIRST_OWN)


@jit
def from_on(follower: int) -> int:
    """The mask of a follower and all later ones."""
    return -one(follower) & EVERYONE


@jit
def nth_follower(crowd: int, position: int) -> int:
    running_totals = crowd * EACH_KIND & NEUTRAL
    trade = size(((position * EACH_KIND | SIGN_BITS) - running_totals) & SIGN_BITS)
    if trade < FIRST_OWN:
        return trade
    return FIRST_OWN + nth(crowd >> OWN_SHIFT, position - neutrals(crowd))


def crowd_of(counts: Mapping[str, int]) -> int:
    return sum(count * one(FOLLOWERS.index(name)) for name, count in counts.items())


def mask_of(trades: Iterable[str]) -> int:
    """The mask of the neutral and own followers of these trades."""
    wanted = set(trades)
    return sum(
        one(follower) * (1 if follower >= FIRST_OWN else 255)
        for follower, name in enumerate(FOLLOWERS)
        if name.removeprefix("own_") in wanted
    )


def listed(crowd: int) -> list[str]:
    """A name for each follower."""
    return [FOLLOWERS[nth_follower(crowd, position)] for position in range(headcount(crowd))]
