import signal
import sys
from functools import partial

import pandas as pd
import pexpect
import pytest
from click.testing import CliRunner

from analysis.cli.main import villagesim
from analysis.jobs.match import Match, Players
from simulator import find_game, load_edition
from simulator.state.game import Game
from simulator.state.game_file import GameFile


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
    before = GameFile(tmp_path / "game.toml").read().entries
    terminal.sendintr()
    terminal.expect("To go on")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 130 and before
    terminal = start()
    while terminal.expect(["Seat 1> ", r"Final score: (-?\d+), (-?\d+)\."]) == 0:
        terminal.sendline("1")
    game = GameFile(tmp_path / "game.toml").read()
    assert game.state.is_over and game.entries[: len(before)] == before
    assert list(map(int, terminal.match.groups())) == game.state.scores()
    terminal.sendline("")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0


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
    game = GameFile(tmp_path / "copy.toml").read()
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
    saved = GameFile(tmp_path / "game.toml").read()
    assert saved.is_at_table and len(saved.entries) >= 12
    assert sum(map(len, saved.start.values())) > 10


def test_an_edited_file_goes_on_and_keeps_its_notes_or_names_its_mistake(play, tmp_path):
    play("--seats human,human --seed 1", "headman")
    text = (file := tmp_path / "game.toml").read_text()
    file.write_text(text.replace('"headman",', '{ move = "HEADMAN", note = "bold 🎲" },'))
    play("", "1")
    assert GameFile(file).read().entries[0] == ("headman", {}, "bold 🎲")
    file.write_text(wrong := text.replace('"headman",', '"headman", "fly",'))
    assert "mistake in move 2" in play("", code=2) and file.read_text() == wrong


def test_nothing_is_overwritten_and_no_code_is_run_unasked(play, tmp_path):
    (tmp_path / "mine.toml").write_text("life_track = 9")
    (tmp_path / "bot.py").write_text("def first(state): return state.legal_moves()[0]")
    assert "mine.toml" in play("mine.toml", code=2)
    assert "already exists" in play("--seats human,bot.py:first", "save mine.toml")
    assert "must end in .toml" in play("--seats human,bot.py:first", "save mine.csv")
    assert (tmp_path / "mine.toml").read_text() == "life_track = 9"
    assert "is for a new game" in play("--seed 2", code=2)
    assert "Name the players again" in play("", code=2)
    told = play("--bots human,bot.py:first", *["1"] * 5)
    assert "Seat 2: " in told and "--seats" in told.partition("To go on")[2]


def test_a_python_player_that_fails_leaves_the_game_saved(play, tmp_path):
    (tmp_path / "bad.py").write_text("def move(state): return 1 / 0")
    assert "ZeroDivisionError" in play("--seats human,bad.py:move --seed 1", *["1"] * 5, code=2)
    assert GameFile(tmp_path / "game.toml").read().entries


def test_a_python_player_that_exits_is_named(play, tmp_path):
    (tmp_path / "bad.py").write_text("import sys\ndef move(state): sys.exit(0)")
    told = play("--seats bad.py:move,human --seed 1", code=2)
    assert "bad.py:move failed" in told and "SystemExit" in told


def test_a_drawn_seed_is_printed(play, tmp_path):
    told = play("--seats human,human")
    assert f"Seed: {GameFile(tmp_path / 'game.toml').read().seed}\n" in told


def test_it_needs_no_cache_but_keeps_a_second_terminal_out(play, tmp_path, monkeypatch):
    (tmp_path / "no folder").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "no folder"))
    told = []
    answer_with(monkeypatch, lambda: told.append(play("", code=2)), "1")
    play("--seats human,human")
    assert "another terminal" in told[0] and len(moves_in(tmp_path / "game.toml")) >= 1


def answer_with(monkeypatch, *script):
    """Each prompt gets the next text. Functions before it run while the prompt waits."""
    waiting = list(script)

    def answer(prompt):
        while waiting and callable(waiting[0]):
            waiting.pop(0)()
        return waiting.pop(0) if waiting else "quit"

    monkeypatch.setattr("builtins.input", answer)


