from itertools import groupby
from random import Random

import pandas as pd
import pytest

import analysis
from simulator import State, find_game, load_edition
from simulator.games import PACKAGES
from simulator.state.game import Game
from simulator.state.game_file import GameFile

GAME = find_game("my-village")
PRIZE = "church.travel.prestige=60"  # so much that its owner all but wins


def with_a_prize():
    return State.new(GAME, 2, 1, load_edition(GAME, settings=[PRIZE]))


def test_the_best_turn_comes_first_whole_and_a_seed_repeats_it():
    table = analysis.analyse(with_a_prize(), games=1500, seed=1)
    best = table.iloc[0]
    assert best["turn"].startswith("travel church with") and "; take " in best["turn"]
    assert 0.9 < best["low"] < best["win_chance"] <= best["high"] and best["lead"] > 40
    assert best["line"].startswith("seat 2: ") and table["games"].nunique() == 1
    assert table.equals(analysis.analyse(with_a_prize(), games=1500, seed=1, workers=1))


def test_the_advice_does_not_know_the_dice_to_come():
    state = State.new(GAME, 2, 1)
    other = state.at(state.position, 12345)
    assert analysis.analyse(state, games=200, seed=1).equals(
        analysis.analyse(other, games=200, seed=1)
    )


@pytest.mark.parametrize("game", PACKAGES)
def test_a_stored_turn_is_analysed_and_drawn(cli, tmp_path, game):
    cli(
        f"simulate --game {game} --players 3 --bots heuristic --games 2 --seed 1 --out",
        tmp_path / "r",
    )
    table = cli.table("analyse --turn 30 --games 60", tmp_path / "r", 1)
    told = analysis.replay(tmp_path / "r", 1).turns.set_index("turn")
    assert table["played"].sum() == 1 and table["win_chance"].is_monotonic_decreasing
    printed = cli("analyse --turn 30 --for 0.1s", tmp_path / "r", 1).stdout
    assert f"round {told['round'][30]}. Seat {told['seat'][30]} to decide" in printed
    for turn in (1, len(told)):
        cli(f"picture --overwrite --turn {turn}", tmp_path / "r", 1, "--out", tmp_path / "a.svg")
        assert "Seat 3" in (tmp_path / "a.svg").read_text()


def test_a_review_finds_a_planted_blunder(cli, tmp_path, general_players):
    game = Game.new(with_a_prize().edition, ["human", "<b>me</b>"], 1)
    game.play("headman")
    while game.state.position.round < 2:
        moves = game.state.legal_moves()
        game.play(next((move for move in moves if "travel church" in move), moves[0]))
    GameFile(tmp_path / "game.toml").save(game)
    found = analysis.review(tmp_path / "game.toml", out=tmp_path / "r.html", seconds=2, seed=1)
    worst = found.mistakes[0]
    assert worst.number == 1 and "travel church" in worst.better.text and worst.cost.low > 0.1
    assert found.seats["end"].sum() == pytest.approx(1) and found.seats["end"][1] > 0.8
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "&lt;b&gt;me" in page and page.count("data-turn=") == len(found.mistakes)
    assert "--overwrite" in cli.refused(
        "review", tmp_path / "game.toml", "--out", tmp_path / "r.html"
    )


@pytest.mark.parametrize("name", PACKAGES)
def test_a_review_has_whole_turns_and_a_persons_mistakes_first(tmp_path, name):
    game, choice = Game.new(load_edition(find_game(name)), ["random", "human"], 1), Random(1).choice
    while len(game.entries) < 70:
        game.play(choice(game.state.legal_moves()))
    GameFile(tmp_path / "game.toml").save(game)
    found = analysis.review(tmp_path / "game.toml", seconds=0.5, seed=1)
    turns = groupby(zip(game.states, game.entries, strict=False), lambda pair: pair[0].told_turn())
    whole = ["; ".join(entry.move for _, entry in own) for _, own in turns]
    assert found.turns["moves"].str.replace(r"seat \d: ", "", regex=True).tolist() == whole
    for each in found.mistakes:
        assert each.played_text == found.turns["moves"][each.number - 1]
        assert each.better_text.endswith(each.better.text)
    seats = [each.played.start.seat for each in found.mistakes]
    assert seats == sorted(seats, reverse=True)


def test_the_computers_worse_mistakes_do_not_crowd_out_a_persons(tmp_path, general_players):
    game = Game.new(with_a_prize().edition, ["random", "human"], 1)
    while game.state.position.round < 5:  # nobody takes the prize
        game.play(game.state.legal_moves()[0])
    GameFile(tmp_path / "game.toml").save(game)
    found = analysis.review(tmp_path / "game.toml", seconds=2, seed=1)
    seats = [each.played.start.seat for each in found.mistakes]
    assert seats == sorted(seats, reverse=True) and set(seats) == {1, 2} and len(seats) > 5


def test_openings_list_the_best_move_for_each_roll(cli, tmp_path, general_players):
    table = cli.table(f"openings --deals 6 --seed 1 --set {PRIZE} --out", tmp_path / "o.html")
    first = table[table["seat"] == 1]
    assert set(table["seat"]) == {1, 2} and first["dice"].is_unique
    assert first["move"].iloc[0] == f"travel church with {first['dice'].iloc[0]}"
    assert "travel church with" in (tmp_path / "o.html").read_text()


def test_openings_of_a_game_without_dice():
    table = analysis.openings(game="village", deals=2, seed=1)
    assert isinstance(table, pd.DataFrame) and table["move"].str.startswith("take").all()


def test_bad_input_is_refused_and_nothing_is_lost(cli, make_run, tmp_path):
    (position := tmp_path / "p.toml").write_text(State.new(GAME, 2, 1).to_text())
    (mine := tmp_path / "mine.png").write_text("mine")
    assert "not one of ours" in cli.refused("picture --overwrite", position, "--out", mine)
    assert "must end in" in cli.refused("picture", position, "--out", tmp_path / "a.jpg")
    assert "not a game" in cli.refused("review", position, "--out", tmp_path / "r.html")
    assert "no games or turns" in cli.refused("analyse --turn 3", position)
    assert "--turn from 1 to" in cli.refused("analyse", make_run().path, 0)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("key", ["decision", "players", "round"])
def test_a_position_with_a_mistyped_key_is_still_taken_for_a_position(cli, tmp_path, key):
    text = State.new(GAME, 2, 1).to_text().replace(f"\n{key} =", f"\n{key[:-1]} =", 1)
    (file := tmp_path / "position.toml").write_text(text, "utf-8")
    told = cli.refused("analyse", file)
    assert "This position cannot be used" in told and key in told
    assert "one position" in cli.refused("play", file)
