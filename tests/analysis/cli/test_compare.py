import json
import shlex

import pandas as pd
import pytest

import analysis
from analysis.studies.record import SavedStudy

QUICK = "compare --bots random --seed 1 --workers 1"
STAND_INS = "With stand-in cards: "


def test_the_table_has_a_row_for_each_arm_and_every_arm_is_a_run(cli, tmp_path):
    arms = "--reserve church=* --ban council=area --variant life_track=9"
    table = cli.table(f"{QUICK} {arms} --games 200 --out", tmp_path / "c").set_index("arm")
    assert list(table.columns[:5]) == ["n", "effect", "low", "high", "verdict"]
    assert len(table) == 7 and set(table["n"]) == {200}
    assert table.loc["ban council=area", "got"] == 0 < table.loc["reserve church=travel", "got"]

    def wins(run, rows):
        return pd.read_parquet(tmp_path / "c/runs" / run / "players").query(rows)["win"].mean()

    reserved = wins("reserve-church=travel", "tested") - wins("baseline", "tested")
    assert table.loc["reserve church=travel", "effect"] == pytest.approx(reserved)
    varied = wins("variant-life_track=9", "seat == 1") - wins("baseline-table", "seat == 1")
    assert table.loc["life_track=9", "effect"] == pytest.approx(varied)
    assert len(pd.read_csv(tmp_path / "c/reserve-church-pairs.csv")) == 10
    assert {"pick_change_low", "change"} < set(pd.read_csv(tmp_path / "c/shifts-church.csv"))


@pytest.mark.parametrize("bots", ["random", "heuristic", "mcts:4"])
def test_an_arm_equal_to_the_baseline_gives_exactly_zero(cli, bots):
    arms = "--grant coins=0 --variant life_track=10"
    table = cli.table(f"compare {arms} --players 2 --games 12 --seed 3 --bots {bots}")
    assert table[["effect", "low", "high", "score_change"]].to_numpy().tolist() == [[0] * 4] * 2
    assert set(table["verdict"]) == {"equivalent"}


def test_the_tested_player_passes_through_every_seat_and_board(cli, tmp_path):
    cli(f"{QUICK} --tested heuristic --ban church=travel --players 3 --games 24 --out", tmp_path)
    rows = pd.read_parquet(tmp_path / "runs/ban-church=travel/players")
    assert (rows["tested"] == (rows["bot"] == "heuristic")).all()
    assert list(rows[rows["tested"]].value_counts(["seat", "board"])) == [2] * 12


