import json
import re
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from analysis.report.replay import replay
from analysis.studies.replays.extract import extract

MANUAL = Path(__file__).parents[3] / "docs" / "replay.md"
PLAYER = ["game_id", "seat"]


@pytest.fixture(scope="module")
def run(make_run):
    return make_run(players=3)


@pytest.fixture(scope="module")
def events(run):
    return extract(run, sample=200, workers=1)


@pytest.fixture(scope="module")
def rows(run):
    return pd.read_parquet(run.path / "players").set_index(PLAYER)


def test_events_add_up_to_the_recorded_rows(events, rows):
    kinds = pd.crosstab([events["game_id"], events["seat"]], events["event"])
    assert list(kinds.sum(axis=1)) == list(rows["decisions"])
    for event, column in {"bury": "deaths", "monk": "monks", "travel": "journeys"}.items():
        assert list(kinds[event]) == list(rows[column])
    outcomes = events.groupby(PLAYER)[["win", "final_score", "board"]].last()
    assert outcomes.to_numpy().tolist() == rows[["win", "score", "board"]].to_numpy().tolist()


@pytest.mark.parametrize(("kind", "plural"), [("church", "churches"), ("council", "councils")])
def test_a_purchase_shows_what_opponents_had_bought_before(events, rows, kind, plural):
    bought = events[events["event"] == kind]
    owners = rows[rows[kind] != "none"]
    assert bought.set_index(PLAYER)["what"].to_dict() == owners[kind].to_dict()
    assert bought.set_index(PLAYER)["round"].to_dict() == owners[f"{kind}_round"].to_dict()
    assert set(bought[kind]) == {"none"}
    for _, game in bought.groupby("game_id"):
        for count, theirs in enumerate(game[f"opponent_{plural}"]):
            assert set(theirs.split("+")) == (set(game["what"][:count]) or {"none"})


def test_compiled_positions_match_the_plain_python_replay(run, events):
    turns = replay(run, 9).turns
    starts = events[events["game_id"] == 9].groupby("turn").first()
    for (_, before), (_, start) in zip(turns.iterrows(), starts[1:].iterrows(), strict=False):
        points = before.filter(like="points_").tolist()
        own = points.pop(start["seat"] - 1)
        assert (start["points"], start["lead"]) == (own, own - max(points))


def test_the_sample_depends_on_the_seed_and_not_on_the_workers(cli, run, events, tmp_path):
    out = tmp_path / "events.parquet"
    cli("extract --sample 150 --seed 5 --workers 2 --out", out, run.path)
    sample = pd.read_parquet(out)
    ids = set(sample["game_id"])
    assert len(ids) == 150
    assert sample.equals(events[events["game_id"].isin(ids)].reset_index(drop=True))
    assert ids == set(extract(run, 150, seed=5)["game_id"]) != set(extract(run, 150)["game_id"])
    about = json.loads(pq.read_schema(out).metadata[b"villagesim"])
    assert (about["format"], about["seed"], about["run"]["seed"]) == (1, 5, 1)


def test_a_small_run_is_taken_whole_and_no_file_is_lost(cli, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "only 200 games" in cli("extract --sample 1e9", run.path).stderr
    assert "--overwrite" in cli.refused("extract", run.path)
    assert "somewhere else" in cli.refused(
        "extract --out", run.path / "players/e.parquet", run.path
    )


def test_the_manual_names_every_column_and_event(events):
    named = set(re.findall(r"`(\w+)`", MANUAL.read_text(encoding="utf-8")))
    assert {*events.columns, *events["event"]} <= named


def test_the_manuals_example(events, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    events.to_parquet("events.parquet")
    example = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[0]
    exec(example, names := {})
    buyers = events[events["event"] == "church"].set_index(["game_id", "what"])
    steps = buyers["step"].unstack()
    late = steps.index[steps["cloister"] > steps["trading"]]
    expected = rows[rows["church"] == "cloister"].loc[late, "win"]
    answer = names["table"].loc["cloister"]
    assert (answer["n"], answer["win_rate"]) == (len(late), pytest.approx(expected.mean()))


def test_a_csv_file_has_the_same_events_with_one_heading(cli, run, events, tmp_path):
    cli("extract --sample 200 --out", out := tmp_path / "events.CSV", run.path)
    assert out.read_bytes().startswith("game_id,".encode("utf-8-sig"))
    read = pd.read_csv(out, dtype={"what": str}, keep_default_na=False)
    pd.testing.assert_frame_equal(read, events, check_dtype=False)


def test_a_players_name_stays_text_in_a_csv_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=é.py").write_text("def first(state):\n    return state.legal_moves()[0]\n")
    cli("simulate --players 2 --games 1 --seed 1 --bots random,=é.py:first --out run")
    cli("extract run --out events.csv")
    assert set(pd.read_csv("events.csv")["bot"]) == {"random", "'=é.py:first"}
