import io
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import settings
from matplotlib.figure import Figure

from analysis.charts.figure import render
from analysis.cli.main import villagesim
from simulator.editions.loading import load_edition
from simulator.engine.kernels import JIT_IS_OFF
from simulator.games import PACKAGES, find_game
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from simulator.players.stored_network import general_networks
from simulator.training.practice import play_run
from tests.warm_up import warm_up

BRIEF_GAMES = 100  # of a full practice

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """With `-n`, this runs in the first process before it starts the others."""
    processes = session.config.getoption("numprocesses", None)
    if processes and not JIT_IS_OFF and not hasattr(session.config, "workerinput"):
        print("Compiling what is not yet cached. That takes up to a minute for each game.")
        warm_up(processes)


class Cli:
    """Runs a command in this process. The first argument is split at spaces, the others not.

    A test may override the `USUAL` options of a command line that it shares with others. After
    an empty first argument nothing is dropped: that is for commands that the product printed.
    """

    USUAL = ("--bots", "--games", "--players", "--seed", "--workers")

    def __call__(self, words, *more, code=0):
        arguments = [*words.split(), *map(str, more)]
        for option in self.USUAL if words else ():
            while arguments.count(option) > 1:
                first = arguments.index(option)
                del arguments[first : first + 2]
        result = CliRunner().invoke(villagesim, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def refused(self, words, *more):
        """The message of a command that must exit 2."""
        result = self(words, *more, code=2)
        assert result.stdout == ""
        return result.stderr

    def table(self, words, *more):
        return pd.read_csv(io.StringIO(self(words, *more, "--format", "csv").stdout))


@pytest.fixture(scope="session")
def cli():
    return Cli()


@pytest.fixture(scope="module", autouse=True)
def reports_are_drawn_once(request):
    """Charts take most of a report's time. Its own tests have the PNGs, and the others the SVGs."""
    blank = cache(lambda: render(Figure(), "png", pixels=8))

    def as_svg_alone(figure, kind):
        return render(figure, kind) if kind == "svg" else blank()

    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name != "report" and "analysis" in request.path.parts:
            patch.setattr("analysis.report.illustrations.render", as_svg_alone)
        yield


@pytest.fixture(scope="session", autouse=True)
def practice_is_brief(tmp_path_factory):
    """It would take minutes for each new edition, and fill the user's own cache."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        for name in PACKAGES:
            usual = find_game(name).training.practice_games
            for players in usual:
                patch.setitem(usual, players, BRIEF_GAMES)
        patch.setattr("simulator.training.cache.cache_folder", lambda: folder)
        yield


@pytest.fixture
def general_players(monkeypatch):
    """With practice cut so short, only the general networks notice a card that is far better."""
    monkeypatch.setattr(
        "simulator.training.recipes.shipped_networks", lambda game, players: general_networks(game)
    )


@pytest.fixture
def undrawn(monkeypatch):
    """For a test whose reports have only charts that other tests draw."""
    monkeypatch.setattr("analysis.report.illustrations.draw", lambda chart: Figure())
    monkeypatch.setattr("analysis.report.illustrations.render", lambda figure, kind: b"<svg></svg>")


@pytest.fixture(scope="session")
def make_plan():
    def make(players=4, bots="random", games=200, seed=1, changes=(), **more):
        edition = load_edition(find_game(), settings=changes)
        return Plan.for_table(edition, players, parse_bots(edition.game, bots), games, seed, **more)

    return make


@pytest.fixture(scope="session")
def make_run(make_plan, tmp_path_factory):
    """Takes the arguments of `make_plan`. Tests share these runs, so change only a copy."""

    @cache
    def make(*args, **named):
        return play_run(make_plan(*args, **named), tmp_path_factory.mktemp("run"), workers=1)

    return make


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def rows():
    """Reads a run's rows as users do."""
    return lambda run: pd.read_parquet(run / "players")


@pytest.fixture
def spawn(checkout):
    """Starts a Python module as a process, which does not outlive the test."""
    processes = []

    def start(words, *more, module="analysis.cli", **options):
        command = [sys.executable, "-m", module, *words.split(), *map(str, more)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": checkout}
        processes.append(subprocess.Popen(command, text=True, **pipes | options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition, seconds=600):  # long enough for a first compile
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.02)

    return wait