def moves_in(file):
    return [entry.move for entry in GameFile(file).read().entries]


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


@pytest.fixture
def begun(play, tmp_path):
    play("--seats human,human --seed 1", "headman")
    return tmp_path / "game.toml"


def test_a_note_added_while_it_is_open_is_kept_with_the_next_move(play, begun, monkeypatch):
    noted = '{ move = "headman", note = "rash" },  # or not'
    answer_with(monkeypatch, lambda: edit(begun, '"headman",', noted), "1")
    play("")
    assert noted in begun.read_text() and len(moves_in(begun)) == 2


@pytest.mark.parametrize("line", ["1", "undo", "save"])
def test_nothing_typed_acts_on_a_position_that_has_been_edited(play, begun, monkeypatch, line):
    answer_with(monkeypatch, lambda: edit(begun, "headman", "cloister church with 6"), line)
    assert "has been edited" in play("")
    assert moves_in(begun) == ["cloister church with 6"]


def test_a_broken_edit_is_left_alone_until_it_is_mended(play, begun, monkeypatch):
    spoil, mend = (partial(edit, begun, *w) for w in [("headman", "fly"), ("fly", "headman")])
    answer_with(monkeypatch, spoil, "1", "", mend, "")
    assert play("").count("mistake in move 1") == 2 and len(moves_in(begun)) == 2


def test_an_edit_while_it_is_open_runs_no_code(play, begun, monkeypatch):
    begun.with_name("bot.py").write_text("open('ran', 'w')")
    answer_with(monkeypatch, partial(edit, begun, '"human"]', '"bot.py:choose"]'), "1")
    assert "Name the players again" in play("") and not begun.with_name("ran").exists()


@pytest.mark.parametrize(
    "moves",
    [
        'moves = [ # one\n  # two\n  "headman" # three\n]',
        'Moves = ["Headman"]  # one # two # three',
        '# one\n[[moves]]  # two\nmove = "headman"  # three',
        '# one # two\nmoves\xa0= [{ move = "headman", note = "a\\u007f\\u0000b" }]  # three',
    ],
)
def test_comments_and_notes_stay_in_the_game_and_in_a_copy(play, tmp_path, moves):
    head = '# Café\ngame = "my-village"  # ours\nseats = ["Human", " HUMAN"]  # Ann, Bo\nseed = 1\n'
    (file := tmp_path / "game.toml").write_text(head + moves, "utf-8")
    note = GameFile(file).read().entries[0].note
    play("", "1", "1", "undo", "save copy.toml")
    for saved in file, tmp_path / "copy.toml":
        text, game = saved.read_text("utf-8"), GameFile(saved).read()
        assert text.startswith(head) and all(f"# {n}" in text for n in ("one", "two", "three"))
        assert len(game.entries) == 2 and game.entries[0].note == note and "[edition]" in text


def test_a_symbolic_link_stays_one(play, begun):
    (link := begun.with_name("link.toml")).symlink_to(begun.name)
    play("link.toml", "1")
    assert link.is_symlink() and len(moves_in(begun)) == 2


def test_a_finished_game_can_be_undone(play, tmp_path):
    assert "Final score" in play("--seats human,random --seed 1", *["1"] * 999)
    whole = moves_in(file := tmp_path / "game.toml")
    assert "Taken back" in play("", "undo")
    assert not GameFile(file).read().state.is_over
    assert moves_in(file) == whole[: len(moves_in(file))]


def first_offered(prompt):
    if prompt.startswith("Seat"):
        return "quit"
    return prompt.rpartition("(")[2].partition(")")[0].split(", ")[0]


