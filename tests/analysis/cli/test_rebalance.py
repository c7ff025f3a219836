"""`rebalance` from its options to its files, on real games."""

import itertools
import shutil

import pandas as pd
import pytest

import analysis
from analysis.studies.record import SavedStudy
from simulator import find_game, load_edition
from simulator.runs import runner

PLANTED = (
    "rebalance --set players.2.extra_prestige=[14,0] --change players.2.extra_prestige.1 "
    "--games 120 --seed 1"
)


@pytest.fixture(scope="module", autouse=True)
def cheaply():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analysis.defaults.SEARCHER", "mcts:2")
        patch.setattr("analysis.jobs.rebalance.EDITIONS", 3)
        patch.setattr("analysis.jobs.rebalance.MAX_EXTRA_FINALISTS", 0)
        yield


@pytest.fixture(scope="module")
def fixed(cli, tmp_path_factory, cheaply):
    cli(PLANTED, "--out", folder := tmp_path_factory.mktemp("rebalance") / "fix")
    return folder


def test_the_fix_is_an_edition_that_takes_the_fault_back(fixed):
    edition = load_edition(game := find_game(), [fixed / "fix-1.toml"])
    assert edition.differences(load_edition(game)) in ([], ["players.2.extra_prestige"])
    assert edition["players.2.extra_prestige"][0] <= 4
    table = pd.read_csv(fixed / "fixes.csv").set_index(["fix", "judge"])
    assert table.loc[("change nothing", "trained"), "verdict"] == "unfair"
    assert table["gap"]["fix-1", "trained"] < table["gap"]["change nothing", "trained"] - 0.3
    assert table.loc["fix-1", "recommended"].all()
    assert (table.loc["fix-1", "editions"] == 3).all()
    rule = table.loc[("fix-1", "search"), "rule"]
    assert rule in (fixed / "fix-1.toml").read_text()
    assert rule in (fixed / "index.html").read_text()


def test_too_few_games_prove_nothing_fair(fixed):
    assert "fair" not in set(pd.read_csv(fixed / "fixes.csv")["fix_verdict"])


def test_each_finalist_is_judged_by_the_players_that_compare_gives_it(fixed, tmp_path):
    study = SavedStudy.open(fixed)
    for fix in study.record.fixes:
        plans = [study.runs[name].plan for own in fix.runs.values() for name in own.values()]
        assert [plan.bots[0].spec for plan in plans] == ["learned", "mcts:2"]
        assert plans[0].networks == plans[1].networks
    rule = {"variant": fixed / "fix-1.toml", "changes": study.record.request.changes}
    analysis.compare(out=tmp_path, players=2, games=2, **rule)
    (arm,) = (compared := SavedStudy.open(tmp_path)).record.layouts.popitem()[1].arms
    assert compared.runs[arm.run].plan.edition.values == plans[0].edition.values
    assert compared.runs[arm.run].plan.networks == plans[0].networks


def test_a_finished_study_plays_nothing_more_and_other_commands_read_it(cli, fixed, tmp_path):
    again = shutil.copytree(fixed, tmp_path / "fix")
    assert "nothing left to play" in cli("rebalance --resume --out", again).stderr
    assert (again / "fixes.csv").read_text() == (fixed / "fixes.csv").read_text()
    assert analysis.info(again)["state"] == "complete"
    cli("chart", again, "fix-1", "--out", tmp_path / "chart.svg")
    assert (tmp_path / "chart.csv").read_text() == (fixed / "fix-1.csv").read_text()
    cli("report", again, "--out", tmp_path / "report")
    assert "What else does fix-1 move?" in (tmp_path / "report" / "report.md").read_text()


@pytest.mark.parametrize("steps", [0, 1, 3])
def test_a_study_that_ran_out_of_time_resumes_to_the_same_end(cli, fixed, tmp_path, steps):
    with pytest.MonkeyPatch.context() as patch:
        asked, has_time = itertools.count(), runner.Runner.has_time

        def for_a_while(self):
            self.out_of_time |= next(asked) >= steps
            return has_time(self)

        patch.setattr(runner.Runner, "has_time", for_a_while)
        stopped = cli(PLANTED, "--for", "1h", "--out", tmp_path)
    assert "The time ran out" in stopped.stderr
    assert "No fix makes" not in stopped.stdout
    cli("rebalance --resume --out", tmp_path)
    assert (tmp_path / "fixes.csv").read_text() == (fixed / "fixes.csv").read_text()


