"""Measures how the commands scale: time, peak memory, bytes per game, and Dask's overhead.

Each figure is of a whole command in a process of its own, start-up included. Run it as
`scripts/benchmark scale`. It needs a Unix, and about a gigabyte of disk.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

# A child's peak memory is never less than its parent's, so nothing large is imported here.

DASK_WORKERS = 2
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
COSTS = "Seconds | CPU seconds | Peak memory, MB |\n|---|---|--:|--:|--:|"
BILLION = 10**9


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} | {self.cpu_seconds:.1f} | {self.megabytes:.0f}"


def measure(*words: object) -> Cost:
    """Run a villagesim command."""
    command = [sys.executable, "-m", "analysis.cli", *map(str, words)]
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{output.read()}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def simulate(out: Path, bots: str, games: int, *more: object) -> Cost:
    plan = ["--bots", bots, "--games", games, "--seed", 1]
    return measure("simulate", *plan, "--out", out, "--overwrite", *more)


def chart(source: Path, name: str, folder: Path) -> Cost:
    return measure("chart", source, name, "--out", folder / "chart.png", "--overwrite")


def print_study(study: Path, folder: Path) -> None:
    print(f"| Folder | Command | {COSTS}")
    print(f"| {study.name} | stats | {measure('stats', study)} |")
    print(f"| {study.name} | chart | {chart(study, 'reserve-church', folder)} |")


def print_scale(folder: Path, bots: str, sizes: list[int]) -> None:
    run = folder / "run"
    print(f"Four {bots} players, on every core:\n")
    print(f"| Games | Command | {COSTS}")
    for games in sizes:
        costs = {
            "simulate": simulate(run, bots, games),
            "stats": measure("stats", run, "--by", "church"),
            "chart": chart(run, "church", folder),
            "report": measure("report", run, "--out", folder / "report", "--overwrite"),
            "extract": measure("extract", run, "--out", folder / "events.parquet", "--overwrite"),
        }
        for name, cost in costs.items():
            print(f"| {games:,} | {name} | {cost} |", flush=True)
    ratio = costs["report"].cpu_seconds / costs["simulate"].cpu_seconds
    print(f"\nIn CPU time, report takes {ratio:.2f} × simulate.")
    size = sum(file.stat().st_size for file in run.glob("players/*")) / games
    hours = [
        f"{name} {costs[name].seconds / games * BILLION / 3600:.1f} h"
        for name in ("simulate", "stats", "report")
    ]
    print(f"\nA game takes {size:.0f} bytes on disk.")
    print(f"In proportion, a billion games take {size:.0f} GB; {', '.join(hours)}.\n")


def print_growth(folder: Path, commands: list[str]) -> None:
    print(f"| Command | Games | {COSTS}")
    for command in commands:
        name, _, sizes = command.partition(" --games ")
        for games in sizes.split(","):
            out = "--out", folder / name.split()[0], "--overwrite"
            cost = measure(*name.split(), "--games", games, "--seed", 1, *out)
            print(f"| {name} | {games} | {cost} |", flush=True)


@contextmanager
def local_cluster(folder: Path) -> Iterator[str]:
    """The address of a scheduler with workers of one thread each."""
    with ExitStack() as processes:

        def start(*words: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
            process = processes.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            processes.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        while not (file.exists() and file.read_text().endswith("}")):
            if scheduler.poll() is not None:
                raise RuntimeError("Dask did not start. Is the cluster extra installed?")
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        for _ in range(DASK_WORKERS):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        yield address


def print_dask_overhead(folder: Path, bots: str, games: int) -> None:
    run = folder / "run"
    local = simulate(run, bots, games, "--workers", DASK_WORKERS).seconds
    with local_cluster(folder) as address:
        simulate(run, bots, games // 20 + 1, "--scheduler", address)  # lets the workers start up
        remote = simulate(run, bots, games, "--scheduler", address).seconds
    print(
        f"{games:,} games of four {bots} players take {local:.1f} s on {DASK_WORKERS} threads, and "
        f"{remote:.1f} s on {DASK_WORKERS} local Dask workers: {remote / local - 1:+.1%}."
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=float, nargs="*", default=[1e6, 1e7])
    parser.add_argument("--dask-games", type=float, default=4e6, help="0 leaves Dask out")
    parser.add_argument("--bots", default="random")
    parser.add_argument(
        "--growth", nargs="*", default=[], help="commands to time, as in 'train --games 8e4,8e5'"
    )
    parser.add_argument("--study", type=Path, help="a balance folder of My Village, to read")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        simulate(folder / "run", options.bots, 1)  # compiles
        if options.games:
            print_scale(folder, options.bots, [int(games) for games in options.games])
        if options.study:
            print_study(options.study, folder)
        if options.growth:
            print_growth(folder, options.growth)
        if options.dask_games:
            print_dask_overhead(folder, options.bots, int(options.dask_games))


if __name__ == "__main__":
    main()
