import re
import tomllib

import pytest

from simulator import Run
from simulator.training import checkpoint, fitting, judging, pipeline
from simulator.training.config import TrainConfig
from simulator.training.trainer import Trainer

SMALL = "train --players 2 --games 200 --seed 1 --set life_track=4"


def content_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def small_populations(monkeypatch):
    monkeypatch.setattr(fitting, "POPULATION", 4)
    monkeypatch.setattr(fitting, "MIN_GAMES", 10)


def test_a_trained_player_shows_its_curve_and_plays_its_edition_as_it_is(cli, tmp_path):
    result = cli(f"{SMALL} --out", file := tmp_path / "new" / "mine.toml")
    assert re.search(r"against heuristic.*\n.* 200 games +\d+%", result.stderr, re.S)
    content = content_of(file)
    assert content["fitted"]["edition"] == {"life_track": 4}
    (edition,) = content["learned"]["trained"]["editions"]
    assert edition["life_track"] == 4
    assert [path.name for path in file.parent.iterdir()] == ["mine.toml"]
    bots = f"heuristic:{file},learned:{file},mcts:4:{file}"
    cli(
        "tournament --games 24 --players 2 --set life_track=4 --bots", bots, "--out", tmp_path / "t"
    )
    digests = {network.digest for network in Run.open(tmp_path / "t/runs/tournament").plan.networks}
    assert digests == {content["learned"]["digest"]}


@pytest.mark.parametrize(
    ("owner", "step"), [(judging.CandidateEvaluator, "__call__"), (Trainer, "play_round")]
)
def test_a_stopped_training_goes_on_to_the_same_file(cli, tmp_path, monkeypatch, owner, step):
    monkeypatch.setattr(checkpoint, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setitem(TrainConfig.__init__.__kwdefaults__, "round_games", 16)
    monkeypatch.setattr(pipeline, "CURVE_POINTS", 1)
    file, whole, calls, work = (
        tmp_path / "mine.toml",
        tmp_path / "whole.toml",
        [],
        getattr(owner, step),
    )

    def counted(*arguments):
        calls.append(1)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return work(*arguments)

    monkeypatch.setattr(owner, step, counted)
    assert "--resume" in cli(f"{SMALL} --workers 1 --out", file, code=130).stderr
    assert "unfinished" in cli.refused(f"{SMALL} --out", file)
    assert "another edition" in cli.refused("train --resume --set life_track=5 --out", file)
    assert "--games: 200, not 300" in cli.refused("train --resume --games 300 --out", file)
    stopped = len(calls)
    cli("train --resume --out", file)
    resumed = len(calls)
    cli(f"{SMALL} --out", whole)
    assert file.read_text() == whole.read_text()
    assert resumed - stopped < len(calls) - resumed  # it did not begin again
    assert {path.name for path in tmp_path.iterdir()} == {"mine.toml", "whole.toml"}


def test_a_built_in_network_can_be_trained_against_given_opponents(cli, tmp_path):
    words = "train --players 2 --games 8 --seed 1 --from learned:merchant --against mcts:8 --out"
    cli(words, file := tmp_path / "mine.toml")
    cli(f"simulate --players 2 --games 20 --bots learned:{file} --out", tmp_path / "run")
    assert cli.table("stats --metric score_customers --by bot", tmp_path / "run")["mean"][0] > 10


def test_something_else_in_the_place_of_the_checkpoint_is_kept(cli, tmp_path):
    (notes := tmp_path / "mine.toml.checkpoint").write_text("[weights]\ncoin = 1")
    assert "--from" in cli.refused(f"{SMALL} --overwrite --out", tmp_path / "mine.toml")
    assert notes.exists()


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("[weights]\ncoin = 1", [], "--overwrite"),
        ("my notes", ["--overwrite"], "not one of ours"),
    ],
)
def test_a_file_in_the_way_is_kept(cli, tmp_path, text, flags, cause):
    (file := tmp_path / "mine.toml").write_text(text)
    assert cause in cli.refused(f"{SMALL} --out", file, *flags)
    assert file.read_text() == text


def test_training_starts_from_the_plan_that_suits_the_edition(cli, tmp_path):
    rich = "--set window_prestige=[0,0,0,0,150,300]"
    result = cli(f"train --players 2 --games 1 --no-network --seed 1 {rich} --out", tmp_path / "p")
    assert "monastic" in result.stderr
    assert content_of(tmp_path / "p")["name"] == "general"
