from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.margin import USUAL_MARGIN
from analysis.report.pictures import find_exhibit
from analysis.report.tournament import run_findings
from simulator import Plan
from tests.analysis.synthetic import made_up


def test_every_player_has_every_seat_and_board_on_shared_seeds(cli, rows, tmp_path):
    bots = "Heuristic,random,heuristic:merchant"
    table = cli.table("tournament --players 2 --games 240 --seed 1 --bots", bots, "--out", tmp_path)
    played = rows(tmp_path / "runs" / "tournament")
    assert set(table["bot"]) == set(bots.split(","))
    assert table["bot"].iloc[[0, -1]].tolist() == ["Heuristic", "random"]
    assert set(played.groupby(["block", "bot", "seat", "board"]).size()) == {1}
    assert set(played.groupby(["bot", "seat", "board"]).size()) == {20}
    expected = played.groupby("bot")["win"].agg(["size", "mean"]).loc[table["bot"]]
    assert table[["n", "win_rate"]].to_numpy() == pytest.approx(expected.to_numpy())
    assert (table["low"] <= table["win_rate"]).all() and (table["win_rate"] <= table["high"]).all()


def test_head_to_head_and_scores_agree_with_the_rows(cli, rows, tmp_path):
    words = "tournament --players 2 --games 160 --seed 1 --bots heuristic,heuristic:monastic --out"
    assert "in a cycle" in cli(words, tmp_path).stdout
    means = rows(tmp_path / "runs" / "tournament").groupby("bot").mean(numeric_only=True)
    ahead = pd.read_csv(tmp_path / "head-to-head.csv").set_index("bot")["ahead"]
    assert ahead.to_dict() == pytest.approx(means["win"].to_dict())
    styles = pd.read_csv(tmp_path / "styles.csv").set_index(["part", "bot"])["points"]
    assert styles["travel"].to_dict() == pytest.approx(means["score_travel"].to_dict())


@pytest.mark.parametrize(
    ("bots", "players", "seats"),
    [
        ("heuristic,random,random,random", 4, [96, 288]),
        ("heuristic,random", 4, [192, 192]),
        ("heuristic,random", 3, [144, 144]),
    ],
)
def test_the_seats_are_shared_as_documented(bots, players, seats):
    assert analysis.tournament(bots, players=players, games=96, seed=1)["n"].tolist() == seats


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bots random", "2 to 12 different players"),
        ("--bots random,random,heuristic --players 2", "listed twice"),
        ("--bots random,heuristic --players 5", "2 to 4 players"),
        ("--players 2 --games 100", "21 tables, which need 168 games"),
    ],
)
def test_bad_input_leaves_no_folder(cli, tmp_path, words, cause):
    assert cause in cli.refused(f"tournament {words} --out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_clean_sweep_is_a_range_and_only_what_can_be_drawn_is_listed(cli, tmp_path):
    words = "tournament --players 2 --games 5 --seed 1 --bots heuristic,random --out"
    printed = cli(words, tmp_path).stdout
    assert "±" not in printed and "% to 100.0%)" in printed
    names = [line.split()[0] for line in cli("chart --list", tmp_path).stdout.splitlines()]
    assert {"strength", "head-to-head"} <= set(names)
    assert all(find_exhibit([tmp_path], name, USUAL_MARGIN, ()).has_chart for name in names)


def meetings(make_plan, folder, spec, strength):
    """Made-up games between three players, by their numbers and the network's turn."""
    plan = make_plan(4, spec)
    bots = tuple(replace(plan.bots[0], spec=name) for name in "abc")
    plan = Plan(plan.edition, bots, ((0, 0, 1, 1), (1, 1, 2, 2), (2, 2, 0, 0)), 2700, 1)
    ids = np.arange(plan.games)
    seated = np.array(plan.lineups)[ids % 3]
    score = strength(seated, plan.network_of(ids)[:, None]) + np.random.default_rng(1).integers(
        9, size=seated.shape
    )
    parts = dict.fromkeys(plan.game.score_categories, 0)
    run = made_up(folder, plan, score=score, bot=np.array(list("abc"))[seated], **parts)
    return run_findings(run, USUAL_MARGIN)[1]


def test_a_cycle_is_named(make_plan, tmp_path):
    found = meetings(make_plan, tmp_path, "random", lambda seated, _: 3 * (seated == seated[:, :1]))
    assert "a cycle" in found.title and found.title.count("beats") == 3
    assert "disagree" not in found.detail and "one edition" in found.notes[-1]


def test_networks_that_disagree_on_who_is_ahead_are_reported(make_plan, tmp_path):
    found = meetings(make_plan, tmp_path, "learned", lambda seated, turn: 3 * (seated == turn))
    assert "disagree in sign on" in found.detail and found.table["players_disagree"].all()


@pytest.mark.parametrize("games", [40, 200])
def test_a_clean_sweep_is_as_sure_as_in_plain_games(cli, games, tmp_path):
    options = f"--players 2 --bots heuristic,random --games {games} --seed 1"
    best = cli.table(f"tournament {options}").iloc[0]
    cli(f"simulate {options} --out", tmp_path)
    plain = cli.table("stats --by bot", tmp_path).set_index("bot").loc["heuristic"]
    assert best["verdict"] == "better" and best["low"] == pytest.approx(plain["low"], abs=0.02)
