"""A command trains its players on card values that are new to them, and stores the result."""

import shutil

import pytest

import analysis
from simulator import InputError, Run, find_game
from simulator.players.parameters import Parameters
from simulator.players.stored_network import shipped_network
from simulator.training import adapting, together

SHIPPED = shipped_network(find_game())
FAR = {"players": 2, "games": 16, "seed": 1, "changes": "life_track=4"}


@pytest.fixture(autouse=True)
def trainings(monkeypatch, tmp_path):
    """The editions of each, with a cache of this test's own."""
    seen, train = [], together.train_with_scouting

    def noting(course, *more):
        seen.append([edition["life_track"] for edition in course.curriculum.editions])
        return train(course, *more)

    monkeypatch.setattr(together, "train_with_scouting", noting)
    monkeypatch.setattr(adapting, "ADAPTING_SHARE", 1e-4)  # enough to move a weight
    monkeypatch.setattr(adapting, "cache_folder", lambda: tmp_path / "cache")
    return seen


def networks_of(study):
    return {n.digest for run in (study / "runs").iterdir() for n in Run.open(run).plan.networks}


def test_learned_is_the_default_and_needs_no_training_for_a_small_change(trainings, tmp_path):
    run = analysis.simulate(tmp_path / "run", games=2, changes="church.sanatory.prestige=1")
    (bot,) = Run.open(run).plan.bots
    assert (bot.spec, bot.network, trainings) == ("learned", SHIPPED, [])


def test_it_is_trained_once_and_the_same_again_without_the_cache(trainings, rows, tmp_path):
    first = analysis.simulate(tmp_path / "first", workers=1, **FAR)
    analysis.simulate(tmp_path / "other", **FAR | {"players": 3, "seed": 2})
    assert trainings == [[4]]
    assert Run.open(first).plan.networks[0].trained.start == SHIPPED.digest
    for file in (tmp_path / "cache" / "players").glob("*.json"):
        file.write_text("{")
    assert rows(analysis.simulate(tmp_path / "again", workers=2, **FAR)).equals(rows(first))
    assert len(trainings) == 2


def test_a_run_keeps_its_player_for_resuming_replaying_and_merging(trainings, rows, tmp_path):
    parts = [analysis.simulate(tmp_path / n, shard=f"{n}/2", **FAR) for n in "12"]
    whole = analysis.merge(parts, tmp_path / "whole")
    for folder in (*parts, tmp_path / "cache"):
        shutil.rmtree(folder)
    analysis.simulate(whole, resume=True, bots="learned", games=20)
    analysis.extract(whole, 2, 1)  # checks the games against their rows
    again = analysis.simulate(tmp_path / "again", repeat=whole)
    assert rows(again).equals(rows(whole)) and len(trainings) == 1
    shutil.rmtree(whole / "networks")
    assert analysis.info(whole)["games_played"] == 20
    with pytest.raises(InputError, match=r"not in networks/.*Restore"):
        analysis.simulate(whole, resume=True, games=24)


def test_one_training_serves_all_the_arms_and_is_stored_once(trainings, tmp_path):
    options = {"sweep": "life_track=3,4", "players": 2, "games": 8, "seed": 1}
    analysis.compare(out=(study := tmp_path / "study"), **options)
    assert trainings == [[10, 3, 4]] * 3  # one for each network
    digests = networks_of(study)
    stored = [file.stem for file in study.rglob("*.network")]
    assert len(stored) == 6 and len(digests) == 3 and {*digests, SHIPPED.digest} < set(stored)
    shutil.rmtree(tmp_path / "cache")
    analysis.compare(out=study, resume=True, games=12)
    assert len(trainings) == 3 and networks_of(study) == digests
    (study / "networks" / "notes.txt").write_text("mine")
    analysis.compare(out=study, overwrite=True, bots="random", **options)
    assert [file.name for file in (study / "networks").iterdir()] == ["notes.txt"]


def test_drawn_editions_and_named_strategies_share_that_training(trainings, tmp_path):
    options = FAR | {"games": 2, "editions": 3, "against": "learned:rusher,mcts:2"}
    analysis.sensitivity(out=tmp_path / "study", **options)
    assert trainings == [[4]] * 3 and len(networks_of(tmp_path / "study")) == 3


def test_a_shard_of_a_study_has_the_players_of_the_whole(trainings, tmp_path):
    options = FAR | {"games": 2, "editions": 3, "against": "none"}
    analysis.sensitivity(out=tmp_path / "whole", **options)
    analysis.sensitivity(out=tmp_path / "part", shard="1/2", **options)
    assert trainings == [[4]] * 3
    assert networks_of(tmp_path / "part") == networks_of(tmp_path / "whole")


def test_a_player_that_was_trained_for_one_table_size_adapts_to_another(trainings, tmp_path):
    trained = SHIPPED.trained.model_copy(update={"players": (2,)})
    player = Parameters(game="my-village", learned=SHIPPED.model_copy(update={"trained": trained}))
    (file := tmp_path / "duellist.toml").write_text(player.to_toml(find_game()))
    for players, expected in (2, []), (3, [[10]]):
        analysis.simulate(tmp_path / str(players), players=players, games=1, bots=f"learned:{file}")
        assert trainings == expected


def test_refitting_gives_each_arm_a_network_of_its_own(trainings, tmp_path):
    options = {"ban": "council=area", "players": 2, "games": 8, "seed": 1}
    analysis.compare(out=(study := tmp_path / "study"), refit=True, refit_games=200, **options)
    assert len(networks_of(study) - {SHIPPED.digest}) == 2
    assert analysis.compare(out=study, resume=True, games=16)["n"].tolist() == [16]
    assert len(trainings) == 2  # none to adapt, and none again on resuming


def test_nothing_is_trained_for_a_refused_command_or_a_dry_run(cli, trainings, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "something else" in cli.refused("simulate --set life_track=4 --out", tmp_path)
    assert "to adapt the player" in cli("simulate --set life_track=4 --dry-run").stderr
    assert not trainings
