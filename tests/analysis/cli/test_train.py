import tomllib

import pytest

from simulator.training import pipeline

SMALL = "train --players 2 --games 6000 --seed 1 --set life_track=4"


def content_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_a_trained_player_records_its_edition_and_plays_it_without_a_warning(cli, tmp_path):
    cli(f"{SMALL} --out", file := tmp_path / "new" / "mine.toml")
    assert content_of(file)["fitted"]["edition"] == {"life_track": 4}
    assert "network" in content_of(file)
    assert [path.name for path in file.parent.iterdir()] == ["mine.toml"]
    play = "simulate --games 2 --players 2 --set life_track=4 --overwrite --bots"
    assert "far from" in cli(play, "heuristic", "--out", tmp_path / "run").stderr
    own = f"heuristic:{file},mcts:4:{file}"
    assert "far from" not in cli(play, own, "--out", tmp_path / "run").stderr


def test_an_interrupted_training_goes_on_from_its_checkpoint(cli, tmp_path, monkeypatch):
    file, budgets, fit_weights = tmp_path / "mine.toml", [], pipeline.fit_weights

    def interrupted_once(objective, start, games, *more):
        budgets.append(games)
        for parameters in fit_weights(objective, start, games, *more):
            yield parameters
            if len(budgets) == 1:
                raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(pipeline, "fit_weights", interrupted_once)
    words = f"{SMALL} --no-network --out"
    assert "--resume" in cli(words, file, code=130).stderr
    done = content_of(tmp_path / "mine.toml.checkpoint")["fitted"]["games"]
    assert "unfinished" in cli.refused(words, file)
    assert "another edition" in cli.refused(words, file, "--resume", "--set", "life_track=5")
    cli(words, file, "--resume")
    assert budgets == [6000, 6000 - done]
    assert content_of(file)["fitted"]["games"] >= 6000
    assert "network" not in content_of(file)


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("[weights]\ncoin = 1", [], "--overwrite"),
        ("my notes", ["--overwrite"], "not a player file"),
    ],
)
def test_a_file_in_the_way_is_kept(cli, tmp_path, text, flags, cause):
    (file := tmp_path / "mine.toml").write_text(text)
    assert cause in cli.refused(f"{SMALL} --out", file, *flags)
    assert file.read_text() == text


def test_training_starts_from_the_plan_that_suits_the_edition(cli, tmp_path):
    rich = "--set travel.*.cards.*.prestige=15"
    result = cli(f"train --players 2 --games 1 --no-network --seed 1 {rich} --out", tmp_path / "p")
    assert "traveller" in result.stderr
    assert content_of(tmp_path / "p")["name"] == "general"
