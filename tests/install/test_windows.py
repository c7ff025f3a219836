"""A checkout on Windows with nothing but Python, under Wine. It must play what this system does."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from analysis.studies.record import SavedStudy
from simulator import Run
from simulator.files.commands import quoted
from simulator.games import PACKAGES

pytestmark = pytest.mark.long

VERSION = "3.11"  # later ones crash in Wine 8
# pip downloads by this system's markers, and so would miss what only Windows and the build need.
MORE_WHEELS = ["colorama", "tzdata", "editables"]
# Wine 8 lacks this DLL, which libraries written in Rust need.
MISSING_DLL = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
SMALL = "--players 2 --games 24 --seed 1"


class Windows:
    def __init__(self, folder, checkout):
        self.work, python = folder / "my games", folder / "python"
        shutil.copytree(
            checkout, self.work, ignore=shutil.ignore_patterns(".*", "results", "results-work")
        )
        _fetch_python(python)
        _fetch_wheels(checkout, folder / "wheels")
        others = ("PYTHON", "PIP_", "NUMBA_", "VILLAGESIM_", "PYTEST_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(others)} | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b",
            "WINEPATH": f"{_as_windows(python)};{_as_windows(python / 'Library' / 'bin')}",
            "PIP_NO_INDEX": "1",
            "PIP_COMPILE": "0",
            "PIP_FIND_LINKS": _as_windows(folder / "wheels"),
        }
        self.drive_c = folder / "prefix" / "drive_c"

    def boot(self):
        """Wine stays up, since a program that starts while it shuts down may fail."""
        self.drive_c.parent.mkdir()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        for command in ("wineserver --persistent", "wine wineboot -i", "wine winecfg -v win10"):
            subprocess.run(command.split(), check=True, env=self.environment, **quiet)

    def cmd(self, line, typed="", code=0):
        """What a line prints in cmd. Wine needs its output to go through a pipe."""
        (self.work / "line.cmd").write_text(f"@{line}\r\n", encoding="utf-8")
        done = subprocess.run(
            ["wine", "cmd", "/c", "line.cmd"],
            cwd=self.work,
            env=self.environment,
            input=typed.encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = done.stdout.decode("cp1252", errors="replace")
        assert done.returncode == code and "Traceback" not in output, output
        return output

    def run(self, words, **more):
        return self.cmd(f"scripts\\run {words}", **more)

    def python(self, source):
        (self.work / "program.py").write_text(source, encoding="utf-8")
        return self.cmd(".venv\\Scripts\\python program.py")


def _as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def _fetch_python(folder):
    create = [
        "micromamba",
        "create",
        "--yes",
        "--quiet",
        "--platform",
        "win-64",
        "--prefix",
        folder,
    ]
    subprocess.run([*create, "--channel", "conda-forge", f"python={VERSION}"], check=True)
    shutil.rmtree(folder / "lib", ignore_errors=True)  # it clashes with Lib
    (folder / "missing.def").write_text(MISSING_DLL)
    link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "missing.def"]
    subprocess.run([*link, "-o", "bcryptprimitives.dll"], check=True, cwd=folder)


def _fetch_wheels(checkout, folder):
    project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    target = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary=:all:"]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *target]
    subprocess.run([*download, *wanted, *MORE_WHEELS], check=True)


@pytest.fixture(scope="module")
def windows(checkout, tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("windows"), checkout)
    try:
        windows.boot()
        assert "Installing villagesim" in windows.run("--version")
        yield windows
    finally:
        subprocess.run(["wineserver", "--kill"], env=windows.environment)  # that of this prefix


@pytest.fixture
def agree(windows, cli, rows, monkeypatch):
    """Whether a run that Windows played has the rows that these options give here."""
    monkeypatch.chdir(windows.work)

    def compare(run, options):
        cli(f"simulate {options} --out", here := Path(f"{run} here"))
        return rows(Path(run)).equals(rows(here))

    return compare


@pytest.mark.parametrize("game", PACKAGES)
def test_a_first_run_of_each_game_and_its_resume(windows, agree, game):
    options = f"--game {game} --players 2 --bots learned,heuristic --seed 1"
    assert "Compiling" in windows.run(f"simulate {options} --games 24 --out {game}")
    assert "Compiling" not in windows.run(f"simulate --resume --games 48 --out {game}")
    assert agree(game, f"{options} --games 48")


def test_a_python_player(windows, agree):
    (windows.work / "bot.py").write_text("def choose(state):\n    return state.legal_moves()[0]\n")
    windows.run(f"simulate {SMALL} --bots .\\bot.py:choose,heuristic --out bot")
    assert agree("bot", f"{SMALL} --bots bot.py:choose,heuristic")


def test_a_game_at_the_terminal_is_saved_and_taken_up(windows):
    windows.run("play game.toml --seats human,heuristic --seed 1", typed="1\n1\n1\nquit\n")
    before = (windows.work / "game.toml").read_text("utf-8")
    windows.run("play game.toml", typed="1\nquit\n")
    assert len((windows.work / "game.toml").read_text("utf-8")) > len(before)


def test_a_study_is_repeated_by_its_printed_command_and_reported_on_another_drive(windows):
    windows.run(
        f'compare --reserve "church=*" --bots heuristic --no-strategies {SMALL} --out "a b"'
    )
    made_by = windows.run('info "a b"').partition("villagesim ")[2].splitlines()[0]
    assert '"church=*"' in made_by
    windows.run(f"{made_by} --overwrite")
    windows.run('report "a b" --out C:\\report')
    assert "church" in (windows.drive_c / "report" / "report.md").read_text("utf-8")
    windows.run('report "a *" --out reports\\near')
    assert SavedStudy.open(windows.work / "reports" / "near").record.sources == ["../../a b"]


def test_cmd_passes_quoted_words_on(windows):
    words = ["church=*", "Anna's & Bo's (1)", "a$b", 'bot == "a"', "a b\\", "x=[1,2]"]
    (windows.work / "echo.py").write_text("import sys; print(sys.argv[1:])")
    line = " ".join(quoted(word, for_windows=True) for word in words)
    assert windows.cmd(f"python echo.py {line}").strip() == str(words)


def test_open_files_and_closed_pipes_end_no_run(windows):
    windows.run(f"simulate --bots heuristic {SMALL} --out held")
    windows.python("""
import os, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
for words in ("--resume --games 48", "--overwrite --bots heuristic --players 2 --games 8"):
    command = [sys.executable, "-m", "analysis.cli", "simulate", "--out", "held", *words.split()]
    with open("held/progress.json"):
        subprocess.run(command, check=True, stdout=writer, stderr=writer)
subprocess.run([*command[:4], "--help"], stdout=writer)
""")
    assert Run.open(windows.work / "held").games_played == 8
