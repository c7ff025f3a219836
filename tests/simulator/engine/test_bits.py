import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from simulator.engine.bits import first, has, lowest, members, nth, set_of, size, without
from simulator.engine.kernels import kernel
from simulator.engine.records import Array


def describe(group, item, out):
    out[0], out[1], out[2] = size(group), lowest(group), has(group, item)
    out[3], out[4] = without(group, item), first(item)
    for place, member in enumerate(members(group)):
        out[5 + 2 * place], out[6 + 2 * place] = member, nth(group, place)


compiled = kernel(describe)


@given(st.sets(st.integers(0, 62), min_size=1), st.integers(0, 62))
@example(set(range(63)), 62)
def test_sets_behave_as_python_s_do_compiled_or_not(items, item):
    expected = [len(items), min(items), item in items, set_of(items - {item}), set_of(range(item))]
    expected += [member for member in sorted(items) for _ in range(2)]
    for function in describe, compiled:
        out = Array(np.full(5 + 2 * 63, -1))
        function(set_of(items), item, out)
        assert out.raw.tolist() == expected + [-1] * (len(out) - len(expected))


def test_the_empty_set():
    out = Array(np.full(6, -1))
    compiled(set_of([]), 3, out)
    assert (out[0], out[2], out[5]) == (0, False, -1)
