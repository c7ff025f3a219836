"""Players that users write in Python."""

import json
import shutil

import pytest

import analysis
from simulator import InputError, Run, State

BOT = """
import os
from pathlib import Path

Path(os.environ["IMPORTED"]).touch()
calls = 0


def last(state):
    return state.legal_moves()[-1].upper()


def fragile(state):
    global calls
    calls += 1
    return state.legal_moves()[-1] if calls < 700 else 1 / 0


def cheat(state):
    return "win the game"
"""
RUN = "simulate --players 2 --games 6 --seed 1"


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("IMPORTED", str(tmp_path / "imported"))
    (file := tmp_path / "mybot.py").write_text(BOT)
    return file


@pytest.mark.parametrize("game", ["my-village", "village", "orleans"])
def test_a_run_replays_without_the_file(cli, bot, tmp_path, game):
    printed = cli(f"{RUN} --game {game} --bots {bot}:last,heuristic --out", tmp_path / "run").stdout
    assert "mybot.py:last" in printed and "/mybot.py" not in printed
    bot.unlink()
    assert "ends as recorded" in cli("replay", tmp_path / "run", 5).stdout
    assert analysis.extract(tmp_path / "run", 3, 1)["game_id"].nunique() == 3


@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_a_folder_never_runs_the_code_that_it_names(cli, bot, tmp_path, command):
    out, bots = tmp_path / "out", f"--bots {bot}:last,random"
    cli(f"{command} --players 2 --games 8 --seed 1 {bots} --out", out)
    (mark := bot.with_name("imported")).unlink()
    cli("stats --by bot", out), cli("info", out), cli("replay", out)
    assert "Name the players again" in cli.refused(f"{command} --resume --games 16 --out", out)
    assert "again" in cli.refused(f"{command} --repeat", out, "--out", tmp_path / "copy")
    if command == "tournament":
        edited = shutil.copytree(out, tmp_path / "edited") / "study.json"
        edited.write_text(json.dumps(json.loads(edited.read_text()) | {"bots": {}}))
        cli.refused("tournament --resume --games 16 --out", edited.parent)
    assert not mark.exists()
    cli(f"{command} --resume --games 16 {bots} --out", out)
    assert analysis.info(out)["games_played"] == 16
    bot.write_text(BOT + "# better")
    assert "other weights or code" in cli.refused(
        f"{command} --resume --games 24 {bots} --out", out
    )


def test_an_exception_stops_the_run_and_keeps_the_finished_games(cli, bot, tmp_path):
    told = cli.refused(
        f"{RUN} --games 99 --workers 1 --bots {bot}:fragile,random --out", tmp_path / "r"
    )
    played = Run.open(tmp_path / "r").games_played
    assert 0 < played < 99 and f"failed in game {played}." in told
    assert "to decide" in told and "ZeroDivisionError" in told and "in fragile" in told


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("mybot.py:cheat", "'win the game' is not a legal move"),
        ("mybot.py:missing", "no function named missing"),
        ("mybot.py", "Name the function"),
        ("gone.py:last", "Cannot read the player"),
    ],
)
def test_what_cannot_play_is_refused_with_the_cause(cli, bot, tmp_path, spec, cause):
    assert cause in cli.refused(f"{RUN} --bots {tmp_path / spec},random --out", tmp_path / "run")


def test_callables_play_from_python_and_two_of_one_name_stay_apart():
    first, last = (lambda state, n=n: state.legal_moves()[n] for n in (0, -1))
    table = analysis.tournament([first, last, "heuristic"], players=2, games=24, seed=1)
    assert table["bot"].nunique() == 3 and table["bot"][0] == "heuristic"
    with pytest.raises(InputError, match="None is not a legal move"):
        analysis.compare(tested=lambda state: None, bots="random", ban="area=travel", games=8)


def test_a_script_can_neither_foresee_the_dice_nor_spoil_the_game(tmp_path):
    seen = []

    def peek(state):
        seen.append(state.luck.key)
        move = state.legal_moves()[0]
        while len(seen) < 3 and not state.is_over:
            state.apply(state.legal_moves()[-1])
        return move

    run = analysis.simulate(tmp_path, players=2, bots=[peek, "random"], games=1, seed=1)
    assert len(set(seen)) == len(seen) and State.new("my-village", 2, 1).luck.key not in seen
    assert analysis.replay(run, 0).game_id == 0
