"""Whether the win chances of `analyse` come true, and how quickly a Python player plays."""

import random
import time

import numpy as np
import pandas as pd

from analysis.charts.panels import Chart, Curve, Lines, Scale
from analysis.jobs.advice import oracle_for
from analysis.studies.advice.ranking import wilson
from scripts.study.workspace import Workspace
from simulator import Plan, State, find_game, load_edition, parse_bots
from simulator.games import PACKAGES
from simulator.play.scripted import worker_for
from simulator.play.trace import trace_game
from simulator.players.bots import with_every_network

POSITIONS, ROLLOUTS, SCRIPT_GAMES = 3000, 30, 200


def study(workspace: Workspace) -> None:
    count = workspace.size(POSITIONS, 20)
    rows = [row for name in PACKAGES for row in _reliability(name, count)]
    table = workspace.save("reliability", rows)
    workspace.draw("reliability", _chart(table, count))
    workspace.save("scripts", [_script_speed(workspace.size(SCRIPT_GAMES, 2))])


def _reliability(name: str, count: int) -> list[dict[str, object]]:
    """One position of each of many games, whose real ending is the truth."""
    game, luck = find_game(name), random.Random(1)
    bots = [with_every_network(game, bot) for bot in parse_bots(game, "learned")]
    worker = worker_for(Plan.for_table(load_edition(game), 2, bots, count, 1))
    table, said, won = State.new(game, 2, 1), [], []
    oracle = oracle_for(table)
    for game_id in range(count):
        trace = trace_game(worker, game_id)
        place = luck.randrange(len(trace.moves))
        state, line = table.at(trace.positions[place], 0), [int(trace.moves[place])]
        (found,) = oracle.rollouts(state, [line], game_id, range(ROLLOUTS))
        said += found.wins.mean(axis=0).tolist()
        won += trace.rows["win"].tolist()
    both = pd.DataFrame({"said": said, "won": won})
    return [
        {"game": game.title, "positions": len(own), "said": own["said"].mean()}
        | dict(zip(("won", "low", "high"), wilson(own["won"].mean(), len(own)), strict=True))
        for _, own in both.groupby(np.round(10 * both["said"]))
    ]


def _chart(table: pd.DataFrame, count: int) -> Chart:
    panels = []
    for game, own in table.groupby("game", sort=False):
        said = (100 * own["said"]).tolist()
        won = Curve("won", said, *(own[column].tolist() for column in ("won", "low", "high")))
        curves = [won, Curve("as said", said, own["said"].tolist())]
        panels.append(Lines(curves, Scale("", percent=True), "win chance given, %", title=game))
    widest = 100 * (table["won"] - table["said"]).abs().max()
    return Chart(
        f"Win chances come true to within {widest:.0f} percentage points",
        "How often positions were won, by the win chance that they were given; 95% intervals.",
        panels,
        f"For each game, {count:,} two-player games of learned, with both seats of one position.",
    )


def _script_speed(games: int) -> dict[str, object]:
    game = find_game("my-village")
    bots = parse_bots(game, [lambda state: state.legal_moves()[0], "learned"])
    worker = worker_for(Plan.for_table(load_edition(game), 2, bots, games, 1))
    worker.play(0, 1)  # compiles
    began = time.perf_counter()
    worker.play(0, games)
    return {"games": games, "games_per_second": games / (time.perf_counter() - began)}