@pytest.mark.parametrize("name", ["my-village", "village", "orleans"])
@pytest.mark.parametrize("gap", ["the start", "a part of the start", "a move"])
def test_what_a_real_table_left_out_is_asked_for_and_never_invented(
    play, cli, tmp_path, monkeypatch, name, gap
):
    def first(_, possible):
        return possible[0]

    whole = Game.new(load_edition(find_game(name)), ["human"] * 2, 1, first)
    while sum(bool(entry.outcomes) for entry in whole.entries) < 2:
        whole.play(whole.state.legal_moves()[-1], first)
    cut, where = whole.copy(), "its start"
    if gap == "a move":
        place = next(n for n, entry in enumerate(whole.entries) if entry.outcomes)
        cut.entries[place], where = cut.entries[place]._replace(outcomes={}), f"move {place + 1} "
    else:
        cut.start = {} if gap == "the start" else dict(list(whole.start.items())[1:])
    GameFile(file := tmp_path / "game.toml").save(cut)
    file.write_text("# club night\n" + file.read_text("utf-8"), "utf-8")
    for command in "analyse", "review", "picture --out a.svg":
        assert where in cli.refused(command, file)
    monkeypatch.setattr("builtins.input", first_offered)
    assert "lacks a roll or a draw" in play("")
    mended = GameFile(file).read()
    assert (mended.start, mended.entries[: len(whole.entries)]) == (whole.start, whole.entries)
    assert file.read_text("utf-8").startswith("# club night")


OPENING = "--seats human,human --seed 5"


def test_the_first_menu_has_every_price_and_fits_the_screen_with_the_dice(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    screen = play(OPENING).partition("Seat 1> ")[0].split("\n")[-24:]
    text = "\n".join(screen)
    assert "white 2 2 2 3 6 6 6 6, black 2 3 6" in text and max(map(len, screen)) < 80
    assert all(f" {number}. " in text for number in range(1, 32))
    assert "sanatory church with 6 (3 time, 1 coin)" in text


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("sanatory", ["sanatory church with 8"]),
        ("Sanat 6", ["sanatory church with 6"]),
        ("clois 8; 3 white 6", ["cloister church with 8", "take white 3 and white 6"]),
        ("church", []),
        ("white banners", []),
        ("h", []),
        (";", []),
        ("sanatory church with 8; take white 2 and white 2", []),
        ("sanatory church with 8; take white 2 and white 6; headman", []),
    ],
)
def test_a_part_of_a_move_is_played_only_if_it_is_clear(play, tmp_path, line, moves):
    play(OPENING, line)
    assert moves_in(tmp_path / "game.toml") == moves


def test_help_and_a_groups_name_play_nothing(play, tmp_path):
    told = play(OPENING, "help", "councils").split("Seat 1> ")
    assert "undo" in told[1] and "is not one of" not in told[1]
    assert told[2].count("council with") == 4 and not moves_in(tmp_path / "game.toml")


@pytest.mark.parametrize("line", ["32", "{}"])
def test_a_hint_wraps_between_words_and_is_taken_whole(play, tmp_path, monkeypatch, line):
    turn = "steward with 4; take white 2 and white 2; attract customer 11; leave the steward"
    hint = {"turn": turn, "win_chance": 0.6, "low": 0.5, "high": 0.7, "lead": 2, "verdict": "first"}
    hint["why"] = "Against the next best, it saves 2 time; gains 1 coin."
    monkeypatch.setattr("analysis.jobs.match.Match.hint", lambda match: pd.DataFrame([hint]))
    monkeypatch.setenv("COLUMNS", "50")
    told = play(OPENING, "hint", line.format(turn), "save taken.toml", "undo").split("Seat 1> ")[1]
    assert f"32. {turn} win chance 60%" in " ".join(told.split())
    assert f"Why 32? {hint['why']}" in " ".join(told.split())
    assert max(map(len, told.splitlines())) < 50
    assert moves_in(tmp_path / "taken.toml") == turn.split("; ")
    assert not moves_in(tmp_path / "game.toml")


def test_a_match_needs_no_terminal_and_saves_every_change(tmp_path, capsys):
    game = Game.new(load_edition(find_game("village")), ["human", "random"], 1)
    (players := Players(0)).seat(game.state.edition, game.seats)
    match = Match(game, GameFile(file := tmp_path / "game.toml"), players)
    while match.state.seat == 1:
        match.play(match.state.legal_moves()[0])
    own = moves_in(file)
    while move := match.automatic_move():
        match.play(move)
        assert moves_in(file)[-1] == move
    assert [played.seat for played in match.played_since(len(own))] == [2]
    assert match.undo() == own[len(moves_in(file))]
    assert capsys.readouterr() == ("", "")
