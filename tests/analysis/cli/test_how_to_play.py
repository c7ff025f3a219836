"""The page on how to play, and the games behind it."""

import re
from dataclasses import replace

import pandas as pd
import pytest

from analysis.jobs.sizes import sizes_of
from analysis.report.folders import Folders
from analysis.report.playing import NAMES
from analysis.requests import BalanceRequest
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.strategies import strategies_of
from analysis.studies.playing import measured
from analysis.studies.playing.conduct import arm_count
from analysis.studies.playing.traces import FreeChoices, usual_game
from analysis.studies.record import SavedStudy
from analysis.studies.sensitivity.edition_runs import balance_arms
from simulator import Plan, find_game, load_edition, parse_bots
from simulator.games import PACKAGES
from simulator.training.practice import play_run

STUDY = "balance --players 2 --seed 1 --editions 3"


@pytest.fixture(scope="module")
def out(cli, tmp_path_factory):
    """My Village, with enough games for every part."""
    folder = tmp_path_factory.mktemp("playing") / "out"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analysis.report.write.Exhibit.has_chart", False)
        cli(f"{STUDY} --games 336 --out", folder)
    return folder


def page(folder):
    return (folder / "how-to-play.md").read_text("utf-8").partition("## Reproduce")[0]


def table(folder, name):
    return pd.read_csv(folder / f"charts/2-players-{name}.csv")


def test_the_page_has_its_five_answers_in_600_words(out):
    text = page(out).partition("## 2 players")[2]
    assert len(re.findall(r"^### .*\?\n\n\*\*With stand-in cards: ", text, re.MULTILINE)) == 5
    assert 300 < len(re.sub(r"[|#]|--+:?|^- ", "", text, flags=re.MULTILINE).split()) <= 600
    assert "how-to-play.html" in (out / "index.html").read_text("utf-8")


def test_a_plan_that_plays_like_another_is_not_described_as_its_own(out):
    plans = table(out, "best-plans").set_index("level")
    assert plans.loc["farmer", "like"] == "free play" and pd.isna(plans.loc["merchant", "like"])
    assert "The farmer wins" not in page(out) and "the farmer (wins" in page(out)


def test_a_plans_figures_are_those_of_the_rest_of_the_folder(out):
    ranked, told = (table(out, n).set_index("level")["win_rate"] for n in ("plans", "best-plans"))
    assert told.drop("free play").to_dict() == ranked.to_dict()
    length = re.search(r"typical game lasts \d+ rounds", page(out))[0]
    assert length in (out / "details.md").read_text("utf-8").partition("### How to play")[0]


def test_the_usual_games_are_each_plans_own(out):
    totals = table(out, "usual-games").groupby(["milestone", "plan"])["count"].sum()
    assert totals["sale", "merchant"] > 3 > totals["sale", "monastic"]
    assert totals["journey", "traveller"] > totals["journey", "monastic"]


@pytest.mark.parametrize("merchants", [0, 2])
def test_a_usual_game_shows_the_main_source_that_the_median_player_lacks(
    make_plan, tmp_path, merchants
):
    """The tested player is a merchant in so many games of five, and else a traveller."""
    plan = make_plan(players=2, bots="heuristic:merchant,heuristic:traveller")
    lineups = tuple((int(number >= merchants), 1) for number in range(5))
    run = play_run(replace(plan, lineups=lineups, rotated=True), tmp_path, workers=1)
    totals, source = usual_game(run, 20)
    if merchants:
        assert source == ("score_customers", pytest.approx(0.4, abs=0.08))
        assert totals["sale"][-1] > 3
    else:
        assert source is None and totals["sale"][-1] == 0 < totals["journey"][-1]


def test_a_rules_price_is_what_compare_finds(cli, out):
    rule = table(out, "rules-of-thumb").iloc[0]
    found = cli.table(f"compare --players 2 --seed 1 --games {rule['n']} --{rule['arm']}").iloc[0]
    figures = ["effect", "low", "high"]
    assert list(found[figures]) == pytest.approx(list(rule[figures]), abs=1e-4)


