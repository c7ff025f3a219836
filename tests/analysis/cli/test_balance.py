import re
from functools import partial
from itertools import islice, repeat

import pandas as pd
import pytest

from analysis.report.balance import findings_so_far
from analysis.report.folders import Folders
from analysis.studies.record import SavedStudy, StudyRecord
from scripts.calibration import coverage
from simulator.editions.plausible import plausible_editions

QUICK = "balance --bots random --seed 1"


@pytest.fixture(scope="module")
def done(cli, tmp_path_factory):
    out = tmp_path_factory.mktemp("balance") / "out"
    planted = "--set church.trading.prestige=30"
    return out, cli(f"{QUICK} --players 2,4 --games 330 --editions 5 {planted} --out", out).stdout


def page(out, name="report.md"):
    return (out / name).read_text(encoding="utf-8")


def test_each_player_count_gets_its_plain_games_and_an_arm_for_each_card(done):
    runs = SavedStudy.open(done[0]).runs
    names = ["4-players", "4-players-baseline", "4-players-reserve-church=travel"]
    assert [runs[name].games_played for name in names] == [330] * 3
    assert len(pd.read_parquet(done[0] / "runs/4-players/players")) == 4 * 330


def test_the_arms_of_a_drawn_edition_share_its_values_and_its_dice(done):
    runs = SavedStudy.open(done[0]).runs
    first, twin, other = (
        runs[f"4-players-edition-{number}-reserve-church={card}"].plan
        for number, card in (("0001", "travel"), ("0001", "cloister"), ("0002", "travel"))
    )
    assert (first.seed, first.edition.values) == (twin.seed, twin.edition.values)
    assert first.seed != other.seed and first.edition.values != other.edition.values
    assert other.edition["church.trading.prestige"] == 30 and other.restrictions[0].at_leisure


def test_the_first_page_is_short_and_answers_the_four_questions(done):
    out, printed = done
    assert printed.count("The trading church is best") == 2 and str(out / "index.html") in printed
    text = page(out)
    asked = re.findall(r"^## Which (.*) is best\?", text, re.MULTILINE)
    assert asked == ["church", "council chamber", "play-banner board", "seat"]
    assert len(text.split()) <= 1200 and text.count("![") == 4 and "bserved" not in text
    for name in ("index.html", "report.md"):
        assert "The trading church is best" in page(out, name) and "--seed 1" in page(out, name)
        assert "more prestige from church" in page(out, name) and "no dead area" in page(out, name)


def test_the_other_pages_are_linked_and_hold_the_rest(done):
    for ending, first in (("html", "index.html"), ("md", "report.md")):
        details, play = f"details.{ending}", f"how-to-play.{ending}"
        assert details in page(done[0], first) and play in page(done[0], first)
        assert "Does it matter when I buy a church?" in page(done[0], details)
        assert "How should I open?" in page(done[0], play)


def test_a_table_keeps_its_columns_and_gains_the_range(done):
    cards = pd.read_csv(done[0] / "charts/4-players-reserve-church.csv").set_index("arm")
    trading = cards.loc["reserve church=trading"]
    assert trading["effect"] == pytest.approx(trading["win_rate"] - trading["baseline_win_rate"])
    assert trading["n"] == 330
    assert 0 < trading["copy_low"] < trading["copy_effect"] < trading["copy_high"]
    assert trading["best_share"] > 0.9
    assert trading[["doubt_dice", "doubt_players", "doubt_values"]].sum() == pytest.approx(1)
    seats = pd.read_csv(done[0] / "charts/4-players-seat.csv")
    assert set(seats["n"]) == set(seats["games"]) == {330}
    assert seats["copy_low"].min() >= -0.25 and seats["copy_high"].max() <= 0.75
    assert seats["copy_effect"].sum() == pytest.approx(0, abs=1e-6)


def test_observed_rates_rest_on_the_plain_games_alone(done):
    found = Folders.open([done[0]]).findings(names=["church"]) + findings_so_far(
        SavedStudy.open(done[0]), 1.0
    )
    assert [each.provenance.games for each in found if each.name == "church"] == [330] * 4


def test_a_chart_of_the_folder_shows_the_ranges(cli, done, tmp_path):
    for name in ("seat", "board-odds", "force-opening"):
        cli("chart", done[0], name, "--out", tmp_path / f"{name}.svg")
        assert pd.read_csv(tmp_path / f"{name}.csv")["copy_low"].notna().all()


def test_identical_cards_that_the_user_entered_have_no_best_and_nothing_to_look_up(
    cli, tmp_path, undrawn
):
    same = [f"church.{name}.ability=travel" for name in ("abbey", "minster")]
    same += ["church.*.prestige=0", "church.abbey.prestige=30", "church.minster.prestige=30"]
    same += ["church.*.banner=7", "church.*.time=1"]
    same += [f"board.{name}.banner={5 + n}" for n, name in enumerate("abcd")]
    cli(f"{QUICK} --quick --players 2 --set {' --set '.join(same)} --out", tmp_path)
    shares = pd.read_csv(tmp_path / "charts/all-reserve-church.csv").set_index("level")[
        "best_share"
    ]
    assert 0.1 < shares["abbey"] < 0.9 and shares["abbey"] + shares["minster"] > 0.99
    text = page(tmp_path)
    assert "quick first look" in text and "church, " not in text.partition("## Which council")[0]
    assert "could differ" not in text and (tmp_path / "charts/all-board.csv").exists()


def test_a_study_of_0_1_0_goes_on_with_its_own_binding_and_editions(cli, tmp_path, undrawn):
    with pytest.MonkeyPatch.context() as old:
        old.setattr("analysis.jobs.job.StudyRecord", partial(record_of_0_1_0, StudyRecord))
        old.setattr("analysis.jobs.sensitivity.plausible_editions", lambda e, seed: repeat(e))
        cli(f"{QUICK} --players 2 --games 16 --editions 3 --out", tmp_path)
    cli("balance --resume --games 32 --out", tmp_path)
    runs = SavedStudy.open(tmp_path).runs
    assert runs["2-players-reserve-church=travel"].games_played == 32
    assert not any(rule.at_leisure for run in runs.values() for rule in run.plan.restrictions)
    assert (
        runs["2-players-edition-0003"].plan.edition.values == runs["2-players"].plan.edition.values
    )


def record_of_0_1_0(record, kind, **later):
    return record(kind=kind)


@pytest.mark.slow
def test_the_ranges_hold_for_held_out_editions(done, tmp_path):
    """A small version of scripts/calibration.py."""
    study = SavedStudy.open(done[0])
    plan = study.runs["4-players"].plan
    editions = list(islice(plausible_editions(plan.edition, 1, held_out=True), 30))
    (bot,) = study.runs["4-players-edition-0001"].plan.bots
    held = coverage(study, editions, bot, 320, tmp_path)["held"].mean()
    assert 0.85 <= held <= 0.97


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
        ("--editions 2", "3 to 2,000"),
        ("--against heuristic", "--thorough"),
        ("--quick --thorough", "contradicts"),
        ("--margin nan", "margin"),
        ("--thorough --against nobody", "Unknown player"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, options, cause):
    assert cause in cli.refused(f"{QUICK} {options} --out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
