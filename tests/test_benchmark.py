"""The benchmark's work runs. Nothing here is timed."""

import pytest

from scripts.benchmark_interfaces import PARTS
from simulator import find_game, load_edition


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS)
def test_each_case_does_some_work_on_a_small_and_a_large_input(part, tmp_path):
    if part == "env":
        pytest.importorskip("pettingzoo")
    cases = list(PARTS[part](load_edition(find_game()), tmp_path))
    assert len({case.given for case in cases}) > 1
    assert all(case.work() > 0 for case in cases)
