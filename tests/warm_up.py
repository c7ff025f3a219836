"""Compiles every game's kernels side by side, so that no two test processes compile the same."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from simulator import Plan, find_game, load_edition, parse_bots
from simulator.games import PACKAGES
from simulator.training.experience import gather
from tests.simulator.games.playthrough import Playthrough


def products_kernels(edition):
    """Gathering examples plays a game, traces it and takes notes, each in a kernel of its own."""
    gather(
        Plan.for_table(edition, 3, parse_bots(edition.game, "heuristic,uct:1,mcts:1"), 1, seed=1),
        None,
        1,
    )


def tests_kernel(edition):
    Playthrough(edition, 2, seed=1)


JOBS = {job.__name__: job for job in (products_kernels, tests_kernel)}  # the longest first


def warm_up(processes):
    """A job that fails is left for the tests to report."""
    commands = [[sys.executable, "-m", __name__, *job] for job in product(JOBS, PACKAGES)]
    with ThreadPoolExecutor(processes) as pool:
        for command in commands:
            pool.submit(subprocess.run, command, cwd=Path(__file__).parents[1])


if __name__ == "__main__":
    JOBS[sys.argv[1]](load_edition(find_game(sys.argv[2])))
