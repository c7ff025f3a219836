from typing import Annotated

import numpy as np
import pytest

from simulator.engine.bits import set_of
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, Int16, Int64, Record, copy_of, zeros
from simulator.engine.vectors import add_scaled, nonzero, unequal


class Numbers(Record):
    short: Annotated[Array[Int16], 128]
    long: Annotated[Array[Int64], 29]


class Holder(Record):
    before: Int16
    numbers: Numbers
    after: Int16


def compare(one, other, out):
    out[0], out[1] = unequal(one.long, other.long), nonzero(one.short, 32)


def keep_double(numbers, holders):
    twin = copy_of(numbers)
    add_scaled(twin.short, numbers.short, 1)
    holders[0].numbers = twin
    holders[1] = holders[0]


each_way = pytest.mark.parametrize("run", [kernel, lambda plain: plain], ids=["compiled", "plain"])


@each_way
def test_differences_are_found_up_to_the_last_element(run):
    pair, out = zeros(Numbers, 2), Array(np.zeros(2, np.int64))
    pair.raw["long"][0, [0, 9, 28]] = 1, 1 << 59, -1
    pair.raw["short"][0, [63, 64, 69, 127]] = 5, -1, 256, 1
    run(compare)(pair[0], pair[1], out)
    assert out.raw.tolist() == [set_of([0, 9, 28]), set_of([0, 2, 31])]


@each_way
def test_a_record_is_copied_whole_and_its_neighbours_stay(run):
    numbers, holders = zeros(Numbers, 1), zeros(Holder, 3)
    numbers.raw["short"], numbers.raw["long"] = np.arange(128), np.arange(29)
    holders.raw["before"], holders.raw["after"] = [1, 2, 3], [4, 5, 6]
    run(keep_double)(numbers[0], holders)
    assert (numbers.raw["short"] == np.arange(128)).all()
    assert (holders.raw["numbers"]["short"][:2] == 2 * np.arange(128)).all()
    assert (holders.raw["numbers"]["long"][:2] == np.arange(29)).all()
    assert holders.raw[["before", "after"]].tolist() == [(1, 4), (1, 4), (3, 6)]
