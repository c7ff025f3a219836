import os
import subprocess
import sys

import pandas as pd
import pytest

TABLES = {
    "random": 500,
    "heuristic": 500,
    "heuristic:monastic,heuristic:traveller,heuristic:merchant,heuristic:storyteller": 500,
    "heuristic:councillor,heuristic:rusher": 500,
    "mcts:64,mcts:16:merchant,heuristic": 30,
    "uct:20,random": 6,
}


@pytest.mark.slow
@pytest.mark.parametrize("bots", TABLES)
def test_rows_are_the_same_when_compiled_for_a_generic_processor(bots, checkout, tmp_path):
    players = bots.count(",") + 1 if "," in bots else 4
    words = f"simulate --bots {bots} --players {players} --games {TABLES[bots]} --seed 3".split()
    native = {name: value for name, value in os.environ.items() if "NUMBA_CPU" not in name}
    generic = native | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    for name, environment in {"native": native, "generic": generic}.items():
        command = [sys.executable, "-m", "analysis.cli", *words, "--out", tmp_path / name]
        subprocess.run(command, check=True, cwd=checkout, env=environment)

    rows = [pd.read_parquet(tmp_path / name / "players") for name in ("native", "generic")]
    assert len(rows[0]) == players * TABLES[bots]
    pd.testing.assert_frame_equal(*rows, check_exact=True)


@pytest.mark.slow
def test_the_two_processors_do_not_share_compiled_code(checkout):
    code = "from simulator.core.cache import KernelCache; print(KernelCache('a', 'b').file)"
    files = {
        subprocess.check_output([sys.executable, "-c", code], cwd=checkout, env=os.environ | more)
        for more in ({}, {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""})
    }
    assert len(files) == 2
