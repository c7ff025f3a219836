"""A user's player is the one that plays, whatever it imports, prints or draws."""

import hashlib
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
from functools import partial

import numpy as np
import psutil
import pytest

import analysis
from simulator import InputError, Plan, Run, find_game, load_edition, parse_bots, play_run

FIRST = "def pick(moves):\n    return moves[0]\n"
LAST = FIRST.replace("[0]", "[-1]")
CHOOSE = "def choose(state):\n    return pick(state.legal_moves())\n"
DICEY = """
import random
import numpy as np

TASTE = random.random()

def choose(state):
    moves = list(set(state.legal_moves()))
    return moves[(random.randrange(99) + np.random.randint(99) + int(99 * TASTE)) % len(moves)]
"""
HANGS = """
import os, subprocess, sys
from pathlib import Path

def hang():
    words = [sys.executable, "-c", "import time; time.sleep(600)"]
    engine = subprocess.Popen(words, start_new_session=True)
    Path(__file__).with_name("pids").write_text(f"{os.getpid()} {engine.pid}.")
    while True:
        pass

calls = 0

def choose(state):
    global calls
    calls += 1
    return hang() if calls > 300 else state.legal_moves()[-1]
"""
RUN = "simulate --players 2 --games 2 --seed 1 --bots bot.py:choose,random --out run"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")

    return write_files


def first(state):
    return state.legal_moves()[0]


def last(state):
    return state.legal_moves()[-1]


def moves_of(bots, out, games=2, **more):
    run = analysis.simulate(out, players=2, bots=bots, games=games, seed=1, **more)
    return analysis.load(run, ["Moves"])["moves"].tolist()


def test_two_players_keep_their_own_helpers(write):
    bot = "from tactics import pick\n" + CHOOSE
    write({"a/bot.py": bot, "a/tactics.py": FIRST, "b/bot.py": bot, "b/tactics.py": LAST})
    played = moves_of(["a/bot.py:choose", "b/bot.py:choose"], "files")
    assert all(played) and played == moves_of([first, last], "objects")
    assert analysis.load("files")["moves"].tolist() == played


def test_modules_beside_it_hide_ours_and_those_of_libraries(write):
    names = ["analysis", "simulator", "pickle", "psutil", "secrets", "filelock", "llvmlite"]
    write({f"own/{name}.py": LAST for name in names})
    imports = "".join(f"from {name} import pick\n" for name in names)
    late = "def pick(moves):\n    import simulator\n    return simulator.pick(moves)\n"
    write({"own/bot.py": imports + late + CHOOSE})
    played = moves_of(["own/bot.py:choose", "random"], "file", game="village")
    assert played == moves_of([last, "random"], "object", game="village")


def test_it_may_have_the_name_of_a_library_that_loads_the_rules(write):
    write({"filelock.py": LAST + CHOOSE})
    assert moves_of(["filelock.py:choose", "random"], "file") == moves_of([last, "random"], "own")


@pytest.mark.parametrize(
    ("bot", "helper"),
    [
        ("from middle import pick\n" + CHOOSE, "tactics.py"),
        (
            "def pick(moves):\n    from kit import outer\n    return outer.pick(moves)\n" + CHOOSE,
            "kit/inner.py",
        ),
        ("import sys\nsys.path.append('lib')\nfrom far import pick\n" + CHOOSE, "lib/far.py"),
        ("exec(open('book.txt').read())\n" + CHOOSE, "book.txt"),
    ],
    ids=["a helper's helper", "imported late", "in another folder", "data"],
)
def test_a_run_is_not_extended_once_any_of_its_files_is_edited(cli, write, bot, helper):
    write({"middle.py": "from tactics import pick", "kit/outer.py": "from .inner import pick"})
    write({"bot.py": bot, helper: FIRST})
    cli(RUN)
    write({helper: LAST})
    assert "other weights or code" in cli.refused(f"{RUN} --resume --games 4")


def test_a_lone_file_has_the_digest_that_earlier_releases_stored(cli, write, tmp_path):
    bot = "import numpy, scipy\nopen('log', 'a').write('x')\nopen('log').read()\n" + FIRST + CHOOSE
    write({"bot.py": bot, "unused.py": FIRST})
    cli(RUN)
    digest = hashlib.sha256((tmp_path / "bot.py").read_bytes()).hexdigest()[:16]
    assert Run.open(tmp_path / "run").plan.bots[0].script.digest == digest
    write({"unused.py": LAST})
    cli(f"{RUN} --resume --games 4")


