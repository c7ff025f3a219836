"""Every command plays with the edition's default players, and a stored run keeps its own."""

import json
import re
import shutil
import threading

import pytest
from click.testing import CliRunner

import analysis
import simulator
from analysis.cli.main import villagesim
from simulator import InputError, Plan, Run, State, find_game, load_edition, parse_bots
from simulator.players.parameters import Parameters
from simulator.players.stored_network import general_networks, shipped_networks
from simulator.training import cache
from simulator.training.assessment import WinRateDifference
from simulator.training.checkpoint import Checkpoint

GAME = find_game()
SMALL = {"changes": "life_track=4", "players": 2, "games": 8, "seed": 1}
LARGE = SMALL | {"changes": "customers.cards.*.banner=7"}


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """The life track and the table size of each network that is trained."""
    seen, train = [], Checkpoint.trained

    def noting(checkpoint, config, *more):
        seen.append((config.editions[0]["life_track"], config.scenarios[0].players))
        return train(checkpoint, config, *more)

    monkeypatch.setattr(Checkpoint, "trained", noting)
    monkeypatch.setitem(vars(GAME.training), "learning_rate", 0.02)  # so one update moves weights
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return seen


def digests(networks):
    return {network.digest for network in networks}


def networks_of(folder):
    runs = (folder / "runs").iterdir() if (folder / "runs").exists() else [folder]
    return digests(network for run in runs for network in Run.open(run).plan.networks)


def test_the_built_in_edition_has_its_players_for_each_table_size(trainings, tmp_path):
    for players in (2, 4):
        run = analysis.simulate(tmp_path / str(players), games=2, players=players)
        assert networks_of(run) == digests(shipped_networks(GAME, players))
    analysis.compare(out=tmp_path / "rule", variant="players.2.extra_coins.2=2", players=2, games=4)
    assert networks_of(tmp_path / "rule") == digests(shipped_networks(GAME, 2))
    assert not trainings


def test_every_command_has_the_same_players(trainings, tmp_path):
    wanted = networks_of(analysis.simulate(tmp_path / "run", **SMALL))
    analysis.compare(out=tmp_path / "compare", ban="council=area", **SMALL)
    analysis.tournament(
        "learned,learned:rusher,mcts:2", out=tmp_path / "tour", **SMALL | {"games": 24}
    )
    analysis.sensitivity(
        out=tmp_path / "sens", editions=3, against="mcts:2", **SMALL | {"games": 1}
    )
    edition = load_edition(GAME, settings=[SMALL["changes"]])
    analysis.analyse(State.new(GAME, 2, 1, edition), games=2, seed=1)
    plan = Plan.for_table(edition, 2, parse_bots(GAME, "learned"), 2, 1)
    simulator.play_run(plan, tmp_path / "python")
    assert simulator.play_run(plan, tmp_path / "python", resume=True).is_complete
    assert trainings == [(4, 2)] * 3 and len(wanted) == 3
    for name in (
        "compare",
        "tour",
        "sens/runs/2-players",
        "sens/runs/2-players-with-mcts-2",
        "python",
    ):
        assert networks_of(tmp_path / name) == wanted


@pytest.mark.parametrize(("name", "is_far"), [("my-village", True), ("village", False)])
def test_a_drawn_edition_that_is_far_away_gets_the_general_networks(tmp_path, name, is_far):
    analysis.sensitivity(out=tmp_path, game=name, players=2, editions=3, games=1, against="none")
    game = find_game(name)
    expected = general_networks(game) if is_far else shipped_networks(game, 2)
    assert networks_of(tmp_path / "runs" / "2-players-edition-0001") == digests(expected)


def test_play_practises_only_once_a_bot_has_to_move(trainings, tmp_path):
    def play(seats):
        words = ["play", str(tmp_path / f"{seats[0]}.toml"), "--seats", seats]
        assert (
            not CliRunner().invoke(villagesim, [*words, "--set", "life_track=4"], "quit").exit_code
        )

    play("human,learned")
    assert not trainings
    play("learned,human")
    assert trainings == [(4, 2)] * 3


def test_they_are_the_same_again_without_the_cache(trainings, rows, tmp_path):
    first = analysis.simulate(tmp_path / "first", workers=1, **LARGE)
    assert {each.trained.start for each in Run.open(first).plan.networks} == digests(
        shipped_networks(GAME, 2)
    )
    for file in (tmp_path / "cache" / "players").glob("*.json"):
        file.write_text("{")
    assert rows(analysis.simulate(tmp_path / "again", workers=2, **LARGE)).equals(rows(first))
    assert len(trainings) == 6


