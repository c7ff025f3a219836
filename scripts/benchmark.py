"""Times four-player games beside OpenSpiel's C++ `maedn`, in one run. Keep the machine quiet."""

import argparse
import hashlib
import io
import math
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from analysis.cli.main import villagesim
from simulator import Plan, find_game, load_edition, parse_bots
from simulator.games import DEFAULT_GAME
from simulator.play.worker import Worker
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.practice import Practice

PLAYOUTS = 200  # games that one OpenSpiel search plays in C++
SEARCH, MATCH_GAMES = "mcts:64", 200
SIMULATIONS = 1000
SIGNATURE_GAMES = {"random": 200, "heuristic": 100, "learned": 40, "uct:8": 2, "mcts:32": 4}


class Timing(NamedTuple):
    cpu: float
    wall: float


def timed(work: Callable[[], object]) -> Timing:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return Timing(time.process_time() - cpu, time.perf_counter() - wall)


def worker_for(game: str, bots: str, players: int = 4) -> Worker:
    edition = load_edition(find_game(game))
    seated = Practice().bots(
        parse_bots(edition.game, bots), edition, players, Settings(), Progress()
    )
    return Worker(Plan.for_table(edition, players, seated, 10**9, seed=1))


def signature(game: str) -> str:
    """A hash of seeded results from every kind of player. A pure speed-up leaves it alone."""
    digest = hashlib.sha256()
    for bots, games in SIGNATURE_GAMES.items():
        for players in (2, 3, 4):
            rows = worker_for(game, bots, players).play(0, games)
            for column in ("score", "tiebreak", "rounds", "decisions"):
                digest.update(rows[column].astype("<i8").tobytes())
    return digest.hexdigest()[:12]


class Yardstick:
    def __init__(self) -> None:
        import pyspiel

        self.spiel, self.game = pyspiel, pyspiel.load_game("maedn(players=4)")
        self.state = self.game.new_initial_state()
        while self.state.is_chance_node() or len(self.state.legal_actions()) < 2:
            self.state.apply_action(self.state.legal_actions()[-1])  # a search needs a choice

    def games(self, seconds: float) -> float:
        return self._rate(self._bot(PLAYOUTS, 1), seconds, lambda root: PLAYOUTS)

    def simulations(self, seconds: float) -> float:
        return self._rate(self._bot(1, SIMULATIONS), seconds, lambda root: root.explore_count)

    def _bot(self, playouts: int, simulations: int) -> Any:
        evaluator = self.spiel.RandomRolloutEvaluator(playouts, 1)
        return self.spiel.MCTSBot(self.game, evaluator, 2, simulations, 1000, False, 1, False)

    def _rate(self, bot: Any, seconds: float, size: Callable[[Any], int]) -> float:
        began, done = time.process_time(), 0
        while time.process_time() - began < seconds:
            done += size(bot.mcts_search(self.state))
        return done / (time.process_time() - began)


class Ours:
    """Runs commands in this process, so that starting Python is off the clock."""

    def __init__(self, game: str, folder: Path) -> None:
        self.game, self.folder = game, folder

    def run(self, command: str, games: int, workers: int = 1) -> Timing:
        words = f"{command} --game {self.game} --games {games} --workers {workers} --seed 1".split()
        words += ["--overwrite", "--out", str(self.folder / words[0])]
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            return timed(lambda: villagesim.main(words, standalone_mode=False))

    def games_for(self, bots: str, seconds: float) -> int:
        self.run(f"simulate --bots {bots}", 1)
        worker = worker_for(self.game, bots)
        return round(seconds * 1000 / timed(lambda: worker.play(0, 1000)).cpu)

    def decisions_per_game(self) -> float:
        """Of the last `simulate`."""
        rows = pd.read_parquet(self.folder / "simulate" / "players", columns=["decisions"])
        return float(rows["decisions"].mean() * 4)

    def iterations(self, bots: str, seconds: float) -> float:
        worker, began, game_id = worker_for(self.game, bots), time.process_time(), 0
        while time.process_time() - began < seconds:
            worker.play(game_id := game_id + 1, 1)
        iterations = worker.searches.uct.iterations + worker.searches.mcts.iterations
        return iterations / (time.process_time() - began)


def bare_processes(game: str, games: int) -> float:
    """How much sooner two processes that only play are done than one, on this machine."""
    worker, context = worker_for(game, "heuristic"), multiprocessing.get_context("fork")
    worker.play(0, 1)

    def play(count: int) -> None:
        share = games // count
        processes = [context.Process(target=worker.play, args=(0, share)) for _ in range(count)]
        for step in (context.Process.start, context.Process.join):
            list(map(step, processes))

    return timed(lambda: play(1)).wall / timed(lambda: play(2)).wall


