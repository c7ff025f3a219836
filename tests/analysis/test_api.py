import re
import shlex

import pandas as pd
import pytest
from matplotlib.figure import Figure

import analysis
from analysis.studies import batches
from simulator.runs.run_folder import Run
from tests.analysis.synthetic import rewritten


def test_the_example_in_the_docs_runs(checkout, tmp_path, monkeypatch):
    page = (checkout / "docs/python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    assert names["churches"]["n"].sum() == 4 * 2000
    assert names["rows"].shape == (4 * 500, 3)
    assert (tmp_path / "church.png").read_bytes().startswith(b"\x89PNG")


def test_every_public_name_exists_and_is_documented(checkout):
    page = (checkout / "docs/python.md").read_text(encoding="utf-8")
    for name in analysis.__all__:
        assert callable(getattr(analysis, name))
        assert re.search(rf"`(analysis\.)?{name}\b", page), name


def test_functions_give_what_commands_give(cli, rows, tmp_path):
    run = analysis.simulate(
        tmp_path / "a", games=1e2, players=2, bots="random", changes="life_track=9"
    )
    cli("", *shlex.split(Run.open(run).command)[1:-1], tmp_path / "b")
    pd.testing.assert_frame_equal(rows(run), rows(tmp_path / "b"))
    table = analysis.win_rates(run, "church, seat", where="rounds > 1")
    printed = cli.table("stats --by church,seat --where rounds>1", run)
    pd.testing.assert_frame_equal(table, printed, check_dtype=False)
    assert isinstance(analysis.draw_chart(str(run), "seat"), Figure)


def test_a_sample_is_whole_games_from_all_over_the_run(make_run, rows, tmp_path, monkeypatch):
    run = make_run(games=1500)
    sample = analysis.load(run.path, ["game_id", "seat", "score"], sample=100)
    assert sample["game_id"].value_counts().tolist() == [4] * 100
    assert sample["game_id"].min() < 200 and sample["game_id"].max() > 1300
    assert len(sample.merge(rows(run.path))) == 400
    monkeypatch.setattr(batches, "BATCH_ROWS", 500)
    cut = rewritten(run, tmp_path / "cut", chunk_games=99).path
    again = analysis.load([cut, make_run().path], "game_id,seat,score", sample=100)
    pd.testing.assert_frame_equal(sample, again)
    assert not sample.equals(analysis.load(cut, "game_id,seat,score", sample=100, seed=1))


def test_load_filters_and_refuses_to_mix_runs(make_run):
    assert analysis.load(make_run().path, "seat", where="seat > 3")["seat"].tolist() == [4] * 200
    assert len(analysis.load(make_run().path, sample=10**6)) == 800
    with pytest.raises(analysis.InputError, match="cannot be pooled"):
        analysis.load([make_run().path, make_run(players=2).path])