def test_only_rules_that_lose_little_are_printed(out, monkeypatch):
    rules = table(out, "rules-of-thumb")
    monkeypatch.setattr(measured, "MAX_LOSS", -rules["effect"].median())
    monkeypatch.setattr(measured, "MAX_POSSIBLE_LOSS", 1)
    (found,) = Folders.open([out]).findings(names=["rules-of-thumb"])
    assert 0 < len(found.rows) < len(rules)
    assert min(row["effect"] for row in found.rows) > rules["effect"].min()


def test_an_opening_that_the_second_seed_does_not_bear_out_is_not_advised(out):
    study = SavedStudy.open(out)
    arms = [Outcome.of(study.runs[name]) for name in study.record.playing["2-players"].openings]
    assert measured.openings_table(arms)["advised"][0]
    assert not measured.openings_table(arms[::-1])["advised"].any()


def test_a_report_plays_nothing_and_stats_has_each_table(cli, out, tmp_path, undrawn, monkeypatch):
    monkeypatch.delattr("simulator.play.worker.Worker.play")
    cli("report", out, "--out", tmp_path / "again")
    assert page(tmp_path / "again") == page(out)
    for name in NAMES:
        assert len(cli.table("stats --question", name, out)) == len(table(out, name))


def test_shards_that_are_merged_and_resumed_end_as_one_study(cli, tmp_path, undrawn):
    words = f"{STUDY} --game village --bots random --games 60"
    cli(f"{words} --out", tmp_path / "whole")
    for shard in "12":
        cli(f"{words} --shard {shard}/2 --out", tmp_path / shard)
    cli("merge", tmp_path / "1", tmp_path / "2", "--out", tmp_path / "merged")
    cli("balance --resume --out", tmp_path / "merged")
    assert page(tmp_path / "merged") == page(tmp_path / "whole")
    assert "These players have no plans" in page(tmp_path / "whole")


@pytest.mark.parametrize("options", ["--quick --bots random", "--bots random,heuristic"])
def test_a_quick_study_or_a_mixed_table_has_no_such_page(cli, tmp_path, undrawn, options):
    cli(f"{STUDY} --game village --games 40 {options} --out", tmp_path)
    assert not [*tmp_path.glob("how-to-play.*"), *tmp_path.glob("runs/*playing*")]


def bound_run(cli, folder, options):
    cli(f"compare --game orleans --players 2 --seed 1 {options} --out", folder)
    return [run for run in SavedStudy.open(folder).runs.values() if run.plan.restrictions]


def test_a_planted_threshold_is_drawn_from_the_choices(cli, tmp_path, undrawn):
    (run,) = bound_run(cli, tmp_path, "--games 60 --force farmers_from=7")
    assert FreeChoices(run).best_value(run.plan.game.habit("farmers_from")) == ("7", 1.0)
    farmers = usual_game(run, 18).totals["farmer"]
    assert farmers[5] == 0 < farmers[-1]


def test_a_late_coin_that_scores_a_point_is_worth_about_one(cli, tmp_path, undrawn):
    runs = bound_run(cli, tmp_path, "--games 100 --grant late_coins=10")
    (row,) = measured.worth_table([Outcome.of(run) for run in runs]).to_dict("records")
    assert row["when"] == "late" and 0.7 < row["low"] < row["worth"] < row["high"] < 1.4


@pytest.mark.parametrize("name", PACKAGES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_most_games_go_to_the_headlines(name, players):
    game = find_game(name)
    plan = Plan.for_table(load_edition(game), players, parse_bots(game, "heuristic"), 1, 1)
    sizes = sizes_of(BalanceRequest.of({"game": name}), plan)
    arms = 1 + len(balance_arms(plan.edition, True)) * (2.5 if game.cards else 1)
    headlines = sizes.plain + sizes.arm * (arms + len(strategies_of(plan)))
    assert 0.3 < sizes.playing_arm * arm_count(game) / headlines < 0.45
    more = sizes_of(BalanceRequest.of({"game": name, "games": 100_000}), plan)
    assert more.playing_arm > 10 * sizes.playing_arm