def test_a_cache_that_cannot_be_written_stops_nothing(cli, trainings, tmp_path):
    (tmp_path / "cache").touch()
    said = cli("simulate --set life_track=4 --players 2 --games 2 --out", tmp_path / "run").stderr
    assert "could not be kept" in said and Run.open(tmp_path / "run").is_complete


def test_a_second_command_says_that_it_waits(trainings, caplog, wait_until):
    caplog.set_level("INFO", "simulator")
    entry, order = cache.CacheEntry("some players"), []

    def second():
        with cache.locked([entry]):
            order.append("second")

    with cache.locked([entry]):
        (thread := threading.Thread(target=second)).start()
        wait_until(lambda: "Another command" in caplog.text)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_more_practice_goes_on_from_the_usual_players(trainings, tmp_path):
    usual = networks_of(analysis.simulate(tmp_path / "usual", **LARGE))
    more = Run.open(analysis.simulate(tmp_path / "more", practice=2, **LARGE))
    assert {each.trained.start for each in more.plan.networks} == usual
    assert len(trainings) == 6 and "--practice 2" in more.command


def test_a_run_keeps_its_players_for_resuming_replaying_and_merging(trainings, rows, tmp_path):
    parts = [analysis.simulate(tmp_path / n, shard=f"{n}/2", **SMALL) for n in "12"]
    whole = analysis.merge(parts, tmp_path / "whole")
    for folder in (*parts, tmp_path / "cache"):
        shutil.rmtree(folder)
    analysis.simulate(whole, resume=True, bots="learned", games=20)
    analysis.extract(whole, 2, 1)  # checks the games against their rows
    again = analysis.simulate(tmp_path / "again", repeat=whole)
    assert rows(again).equals(rows(whole)) and len(trainings) == 3
    shutil.rmtree(whole / "networks")
    assert analysis.info(whole)["games_played"] == 20
    with pytest.raises(InputError, match=r"not in networks.*Restore"):
        analysis.simulate(whole, resume=True, games=24)


def test_a_run_that_is_repeated_at_another_table_gets_that_tables_players(tmp_path):
    first = analysis.simulate(tmp_path / "first", players=2, games=2)
    again = analysis.simulate(tmp_path / "again", repeat=first, players=3)
    assert networks_of(again) == digests(shipped_networks(GAME, 3))


def test_the_baseline_practises_as_long_as_each_variant(trainings, tmp_path):
    options = {"sweep": "life_track=3,4", "players": 2, "games": 8, "seed": 1}
    analysis.compare(out=(study := tmp_path / "study"), **options)
    assert sorted(trainings) == [(track, 2) for track in (3, 4, 10) for _ in range(3)]
    games = {
        n.trained.games for run in (study / "runs").iterdir() for n in Run.open(run).plan.networks
    }
    assert len(games) == 1 and len(used := networks_of(study)) == 9
    shutil.rmtree(tmp_path / "cache")
    analysis.compare(out=study, resume=True, games=12)
    assert len(trainings) == 9 and networks_of(study) == used
    (study / "networks" / "notes.txt").write_text("mine")
    analysis.compare(out=study, overwrite=True, bots="random", **options)
    assert [file.name for file in (study / "networks").iterdir()] == ["notes.txt"]


def test_a_shard_of_a_study_has_the_players_of_the_whole(trainings, tmp_path):
    options = SMALL | {"games": 2, "editions": 3, "against": "none"}
    analysis.sensitivity(out=tmp_path / "whole", **options)
    analysis.sensitivity(out=tmp_path / "part", shard="1/2", **options)
    assert len(trainings) == 3
    assert networks_of(tmp_path / "part") == networks_of(tmp_path / "whole")


def test_a_users_network_practises_only_at_a_table_that_is_new_to_it(trainings, tmp_path):
    network = shipped_networks(GAME, 2)[0]
    trained = network.trained.model_copy(update={"players": (2,)})
    player = Parameters(game="my-village", learned=network.model_copy(update={"trained": trained}))
    (file := tmp_path / "duellist.toml").write_text(player.to_toml(GAME))
    for players, expected in (2, []), (3, [(10, 3)]):
        analysis.simulate(tmp_path / str(players), players=players, games=1, bots=f"learned:{file}")
        assert trainings == expected


