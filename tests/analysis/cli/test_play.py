import signal
import sys
from functools import partial

import pexpect
import pytest
from click.testing import CliRunner

from analysis.cli.main import villagesim
from simulator.state.game_file import Game


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options, *lines, code=0):
        words = ["play", *options.split()]
        result = CliRunner().invoke(villagesim, words, "\n".join(lines), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.mark.slow
def test_a_game_at_a_real_terminal_from_the_first_move_to_the_score(checkout, tmp_path):
    def start(*options):
        words = ["-m", "analysis.cli", "play", str(tmp_path / "game.toml"), *options]
        # A shell's background job, such as a test run, hands down an ignored Ctrl-C.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        terminal = pexpect.spawn(
            sys.executable, words, cwd=checkout, timeout=600, encoding="utf-8", preexec_fn=heed
        )
        terminal.delaybeforesend = None
        return terminal

    terminal = start("--seed", "1")
    for line, answer in ("hint", "win chance"), ("1", ""), ("chruch", "not one of"), ("1", ""):
        terminal.expect("Seat 1> ")
        terminal.sendline(line)
        terminal.expect(answer)
    terminal.expect("Seat 1> ")
    before = Game.read(tmp_path / "game.toml").entries
    terminal.sendintr()
    terminal.expect("To go on")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 130 and before
    terminal = start()
    while terminal.expect(["Seat 1> ", r"Final score: (-?\d+), (-?\d+)\."]) == 0:
        terminal.sendline("1")
    game = Game.read(tmp_path / "game.toml")
    assert game.state.is_over and game.entries[: len(before)] == before
    assert list(map(int, terminal.match.groups())) == game.state.scores()
    terminal.close()


@pytest.mark.parametrize("game", ["my-village", "village", "orleans"])
def test_a_mistake_costs_nothing_and_undo_takes_back_the_bots_answer_too(play, tmp_path, game):
    options = f"--game {game} --seats human,heuristic --seed 1"
    play(f"a.toml {options}", "1")
    told = play(f"b.toml {options}", "0", "99", "nonsense", "1", "2", "1", "1", *["undo"] * 3)
    assert told.count("is not one of") == 3
    assert (tmp_path / "a.toml").read_text() == (tmp_path / "b.toml").read_text()


def test_a_real_table_is_recorded_with_its_dice(play, tmp_path):
    dice = ["1 2 2 3 4 5 6 6 6", "1 1 5"]
    start = ["d a", "1 2 3 4 5 6", "1", "1", "1"]
    answers = {"boards": start[0], "customers": start[1], "white": "1 2 7", "black": dice[1]}

    def answer(prompt):
        if prompt.startswith("Seat"):
            return moves.pop(0)
        said = answers.get(prompt.split()[0], "1")
        answers["white"] = "2 3 4 5 6 6" if said == "1 2 7" else answers["white"]
        return said

    moves = ["Cloister church with 6", "take white 2 and white 4", "save copy.toml", "quit"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builtins.input", answer)
        assert "'7' cannot come up" in play("--table")
    game = Game.read(tmp_path / "copy.toml")
    assert game.is_at_table and game.start["white dice"] == [1, 2, 2, 3, 4, 5, 6, 6]
    village = game.state.to_dict()["villages"][0]
    assert (village["board"], village["church"]) == ("d", "cloister")


@pytest.mark.parametrize("game", ["village", "orleans"])
def test_a_real_table_of_another_game_replays_from_its_file(play, tmp_path, monkeypatch, game):
    moves, asked = ["1"] * 12 + ["quit"], []

    def answer(prompt):
        if prompt.startswith("Seat"):
            return moves.pop(0)
        asked.append(prompt)
        assert len(asked) < 1000, prompt
        return prompt.rpartition("(")[2].partition(")")[0].split(", ")[0]

    monkeypatch.setattr("builtins.input", answer)
    play(f"--table --game {game} --seats human,human")
    saved = Game.read(tmp_path / "game.toml")
    assert saved.is_at_table and len(saved.entries) >= 12
    assert sum(map(len, saved.start.values())) > 10


def test_an_edited_file_goes_on_and_keeps_its_notes_or_names_its_mistake(play, tmp_path):
    play("--seats human,human --seed 1", "headman")
    text = (file := tmp_path / "game.toml").read_text()
    file.write_text(text.replace('"headman",', '{ move = "HEADMAN", note = "bold 🎲" },'))
    play("", "1")
    assert Game.read(file).entries[0] == ("headman", {}, "bold 🎲")
    file.write_text(wrong := text.replace('"headman",', '"headman", "fly",'))
    assert "mistake in move 2" in play("", code=2) and file.read_text() == wrong


def test_nothing_is_overwritten_and_no_code_is_run_unasked(play, tmp_path):
    (tmp_path / "mine.toml").write_text("life_track = 9")
    (tmp_path / "bot.py").write_text("def first(state): return state.legal_moves()[0]")
    assert "mine.toml" in play("mine.toml", code=2)
    assert "already exists" in play("--seats human,bot.py:first", "save mine.toml")
    assert (tmp_path / "mine.toml").read_text() == "life_track = 9"
    assert "is for a new game" in play("--seed 2", code=2)
    assert "Name the players again" in play("", code=2)
    assert "Seat 2: " in play("--bots human,bot.py:first", *["1"] * 5)


def test_a_python_player_that_fails_leaves_the_game_saved(play, tmp_path):
    (tmp_path / "bad.py").write_text("def move(state): return 1 / 0")
    assert "ZeroDivisionError" in play("--seats human,bad.py:move --seed 1", *["1"] * 5, code=2)
    assert Game.read(tmp_path / "game.toml").entries
