import math
import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import groupby
from random import Random

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.jobs.advice import evaluator_for
from analysis.report.advice_text import why
from analysis.studies.advice.advantage import advantage
from analysis.studies.advice.openings import summed
from scripts import check_advice
from simulator import State, find_game, load_edition
from simulator.advice.evaluator import Rollouts
from simulator.advice.judging import judged
from simulator.advice.turns import Turn
from simulator.games import PACKAGES
from simulator.state.game import Game
from simulator.state.game_file import GameFile
from simulator.training.recipes import USUAL

GAME = find_game("my-village")
PRIZE = "church.travel.prestige=60"  # so much that its owner all but wins
SANATORY = "sanatory church with 8; take white 2 and white 6"  # level with the best, in seed 5


def with_a_prize():
    return State.new(GAME, 2, 1, load_edition(GAME, settings=[PRIZE]))


def test_the_best_turn_comes_first_whole_and_a_seed_repeats_it(general_players):
    table = analysis.analyse(with_a_prize(), games=1500, seed=1)
    best = table.iloc[0]
    assert best["turn"].startswith("travel church with") and "; take " in best["turn"]
    assert 0.9 < best["low"] < best["win_chance"] <= best["high"] and best["lead"] > 40
    assert best["line"].startswith("seat 2: ") and table["games"].nunique() == 1
    assert table.equals(analysis.analyse(with_a_prize(), games=1500, seed=1, workers=1))


def raced(state, *lines, games=1000):
    """`judged`, on turns that are given as their moves."""
    turns = [reduce(Turn.then, line.split("; "), Turn.at(state)) for line in lines]
    return judged(evaluator_for(state, USUAL), turns, 1, len(turns), games=games)


@pytest.mark.parametrize("seed", range(6))
def test_the_best_turn_survives_a_short_search(seed):
    table = analysis.analyse(State.new(GAME, 2, 5), games=5000, seed=seed)
    assert SANATORY in set(table["turn"])


class Planted:
    """Stands in for the rollouts. Turn n ends `leads[n]` ahead, give or take `spreads[n]`."""

    def __init__(self, leads, spreads):
        self.leads, self.spreads, self.games = leads, spreads, Counter()
        start = State.new(GAME, 2, 1)
        self.turns = [Turn(start, start, codes=(n,)) for n in range(len(leads))]

    def rollouts(self, state, lines, seed, games):
        return [self._played(n, seed, games) for (n,) in lines]

    def _played(self, n, seed, games):
        self.games[n] += len(games)
        luck = np.random.default_rng([seed, n, games.start])
        leads = luck.normal(self.leads[n], self.spreads[n], len(games))
        return Rollouts(1.0 * np.c_[leads > 0, leads <= 0], np.c_[leads, 0 * leads], leads)

    def finalists(self, seed):
        return [each.turn.codes[0] for each in judged(self, self.turns, seed, 6, games=10_000)]


def test_a_slightly_better_turn_is_kept_though_the_network_dislikes_it():
    planted = Planted([1.5, *[0] * 11, *[-5] * 24], [8] * 36)
    planted.turns[0] = replace(planted.turns[0], probability=1e-6)
    assert sum(0 in planted.finalists(seed) for seed in range(50)) >= 49


def test_a_safe_win_beats_a_larger_lead_and_equal_turns_crowd_out_none():
    assert Planted([1, *[12] * 11], [0, *[10] * 11]).finalists(1)[0] == 0
    assert 8 in Planted([*[-1] * 8, -1.5], [*[0] * 8, 30]).finalists(1)
    assert 8 in Planted([*[9] * 8, 9], [*[0] * 8, 2]).finalists(1)


def test_the_reason_names_what_a_turn_saves_and_where_the_points_differ():
    state, plague = State.new(GAME, 2, 5), SANATORY.replace("white 6", "black 6")
    clean, other = sorted(raced(state, SANATORY, plague), key=lambda t: t.turn.text == plague)
    assert why(advantage(clean, other), "that").startswith("Against that, it saves 2 time")
    assert why(advantage(other, clean), "that").startswith("Against that, it costs 2 time")
    assert not why(advantage(clean, clean), "itself")
    state = State.new(GAME, 2, 5, with_a_prize().edition)
    prize, other = raced(state, SANATORY, SANATORY.replace("sanatory", "travel"))
    assert advantage(prize, other).points["church and monks"] > 50
    assert re.search(
        r"gains \d\d prestige.*\+\d\d\.\d for church", why(advantage(prize, other), "")
    )


@pytest.mark.parametrize("name", PACKAGES)
def test_the_points_of_a_rollout_add_up_to_its_score(name):
    state = State.new(name, 3, 1)
    (found,) = evaluator_for(state, USUAL).rollouts(state, [()], 1, range(5))
    assert found.points.sum(axis=1).tolist() == found.scores[:, state.seat - 1].tolist()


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
    assert worst.advantage.points["church and monks"] > 20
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
    assert set(table["seat"]) == {1, 2}
    assert first["move"].iloc[0] == f"travel church with {first['dice'].iloc[0]}"
    assert "travel church with" in (tmp_path / "o.html").read_text()


def test_openings_list_only_the_moves_that_reading_down_can_reach():
    offers = {"best": [0, 1], "hidden": [0, 1], "rare": [1, 2], "always": range(4), "last": [0, 3]}
    tried = [
        {"seat": 1, "dice": "", "move": move, "deal": deal, "edge": -place, "lead": 0}
        for place, (move, deals) in enumerate(offers.items())
        for deal in deals
    ]
    table = summed(pd.DataFrame(tried), 4)
    assert table[["move", "taken"]].values.tolist() == [
        ["best", 0.5],
        ["rare", 0.25],
        ["always", 0.25],
    ]


def test_the_checks_long_search_leaves_out_only_the_games_of_beaten_turns():
    close, level = (Planted([0, lead, *[-5] * 10], [8] * 12) for lead in (0.4, 0))
    for planted in (close, level):
        best = check_advice.best_turn(planted, planted.turns, 1, math.inf, 120_000)
        assert planted is level or best is planted.turns[1]
        assert max(planted.games[n] for n in range(2, 12)) < 1000
    whole = Planted(level.leads, level.spreads)
    assert len(judged(whole, whole.turns, 1, 6, games=120_000)[0].wins) <= level.games[0] < 26_000


def test_the_check_of_the_advice_goes_on_where_it_stopped(tmp_path, monkeypatch):
    first = check_advice.results("village", 2, 20, tmp_path)
    missed = {"listed": False, "loss": 0.0}
    monkeypatch.setattr(check_advice, "measured", lambda *about: missed)
    assert check_advice.results("village", 3, 20, tmp_path)["best"][:2].equals(first["best"])
    with pytest.raises(SystemExit, match="missed a target"):
        check_advice.main(["--game=village", "--positions=3", "--games=20", f"--work={tmp_path}"])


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
    assert "--for cannot be" in cli.refused("analyse --for 2d", position)
    assert "No such option" in cli.refused("analyse --game village", position)
    with pytest.raises(analysis.InputError, match="--deals cannot be 1"):
        analysis.openings(deals=1)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("key", ["decision", "players", "round"])
def test_a_position_with_a_mistyped_key_is_still_taken_for_a_position(cli, tmp_path, key):
    text = State.new(GAME, 2, 1).to_text().replace(f"\n{key} =", f"\n{key[:-1]} =", 1)
    (file := tmp_path / "position.toml").write_text(text, "utf-8")
    told = cli.refused("analyse", file)
    assert "This position cannot be used" in told and key in told
    assert "one position" in cli.refused("play", file)