def test_refitting_gives_each_arm_a_network_of_its_own(trainings, tmp_path):
    options = {"ban": "council=area", "players": 2, "games": 8, "seed": 1}
    analysis.compare(out=(study := tmp_path / "study"), refit=True, refit_games=200, **options)
    assert len(networks_of(study) - digests(shipped_networks(GAME, 2))) == 2
    assert analysis.compare(out=study, resume=True, games=16)["n"].tolist() == [16]
    assert len(trainings) == 2  # none again on resuming


def test_refitting_needs_no_folder(trainings):
    options = {"variant": "life_track=9", "players": 2, "games": 8, "seed": 1}
    assert analysis.compare(refit=True, refit_games=200, **options)["n"].tolist() == [8]


def test_nothing_is_trained_for_a_refused_command_or_a_dry_run(cli, trainings, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "something else" in cli.refused("simulate --set life_track=4 --out", tmp_path)
    for command in ("simulate", "practise", "balance", "rebalance"):
        assert "first practise" in cli(command, "--set", "life_track=4", "--dry-run").stderr
    assert not trainings


def test_the_estimate_includes_measuring_only_where_that_follows(cli, monkeypatch):
    monkeypatch.setattr("simulator.training.practice.seconds_per_game", lambda config: 20)
    full, small = "customers.cards.*.banner=5", "life_track=4"

    def estimate(command, change):
        told = cli(f"{command} --players 2 --workers 1 --dry-run --set {change}").stderr
        return re.search(r"practise on these values, for (.*), and is kept", told)[1]

    assert estimate("simulate", full) == "210 games. That takes about 70 min"
    for command in "practise", "balance":
        assert (
            estimate(command, full) == "210 games, and are then measured. That takes about 86 min"
        )
    assert estimate("practise", small) == "15 games. That takes about 5 min"


def test_practise_measures_an_owners_players_once(cli, trainings):
    words = "practise --players 2 --set customers.cards.*.banner=7"
    table = cli.table(words)
    assert len(trainings) == 4  # with the challenger
    assert table["seat_spread"].between(0, 1).all() and table["challenger_games"].all()
    assert "who practised separately" in cli(words).stdout and len(trainings) == 4


def test_a_small_change_is_not_measured_again(trainings):
    usual, changed = (analysis.practise(players=2, changes=each) for each in ((), "life_track=9"))
    assert changed.equals(usual) and len(trainings) == 3


@pytest.mark.parametrize(
    ("gain", "advice"),
    [(WinRateDifference(5.5, 1.0), False), (WinRateDifference(6.5, 1.0), True)],
    ids=["noise", "more"],
)
def test_a_report_says_how_good_its_players_are(cli, undrawn, tmp_path, gain, advice):
    cli("balance --players 2 --games 48 --editions 3 --seed 1 --out", out := tmp_path / "out")
    record = json.loads((out / "study.json").read_text("utf-8"))
    own = {"seat_spread": [2, 1], "arm_spread": [3, 1], "challenger_gain": gain}
    record["assessments"]["2"]["measures"] = own | {"challenger_games": 1000}
    (out / "study.json").write_text(json.dumps(record))
    cli("report", out, "--out", tmp_path / "report")
    text = (tmp_path / "report" / "report.md").read_text("utf-8")
    assert (
        "differed by up to 2 percentage points" in text and "won up to 6 percentage points" in text
    )
    assert ("--practice 2" in text) == advice


def test_a_quick_report_says_that_an_owners_players_are_rough(cli, undrawn, trainings, tmp_path):
    words = "balance --quick --players 2 --games 48 --set customers.cards.*.banner=7 --out"
    assert "players are rough" in " ".join(cli(words, tmp_path / "out").stdout.split())
    assert "players are rough" in (tmp_path / "out" / "report.md").read_text("utf-8")
    assert len(trainings) == 3


def test_both_versions_of_a_card_are_played_by_players_who_practised_them(tmp_path, undrawn):
    out = analysis.balance(tmp_path, game="orleans", edition="original", players=2, games=2)
    record = json.loads((out / "study.json").read_bytes())
    arms = record["layouts"]["2-players weaker-bathhouse"]["arms"]
    usual, weaker = (Run.open(out / "runs" / arm["run"]).plan.networks[0].trained for arm in arms)
    assert usual.games == weaker.games
    key = "rulings.weaker_bathhouse"
    knows = [each.values(find_game("orleans"))[0][key] for each in (usual, weaker)]
    assert knows == [False, True]