def test_cards_and_strategies_are_judged_by_their_own_arms(tmp_path):
    focus = ["church", "merchant", "rusher"]
    table = analysis.rebalance(tmp_path, focus=focus, change="hand.prestige", games=8, margin=50)
    assert set(table["focus"]) == {"church", "strategy"}
    study = SavedStudy.open(tmp_path)
    runs = {
        name: study.runs[run].plan for name, run in study.record.fixes[0].runs["search"].items()
    }
    assert str(runs["2 players church=travel"].restrictions[0]) == "reserve church=travel"
    assert [bot.style for bot in runs["2 players strategy=rusher"].lineup] == ["rusher", ""]


def test_a_dry_run_writes_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("simulator.runs.estimate.TRIAL_SECONDS", 0.1)
    assert "Time:" in cli("rebalance --dry-run --out", tmp_path / "fix").stdout
    assert not (tmp_path / "fix").exists()


def test_the_time_sets_the_games_for_good(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("simulator.runs.estimate.TRIAL_SECONDS", 0.1)
    cli("rebalance --for 1s --change hand.prestige --out", tmp_path)
    record = SavedStudy.open(tmp_path).record
    assert f"--games {record.request.games}" in record.command


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--focus sat", "Did you mean 'seat'?"),
        ("--focus merchant", "needs a second strategy"),
        ("--game village --focus church", "Unknown focus"),
        ("--game orleans --focus first_technology", "no prices or points of their own"),
        ("--change church.*.prestig", "Did you mean 'church.sanatory.prestige'?"),
        ("--change hand.prestige=5..2", "is empty"),
        ("--change hand.prestige=1..1", "no other value"),
        ("--change hand.prestige=3", "KEY=LEAST..MOST"),
        ("--change church.*.time=-2..4", "greater than or equal to 0"),
        ("--change hand.banner", "names no amount"),
        ("--change players.4.extra_coins", "cannot affect a game of 2 players"),
        ("--change start_coins.3", "cannot affect a game of 2 players"),
        ("--game orleans --change place.bathhouse.weaker_drawn", "cannot affect"),
        ("--change hand.prestige --change hand.prestige=0..3", "twice"),
        ("--change *", "the limit is 60"),
        ("--players 2,5", "2 to 4 players"),
        ("--shard 1/2 --seed 1", "cannot have --shard"),
        ("--margin 0", "--margin of 0"),
    ],
)
def test_it_refuses_before_any_game(cli, tmp_path, words, cause):
    assert cause in cli.refused(f"rebalance {words} --out", tmp_path / "fix")
    assert not (tmp_path / "fix").exists()


@pytest.mark.parametrize("again", ["rebalance --resume", f"{PLANTED} --overwrite"])
def test_an_edited_fix_is_never_replaced(cli, fixed, again, tmp_path):
    fix = shutil.copytree(fixed, tmp_path / "fix") / "fix-1.toml"
    fix.write_bytes(edited := fix.read_bytes() + b"# ours\n")
    assert f"{fix} has been edited" in cli.refused(again, "--out", fix.parent)
    assert fix.read_bytes() == edited


def test_a_fix_without_a_digest_is_kept_beside_the_new_one(cli, fixed, tmp_path):
    folder = shutil.copytree(fixed, tmp_path / "fix")
    record = SavedStudy.open(folder).record
    record.digests = {}  # as in version 0.2.0
    record.write(folder)
    (folder / "fix-1.toml").write_text("# ours")
    assert "fix-1-earlier-1.toml" in cli("rebalance --resume --out", folder).stderr
    assert (folder / "fix-1-earlier-1.toml").read_text() == "# ours"


def test_the_usual_size_cannot_be_lowered(cli, fixed, tmp_path):
    folder = shutil.copytree(fixed, tmp_path / "fix")
    record = SavedStudy.open(folder).record
    record.request = record.request.model_copy(update={"games": None})
    record.write(folder)
    assert "can only grow" in cli.refused("rebalance --resume --games 200 --out", folder)