def test_what_it_prints_goes_to_stderr(cli, write):
    prints = "import os\nprint('loading é')\nos.write(1, b'low level')\n"
    write(
        {
            "bot.py": prints
            + "def pick(moves):\n    print('thinking')\n    return moves[0]\n"
            + CHOOSE
        }
    )
    result = cli(f"{RUN} --format json")
    assert json.loads(result.stdout) and "\0" not in result.stderr
    assert all(text in result.stderr for text in ("loading é", "low level", "thinking"))


def test_its_draws_depend_on_the_game_alone(write):
    write({"bot.py": DICEY})
    whole = moves_of("bot.py:choose", "whole", games=4, workers=2)
    moves_of("bot.py:choose", "parts", workers=1)
    assert moves_of("bot.py:choose", "parts", games=4, resume=True) == whole


def test_an_object_is_seeded_too_and_leaves_the_callers_draws_alone():
    draws = []

    def dicey(state):
        draws.append((random.random(), np.random.random()))
        return random.choice(state.legal_moves())

    before = random.getstate(), np.random.get_state()[1].tolist()
    played = moves_of([dicey, "random"], "a")
    assert before == (random.getstate(), np.random.get_state()[1].tolist())
    assert len(set(draws)) == len(draws)
    random.random(), np.random.random()
    assert moves_of([dicey, "random"], "b") == played and len(set(draws)) == len(draws) / 2


def test_it_plays_on_the_thread_that_made_it(write):
    book = sqlite3.connect(":memory:")

    def bookish(state):
        return book.execute("select ?", [last(state)]).fetchone()[0]

    opens = "import sqlite3\nbook = sqlite3.connect(':memory:')\n"
    write(
        {
            "bot.py": opens
            + "def pick(m): return book.execute('select ?', m[-1:]).fetchone()[0]\n"
            + CHOOSE
        }
    )
    assert moves_of([bookish, "bot.py:choose"], "a", workers=2) == moves_of(last, "b")
    book.close()


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("import os\ndef choose(state): os._exit(7)", "exit code 7"),
        ("import os\nos._exit(7)", "could not be loaded"),
        ("def choose(state): input()", "EOFError"),
        ("def choose(state): raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("x = 1\ndef choose(state)", "line 2"),
    ],
)
def test_however_it_ends_the_cause_is_told(cli, write, bot, cause):
    write({"bot.py": bot})
    assert cause in cli.refused(RUN)


def test_its_process_ends_with_the_run_and_starts_again_unless_edited(write, tmp_path):
    logs = "import os\nlog = open('log', 'w')\nlog.write(str(os.getpid()))\n"  # never flushed
    write({"bot.py": logs + FIRST + CHOOSE})
    game = find_game()
    plan = Plan.for_table(load_edition(game), 2, parse_bots(game, "bot.py:choose"), 2, 1)
    for out in "ab":
        assert play_run(plan, out).is_complete
        assert not psutil.pid_exists(int((tmp_path / "log").read_text()))
    write({"bot.py": LAST + CHOOSE})
    with pytest.raises(InputError, match="have changed"):
        play_run(plan, "c")


def test_ctrl_c_gets_out_of_an_object_that_hangs_and_keeps_its_games():
    calls = []

    def hangs(state):
        calls.append(0)
        while len(calls) > 300:
            signal.raise_signal(signal.SIGINT)
        return last(state)

    with pytest.raises(KeyboardInterrupt):
        moves_of([hangs, "random"], "run", games=99)
    kept = analysis.load("run", "moves")["moves"].str.split().str.len()
    assert 200 < kept.sum() <= 300


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("ending", ["Ctrl-C", "Ctrl-C while loading", "killed"])
def test_one_that_hangs_does_not_outlive_the_command(spawn, write, tmp_path, wait_until, ending):
    write({"bot.py": HANGS + ("hang()" if "loading" in ending else "")})
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = "--bots", f"{tmp_path / 'bot.py'}:choose,random", "--out", tmp_path / "run"
    words = "simulate --players 2 --games 99 --workers 1"
    command = spawn(words, *options, preexec_fn=heed, process_group=0, stdin=subprocess.DEVNULL)
    wait_until(lambda: (pids := tmp_path / "pids").exists() and "." in pids.read_text())
    family = [psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text()[:-1].split()]
    if ending == "killed":
        command.kill()
    else:
        os.killpg(command.pid, signal.SIGINT)
        assert "Traceback" not in command.communicate()[1] and command.returncode == 130
    wait_until(lambda: not any(map(is_alive, family)), 60)
    assert ending != "Ctrl-C" or Run.open(tmp_path / "run").games_played


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
