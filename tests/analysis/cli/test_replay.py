import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from analysis.report.replay import replay
from analysis.studies import batches
from analysis.studies.record import StudyRecord
from analysis.studies.replays.extract import extract
from analysis.studies.replays.picks import pick_game
from simulator import play_run
from simulator.declaration.board_game import Restriction
from simulator.editions.edition import released_edition
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Runner
from simulator.runs.settings import Settings

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def edited_copy(run, tmp_path, **fields):
    copy = shutil.copytree(run.path, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    (copy / "manifest.json").write_text(json.dumps(manifest | fields))
    return copy


def test_the_playthrough_is_unchanged(cli, make_plan, tmp_path):
    """After a change of wording or rules, read the difference, and renew the file with `told`."""
    plan = make_plan(players=3, games=8)
    plan = replace(plan, edition=released_edition(plan.game, "0.2.0"))  # whose values never move
    told = cli("replay", play_run(plan, tmp_path, workers=1).path, 7).stdout
    assert told.split() == PLAYTHROUGH.read_text(encoding="utf-8").split()


def test_the_score_pad_and_the_scores_over_time_end_as_the_run_does(make_run):
    run = make_run()
    rows = pd.read_parquet(run.path / "players").query("game_id == 150")
    told = replay(run.path, 150)
    pad = told.score_pad.set_index("category")
    assert list(pad.loc["total"]) == list(pad.iloc[:-2].sum()) == list(rows["score"])
    assert list(told.scores.iloc[-1]) == [rows["rounds"].iloc[0], *rows["score"]]
    assert len(told.turns) == 4 * rows["rounds"].iloc[0]


def test_a_game_of_an_experiment_with_thinking_players_replays(make_run):
    grant = (Restriction("grant", "church", "cloister"),)
    run = make_run(2, "heuristic,mcts:4", games=8, rotated=True, restrictions=grant)
    told = replay(run, 5)
    owners = ["cloister church" in line for line in told.story[0][1]]
    assert owners == list(told.rows["tested"])


def test_a_shard_is_replayed_by_its_own_ids(cli, tmp_path):
    cli(
        "simulate --games 40 --seed 1 --bots random --workers 1 --shard 2/2 --out", tmp_path / "run"
    )
    ids = pd.read_parquet(tmp_path / "run" / "players")["game_id"]
    assert replay(tmp_path / "run").game_id in set(ids)
    assert f"its ids are {ids.min()} to 39" in cli.refused("replay", tmp_path / "run", 0)


def test_of_a_balance_folder_the_plain_games_of_most_players_are_taken(cli, make_plan, tmp_path):
    plans = {"two": make_plan(2, games=3), "three": make_plan(3, games=3)}
    record = StudyRecord(kind="balance", tables=list(plans))
    with Runner(OutputFolder(out := tmp_path / "out", Settings(workers=1), record)) as study:
        runs = study.play(plans | {"arm": make_plan(4, games=3, rotated=True)})
    told = cli("replay", out, 0)
    assert told.stdout == cli("replay", runs["three"].path, 0).stdout
    assert str(runs["three"].path) in told.stderr
    assert set(extract(out, 1)["seat"]) == {1, 2, 3}


def test_a_capped_game_says_so(make_plan, tmp_path, monkeypatch):
    plan = make_plan(games=2)
    monkeypatch.setitem(vars(plan.game), "move_cap", 41)
    told = replay(play_run(plan, tmp_path / "run", workers=1), 0)
    assert "stopped at the move cap" in told.result


@pytest.mark.parametrize("batch_rows", [16, 2**16])
def test_picks_agree_with_the_whole_table(make_run, monkeypatch, batch_rows):
    monkeypatch.setattr(batches, "BATCH_ROWS", batch_rows)
    run = make_run()
    rows = pd.read_parquet(run.path / "players").sort_values(["score", "tiebreak"])
    by_game = rows.set_index("game_id").groupby("game_id")
    first, second, last = (by_game.nth(place).sort_index() for place in (-1, -2, 0))
    traits = {"best": first.score, "margin": first.score - second.score, "rounds": first.rounds}
    games = pd.DataFrame(traits).assign(spread=first.score - last.score)
    ties = games[games["margin"] == 0].assign(gap=lambda _: first.tiebreak - second.tiebreak)
    assert pick_game(run, "highest") == games["best"].idxmax()
    assert pick_game(run, "Closest") == ties.sort_values(["gap", "spread", "game_id"]).index[0]
    oddness = (((games - games.mean()) / games.std()) ** 2).sum(axis=1)
    assert pick_game(run, "typical") == oddness.idxmin()


def test_other_formats(cli, make_run):
    path = make_run().path
    assert list(cli.table("replay", path, 0)["turn"][:3]) == [1, 2, 3]
    assert "\n- Seat 1: Takes " in cli("replay --format markdown", path, 0).stdout


def test_the_chart_comes_with_its_numbers_and_replaces_nothing(cli, make_run, tmp_path):
    path, chart = make_run().path, tmp_path / "game.svg"
    cli("replay", path, 3, "--chart", chart)
    assert "<svg" in chart.read_text(encoding="utf-8")
    assert pd.read_csv(tmp_path / "game.csv").to_dict() == replay(path, 3).scores.to_dict()
    assert "--overwrite" in cli.refused("replay", path, 4, "--chart", tmp_path / "game.png")
    assert ".png" in cli.refused("replay", path, 4, "--chart", tmp_path / "game.gif")
    assert not (tmp_path / "game.png").exists()
    (tmp_path / "mine.csv").write_text("key,yours")
    assert "mine.csv" in cli.refused("replay --overwrite", path, "--chart", tmp_path / "mine.png")


def test_a_game_that_is_not_there_is_refused(cli, make_run, tmp_path):
    assert "its ids are 0 to 199" in cli.refused("replay", make_run().path, 200)
    assert "Did you mean 'closest'?" in cli.refused("replay", make_run().path, "close")
    assert "not a run" in cli.refused("replay", tmp_path, 0)


@pytest.mark.parametrize("command", ["replay", "extract"])
@pytest.mark.parametrize(
    ("fields", "message"), [({"seed": 2}, "does not end as"), ({"rules_version": 0}, "version 0")]
)
def test_a_run_that_plays_differently_now_is_refused(
    cli, make_run, tmp_path, monkeypatch, command, fields, message
):
    monkeypatch.chdir(tmp_path)
    assert message in cli.refused(command, edited_copy(make_run(), tmp_path, **fields))
    assert [path.name for path in tmp_path.iterdir()] == ["copy"]
