"""What the loader assumes of numba's calling convention, which numba does not promise to keep."""

import gc
import weakref

import numpy as np
import pytest
from numba import types
from numba.core import callconv
from numba.core.datamodel import default_manager

from simulator.engine.compiler.machine_code import SUCCESS
from simulator.engine.kernels import JIT_IS_OFF, bound, kernel
from simulator.engine.records import Array, Int8, Int64, Record, blank, buffer_for, zeros


class Pair(Record):
    small: Int8
    large: Int64


def describe(pairs, out):
    out[0], out[1], out[2] = pairs.size, pairs.itemsize, pairs.shape[0]
    out[3], out[4] = pairs.strides[0], pairs[len(pairs) - 1].large


def mix(flag, numbers, share, both, last, out):
    out[0], out[1], out[2] = flag, numbers[1], share
    out[3], out[4], out[5] = both[0].large, both[1], last


def same(value):
    return value


def small_of(pair):
    return pair.small


def refuse(number):
    if number:
        raise ValueError("not zero")


def add_to(numbers, pair):
    pair.large += numbers[0]


def test_an_array_has_the_parts_that_the_loader_passes():
    parts = default_manager.lookup(types.Array(types.int32, 1, "C"))._fields
    assert parts == ("meminfo", "parent", "nitems", "itemsize", "data", "shape", "strides")


def test_only_a_result_and_none_count_as_success():
    assert (callconv.RETCODE_OK.constant, callconv.RETCODE_NONE.constant) == SUCCESS


@pytest.mark.skipif(JIT_IS_OFF, reason="only compiled code sees a NumPy array")
def test_compiled_code_sees_an_array_as_numpy_does():
    pairs, out = zeros(Pair, 3), zeros(int, 5)
    pairs[2].large = -(2**62)
    kernel(describe)(pairs, out)
    assert out.raw.tolist() == [3, 16, 3, 16, -(2**62)]


def test_every_kind_of_argument_arrives_whole_and_in_order():
    pair, out = blank(Pair), zeros(float, 6)
    pair.large = 2**40
    kernel(mix)(True, Array(np.array([5, -7], np.int16)), 0.25, (pair, -(2**45)), 2**33, out)
    assert out.raw.tolist() == [1, -7, 0.25, 2**40, -(2**45), 2**33]


@pytest.mark.parametrize("value", [-(2**63), 2**63 - 1, -1.5, True, False])
def test_a_result_keeps_its_value_and_type(value):
    result = kernel(same)(value)
    assert (result, type(result)) == (value, type(value))


def test_a_narrow_result_keeps_its_sign():
    pair = blank(Pair)
    pair.small = -3
    assert kernel(small_of)(pair) == -3


def test_a_kernel_returns_none_or_raises_its_own_error():
    assert kernel(refuse)(0) is None
    with pytest.raises(ValueError, match="not zero"):
        kernel(refuse)(1)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_bound_kernel_writes_to_each_buffer_and_keeps_its_arguments_alive(compiled):
    numbers = np.array([7])
    call, alive = bound(add_to, [Array(numbers)], [Pair], compiled=compiled), weakref.ref(numbers)
    del numbers
    gc.collect()
    assert alive() is not None
    once, twice = buffer_for(Pair)(), buffer_for(Pair)()
    for buffer in once, twice, twice:
        call(buffer)
    assert (once.record.large, twice.record.large) == (7, 14)
