"""Compiles the games side by side. Test processes would all wait for the same one in turn."""

from concurrent.futures import ProcessPoolExecutor
from itertools import product

from simulator import Plan, find_game, load_edition, parse_bots
from simulator.games import PACKAGES
from simulator.play.trace import trace_game
from simulator.play.worker import Worker
from tests.simulator.games.playthrough import Playthrough


def rules(name):
    play = Playthrough(load_edition(find_game(name)), 2, seed=1)
    play.apply(play.legal_moves()[0])
    play.rows()


def players(name):
    edition = load_edition(find_game(name))
    bots = parse_bots(edition.game, "heuristic,uct:1,mcts:1,learned")
    trace_game(Worker(Plan.for_table(edition, 4, bots, 1, seed=1)), 0)


def warm_up(processes):
    """A job that fails is left for the tests to report."""
    with ProcessPoolExecutor(processes) as pool:
        for job, name in product((rules, players), PACKAGES):
            pool.submit(job, name)