def test_a_block_shares_its_dice_between_the_seats_but_not_between_the_boards(make_run):
    rows = pd.read_parquet(make_run(games=160, rotated=True).path / "players")
    games = rows.groupby("game_id")["score"].agg(tuple)
    assert set(games.groupby(games.index // 4).nunique()) == {1}
    openings = rows.groupby("game_id")["opening"].agg(tuple)
    assert openings.groupby(openings.index // 16).nunique().mean() > 3.5


def test_a_sweep_finds_the_fair_value_and_confirms_it_on_a_fresh_seed(cli, tmp_path):
    unfair = "--players 2 --set players.2.extra_prestige=[0,6] --focus seat --margin 12"
    sweep = "--sweep players.2.extra_prestige.1=0,6,12"
    table = cli.table(f"{QUICK} {unfair} {sweep} --games 3000 --out", tmp_path)
    assert list(table["verdict"]) == ["unfair", "fair", "unfair"]
    assert list(table["confirmed"].notna()) == [False, True, False]
    runs = SavedStudy.open(tmp_path).runs
    assert runs["players.2.extra_prestige.1=6-confirm"].plan.seed != runs["baseline"].plan.seed
    assert table["confirmed"][1] != table["effect"][1]


def test_a_sweep_finds_the_price_at_which_a_card_is_no_better(cli):
    sweep = "--sweep church.trading.prestige=-4,4,12 --reserve church=trading,travel"
    printed = cli(f"{QUICK} {sweep} --games 480").stdout
    assert "the trading church is closest to the rest at church.trading.prestige=4" in printed


def test_a_sweep_that_only_does_harm_leaves_the_baseline_the_winner(cli, tmp_path):
    sweep = "--players 2 --focus seat --sweep players.2.extra_prestige.1=6,9 --games 400"
    printed = cli(f"{QUICK} {sweep} --out", tmp_path).stdout
    assert printed.startswith(f"{STAND_INS}the seats come closest with the baseline's values")
    assert "\nbaseline " in printed
    assert not pd.read_csv(tmp_path / "effects.csv")["winner"].any()


@pytest.mark.parametrize(
    "options", ["--focus seat", "", "--reserve church=trading,travel --focus church=travel"]
)
def test_values_that_cannot_affect_the_table_get_no_winner(cli, options):
    result = cli(f"{QUICK} --players 2 --sweep start_coins.4=0,9 {options} --games 96")
    assert result.stdout.startswith(f"{STAND_INS}none of these values changes a game")
    assert "fresh seed" not in result.stdout


def test_a_key_that_makes_no_difference_is_left_out_of_the_advice(cli):
    unfair = "--players 2 --set players.2.extra_prestige=[0,9] --focus seat --games 400"
    sweeps = "--sweep players.2.extra_prestige.1=9,30 --sweep start_coins.4=0,9"
    printed = cli(f"{QUICK} {unfair} {sweeps}").stdout
    assert printed.startswith(
        f"{STAND_INS}the seats come closest with players.2.extra_prestige.1=9 ("
    )
    assert "start_coins.4 makes no difference" in printed


def test_a_change_that_wins_by_luck_is_not_advised(cli):
    sweep = "--players 2 --focus board --sweep life_track=7,8,9,11,12 --games 200"
    assert cli(f"{QUICK} {sweep}").stdout.startswith(
        f"{STAND_INS}no value is clearly better than the baseline"
    )


def test_a_swept_card_is_judged_by_the_gap_between_all_the_cards():
    how = {"players": 2, "reserve": "church=*", "games": 400, "seed": 1, "bots": "heuristic"}
    how |= {"changes": "church.trading.prestige=20"}
    table = analysis.compare(sweep="church.cloister.prestige=10,14", **how).dropna(subset="gap")
    winner = table[table["winner"]].iloc[0]
    assert winner["gap"] == table["gap"].min() < winner["baseline_gap"]
    assert abs(winner["edge"]) > table["edge"].abs().min()


def test_the_general_player_may_be_the_best_strategy():
    how = {"players": 2, "bots": "heuristic", "games": 240, "seed": 1}
    table = analysis.compare(reserve="church=travel", **how).iloc[0]
    assert table["named_win_rate"] < table["win_rate"]
    assert (table["strategy"], table["strategy_effect"]) == ("heuristic", table["effect"])


def test_each_card_is_also_played_by_a_strategy_chosen_on_another_seed(cli, tmp_path):
    table = cli.table(
        "compare --grant church=trading --players 2 --games 64 --seed 1 --out", tmp_path
    )
    assert len(table) == 1 and "worth_in_coins" in table
    study, best = SavedStudy.open(tmp_path), table["named_strategy"][0].removeprefix("learned:")
    wins = [rates[0] for rates, _ in study.record.tries.values()]
    names = [each.name for each in study.runs["baseline"].plan.game.strategies]
    assert len(wins) == 6 and wins[names.index(best)] == max(wins)
    assert study.runs[f"grant-church=trading-as-{best}"].plan.seed == 1


def test_a_focus_prints_only_what_was_asked(cli):
    words = f"{QUICK} --players 2 --games 40 --variant life_track=9"
    assert "taken by" in cli(words).stdout
    assert "taken by" not in (printed := cli(f"{words} --focus seat").stdout)
    assert printed.count("life_track=9 ") == 1


def test_refitting_gives_the_baseline_and_every_arm_the_same_budget(cli, tmp_path):
    words = "compare --refit --refit-games 1000 --players 2 --games 16 --seed 1 --grant coins=0,9"
    table = cli.table(f"{words} --bots heuristic --out", tmp_path)
    assert (table["low"][0], table["high"][0]) == (0, 0)
    plans = [run.plan for run in SavedStudy.open(tmp_path).runs.values()]
    baseline, same, richer = (plan.bots[0].parameters for plan in plans)
    assert baseline.fitted.games == richer.fitted.games
    assert plans[0].bots[1].parameters.weights != baseline.weights == same.weights != richer.weights
    assert cli.table("compare --resume --out", tmp_path).equals(table)


def test_precision_plays_until_the_intervals_are_narrow_or_says_that_it_could_not(cli):
    table = cli.table(f"{QUICK} --grant coins=2 --ban church=cloister --precision 2")
    assert 0.015 < (table["high"] - table["effect"]).max() <= 0.02
    capped = cli(f"{QUICK} --grant coins=2 --precision 0.1 --games 1000 --format json")
    assert json.loads(capped.stdout)[0]["n"] == 1000
    assert "for about 0:00:" in capped.stderr and "±0.1 was missed" in capped.stderr


def test_a_study_extends_to_the_same_result_even_without_its_variant_file(cli, tmp_path):
    (file := tmp_path / "house rule.toml").write_text("life_track = 8")
    words = f"{QUICK} --sweep start_coins.1=0,3 --variant"
    whole = cli.table(words, file, "--games", 300)
    cli(words, file, "--games", 100, "--out", tmp_path / "c")
    file.write_text("life_track = 7")
    assert "life_track" in cli.refused(words, file, "--resume", "--out", tmp_path / "c")
    file.unlink()
    pd.testing.assert_frame_equal(
        cli.table("compare --resume --games 300 --out", tmp_path / "c"), whole
    )


def test_the_report_takes_an_experiments_folder(cli, tmp_path):
    cli(f"{QUICK} --sweep life_track=8..10 --players 2 --games 50 --out", tmp_path / "c")
    cli("report", tmp_path / "c", "--out", tmp_path / "r")
    assert "Line chart, by life_track" in (tmp_path / "r/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("games", [1, 17])
def test_too_few_games_give_no_verdict(cli, games):
    arms = "--reserve church=* --grant council=area --variant life_track=9"
    for focus in ("seat", "church", "council=area"):
        table = cli.table(f"{QUICK} {arms} --focus {focus} --games {games}")
        assert set(table["verdict"][:6]) == {"unsure"}


def test_python_gives_the_same_table_and_the_command_that_repeats_it(cli):
    table = analysis.compare(
        force="council=guild", bots="random", games=1e2, changes="life_track=8"
    )
    again = cli.table("", *shlex.split(table.attrs["command"])[1:])
    pd.testing.assert_frame_equal(table, again)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "nothing to compare"),
        ("--reserve church=cloyster", "Did you mean 'cloister'"),
        ("--ban church=none", "Unknown church 'none'"),
        ("--reserve coins=2", "Unknown thing to reserve"),
        ("--force cloister", "KIND=NAME"),
        ("--grant coins=-1", "from 0 to"),
        ("--grant coins=100000", "from 0 to"),
        ("--force church=travel --ban church=travel", "contradicts"),
        ("--sweep life_track=", "is empty"),
        ("--sweep life_track=6..1", "is empty"),
        ("--sweep life_track=1..x", "whole number at each end"),
        ("--sweep life_track=0..2", "life_track = 0"),
        ("--sweep life_trak=1..2", "Did you mean 'life_track'"),
        ("--sweep life_track=1..999999999999", "the limit is 256"),
        ("--sweep life_track=1..20 --sweep field.time=1..20", "400 arms"),
        ("--sweep start_coins.1=1,2 --sweep start_coins=[1,1,1,1]", "contradict"),
        ("--variant missing.toml", "Cannot read"),
        ("--variant life_track=9 --focus seat=5", "Unknown seat '5'"),
        ("--variant life_track=9 --focus sead", "Did you mean 'seat'"),
        ("--ban church=travel --focus seat", "bind only the tested player"),
        ("--ban church=travel --precision 0", "--precision takes"),
        ("--ban church=travel --precision nan", "--precision takes"),
        ("--ban church=travel --precision 1 --shard 1/2", "--shard"),
        ("--ban church=travel --margin -1", "margin"),
        ("--ban church=travel --tested random,random", "one player"),
        ("--ban church=travel --tested random --bots random,random", "lists the opponents"),
        ("--ban church=travel --players 1 --tested random", "2 to 4 players"),
        ("--ban church=travel --strategies", "needs a learned"),
        ("--ban church=travel --refit", "random has none"),
        ("--ban church=travel --refit-games 5000", "budget of --refit"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, options, cause):
    assert cause in cli.refused(f"{QUICK} {options} --out", tmp_path / "c")
    assert not (tmp_path / "c").exists()


def test_a_variant_is_not_mistaken_for_an_edition_with_the_same_file_name(
    cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new").mkdir()
    cli("cards export mine.toml --set hand.prestige=2")
    cli("cards export new/mine.toml --set hand.prestige=9")
    cli(f"{QUICK} --games 8 --edition mine.toml --variant new/mine.toml --out out")
    runs = SavedStudy.open("out").runs.values()
    assert {run.plan.edition["hand.prestige"] for run in runs} == {2, 9}


def test_the_default_cap_leaves_room_for_the_precision_asked_for(cli):
    estimate = cli(f"{QUICK} --grant coins=2 --precision 0.05 --dry-run").stdout
    games = int(estimate.split()[1].replace(",", ""))
    assert games >= 2 * (1 / 0.0005) ** 2  # for the arm and its baseline
