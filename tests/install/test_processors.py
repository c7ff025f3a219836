import os
import subprocess
import sys
import tomllib

import pandas as pd
import pytest

from simulator.games import PACKAGES, find_game


def tables_of(name):
    """Every kind of player and every strategy, with the games for each table."""
    named = [f"heuristic:{strategy.name}" for strategy in find_game(name).strategies]
    for bots in ("random", "heuristic", *(f"{bot},heuristic" for bot in named)):
        yield name, bots, 500
    yield name, f"learned,{named[0].replace('heuristic', 'learned')}", 500
    yield name, f"mcts:64,{named[0].replace('heuristic', 'mcts:16')},heuristic", 30
    yield name, "uct:20,random", 6


def on_both_processors(words, checkout, folder):
    native = {key: value for key, value in os.environ.items() if "NUMBA_CPU" not in key}
    generic = native | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    for out, environment in (folder / "native", native), (folder / "generic", generic):
        command = [sys.executable, "-m", "analysis.cli", *words, "--out", out]
        subprocess.run(command, check=True, cwd=checkout, env=environment)


@pytest.mark.long
def test_training_gives_the_same_network_on_a_generic_processor(checkout, tmp_path):
    on_both_processors(["train", "--games=3000", "--seed=3"], checkout, tmp_path)
    files = [tomllib.loads((tmp_path / out).read_text("utf-8")) for out in ("native", "generic")]
    assert files[0]["learned"] == files[1]["learned"]


@pytest.mark.long
@pytest.mark.parametrize(("name", "bots", "games"), [t for n in PACKAGES for t in tables_of(n)])
def test_rows_are_the_same_when_compiled_for_a_generic_processor(
    name, bots, games, checkout, tmp_path
):
    players = bots.count(",") + 1 if "," in bots else 4
    words = f"simulate --game {name} --bots {bots} --players {players} --games {games}".split()
    on_both_processors([*words, "--seed=3"], checkout, tmp_path)
    rows = [pd.read_parquet(tmp_path / out / "players") for out in ("native", "generic")]
    assert len(rows[0]) == players * games
    pd.testing.assert_frame_equal(*rows, check_exact=True)


@pytest.mark.slow
def test_the_two_processors_do_not_share_compiled_code(checkout):
    code = "from simulator.engine.compiler.cache import file_of; print(file_of('a', 'b'))"
    files = {
        subprocess.check_output([sys.executable, "-c", code], cwd=checkout, env=os.environ | more)
        for more in ({}, {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""})
    }
    assert len(files) == 2
