import pandas as pd
import pytest

from analysis.report.balance import findings_so_far
from analysis.report.folders import Folders
from analysis.studies.record import SavedStudy

QUICK = "balance --bots random --seed 1"


@pytest.fixture(scope="module")
def done(cli, tmp_path_factory):
    out = tmp_path_factory.mktemp("balance") / "out"
    planted = "--set church.trading.prestige=12"
    return out, cli(f"{QUICK} --players 2,4 --games 330 {planted} --out", out).stdout


def test_each_player_count_gets_its_plain_games_and_an_arm_for_each_card(done):
    runs = SavedStudy.open(done[0]).runs
    assert len(runs) == 2 * 12 and {run.games_played for run in runs.values()} == {330}
    assert len(pd.read_parquet(done[0] / "runs/4-players/players")) == 4 * 330


def test_the_summary_and_the_report_give_the_reserved_effect_beside_the_observed_rate(done):
    out, printed = done
    assert printed.count("The trading church is best") == 2
    assert str(out / "index.html") in printed
    for name in ("index.html", "report.md"):
        text = (out / name).read_text(encoding="utf-8")
        assert "It is best, unless the cloister church prints" in text
        assert "Owners of the trading church" in text and "--seed 1" in text


def test_observed_rates_rest_on_the_plain_games_alone(done):
    found = Folders.open([done[0]]).findings(names=["church"]) + findings_so_far(
        SavedStudy.open(done[0]), 1.0
    )
    assert [each.basis.games for each in found if each.name == "church"] == [330] * 4


def test_earlier_output_is_kept_unless_told_otherwise(cli, done):
    assert "--overwrite" in cli.refused(f"{QUICK} --out", done[0])


@pytest.mark.slow
def test_thorough_labels_each_finding(cli, tmp_path):
    thorough = "--thorough --editions 18 --against none --set church.trading.prestige=30"
    printed = cli(f"{QUICK} --players 2 --games 320 {thorough} --out", tmp_path).stdout
    assert "The trading church is best (holds throughout)" in printed
    labels = {each.name: each.label for each in Folders.open([tmp_path]).findings()}
    assert all(labels[name] for name in ("seat", "board", "church", "council", "reserve-council"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players 2,5", "2 to 4 players"),
        ("--bots random,random", "2 players are listed for a table of 3"),
        ("--editions 10", "--thorough"),
        ("--margin nan", "margin"),
        ("--thorough --against nobody", "Unknown player"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, options, cause):
    assert cause in cli.refused(f"{QUICK} {options} --out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