def strength_at_equal_time(game: str) -> dict[str, float]:
    """Our search against textbook UCT with as much time, in two-player games."""

    def seconds(bots: str) -> float:
        worker = worker_for(game, bots, 2)
        worker.play(0, 1)
        return timed(lambda: worker.play(0, 10)).cpu

    playouts = math.ceil(20 * seconds(SEARCH) / seconds("uct:20"))
    rows = worker_for(game, f"{SEARCH},uct:{playouts}", 2).play(0, MATCH_GAMES)
    return {
        f"uct playouts in the time of {SEARCH}": playouts,
        f"{SEARCH} wins against that, %": 100 * rows["win"][rows["tested"]].mean(),
    }


def one_round(yardstick: Yardstick, ours: Ours, seconds: float) -> dict[str, float]:
    """A round is short, so that a ratio's two sides meet the same machine."""
    found = {}
    for bots in ("random", "learned", "heuristic"):
        games, before = ours.games_for(bots, seconds), yardstick.games(seconds / 4)
        alone = ours.run(f"simulate --bots {bots}", games)
        yard = (before + yardstick.games(seconds / 4)) / 2
        found["OpenSpiel maedn, random games/s"] = yard
        found[f"{bots} games/s"] = games / alone.cpu
        found[f"{bots} decisions/s"] = games / alone.cpu * ours.decisions_per_game()
        found[f"{bots} games, × OpenSpiel's"] = games / alone.cpu / yard
    # These take longer, since a command's fixed costs would blur them.
    games = 3 * games // 32 * 32
    alone = ours.run("simulate --bots heuristic", games)
    found["two workers, × one"] = alone.wall / ours.run("simulate --bots heuristic", games, 2).wall
    found["two bare processes, × one"] = bare_processes(ours.game, games // 2)
    paired = ours.run("compare --grant coins=1 --no-strategies --bots heuristic", games // 2)
    found["an experiment's time, × plain games'"] = paired.cpu / alone.cpu
    found["OpenSpiel MCTS playouts/s"] = (simulations := yardstick.simulations(seconds / 2))
    found["uct:200 playouts/s"] = (playouts := ours.iterations("uct:200", seconds / 2))
    found["uct:200 playouts, × OpenSpiel's"] = playouts / simulations
    found["mcts:1000 iterations/s"] = ours.iterations("mcts:1000", seconds / 2)
    return found


def start_up(game: str, folder: Path) -> dict[str, float]:
    """Whole processes, beginning with an empty cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    options = f"--game {game} --games 1 --seed 1 --overwrite --out".split()
    balance = ["balance", "--players", "2", *options, str(folder / "balance")]
    one_game = ["simulate", *options, str(folder / "game")]

    def seconds(*words: str) -> float:
        command = [sys.executable, "-m", "analysis.cli", *words]
        how: Any = {"env": environment, "check": True, "capture_output": True}
        return timed(lambda: subprocess.run(command, **how)).wall

    return {
        "the first compile for balance, s": seconds(*balance) - seconds(*balance),
        "a later start, to play one game, s": statistics.median(
            seconds(*one_game) for _ in range(5)
        ),
        "--help, s": seconds("--help"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4.0, help="for one measurement")
    parser.add_argument("--start-up", action="store_true", help="also time a fresh compile")
    options = parser.parse_args()
    print(f"Signature: {signature(options.game)}\n", flush=True)
    with tempfile.TemporaryDirectory() as name:
        yardstick, ours = Yardstick(), Ours(options.game, Path(name))
        ours.run("compare --grant coins=1 --no-strategies", 64)  # its imports
        rounds = [one_round(yardstick, ours, options.seconds) for _ in range(options.rounds)]
        figures = {name: [each[name] for each in rounds] for name in rounds[0]}
        figures |= {name: [n] for name, n in strength_at_equal_time(options.game).items()}
        if options.start_up:
            figures |= {name: [s] for name, s in start_up(options.game, ours.folder).items()}
    print("| Measure | Median | Least | Most |\n|---|--:|--:|--:|")
    for measure, values in figures.items():
        cells = statistics.median(values), min(values), max(values)
        print(f"| {measure} | {' | '.join(f'{x:,.{2 * (x < 100)}f}' for x in cells)} |")


if __name__ == "__main__":
    main()
