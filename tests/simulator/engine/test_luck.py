import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import chisquare

from simulator.engine.bits import set_of
from simulator.engine.kernels import kernel
from simulator.engine.luck import Luck, Stream, below, chance, draw, next_bits, seed_luck, splitmix
from simulator.engine.records import blank

WORDS = st.integers(0, 2**63 - 1)


@kernel
def compiled_splitmix(key, index):
    return splitmix(key, index)


def roll(seed=1, block=0, purpose=5, index=0):
    luck = blank(Luck)
    seed_luck(luck, seed, block)
    return chance(luck, purpose, index)


def test_a_stream_is_splitmix64():
    stream = blank(Stream)
    stream.key = 1234567
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [next_bits(stream) for _ in published] == [number >> 1 for number in published]


@given(WORDS, WORDS)
@example(2**63 - 1, 2**63 - 1)
def test_compiled_luck_is_the_same_as_plain(key, index):
    assert compiled_splitmix(key, index) == splitmix(key, index)


@pytest.mark.parametrize("varied", ["seed", "block", "purpose", "index"])
def test_neighbouring_rolls_are_even_and_independent(varied):
    pips = np.array([below(roll(**{varied: number}), 6) for number in range(7200)])
    assert chisquare(np.bincount(6 * pips[::2] + pips[1::2], minlength=36)).pvalue > 0.001


def test_different_seeds_share_no_games():
    assert len({roll(seed, block) for seed in range(60) for block in range(60)}) == 3600


def test_a_roll_does_not_depend_on_earlier_ones_and_is_counted():
    luck = blank(Luck)
    seed_luck(luck, 1, 0)
    rolls = [chance(luck, 5, index) for index in (3, 0, 3)]
    assert (rolls, luck.uses) == ([roll(index=3), roll(index=0), roll(index=3)], 3)


@pytest.mark.parametrize("limit", [1, 6, 1024, 2**23])
def test_below_spans_its_range(limit):
    assert (below(0, limit), below(2**63 - 1, limit)) == (0, limit - 1)


def test_drawing_a_whole_pile_gives_every_order_equally_often():
    orders, luck = [], blank(Luck)
    for block in range(2400):
        seed_luck(luck, 1, block)
        pile, order = {0, 5, 17, 62}, []
        while pile:
            order.append(draw(luck, 5, set_of(pile)))
            pile.remove(order[-1])
        orders.append(order)
    counts = np.unique(orders, axis=0, return_counts=True)[1]
    assert len(counts) == 24 and chisquare(counts).pvalue > 0.001
