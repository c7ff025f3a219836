"""Whether the win chances of `analyse` come true."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.charts.figure import draw, render
from analysis.charts.panels import Chart, Curve, Lines, Scale
from analysis.defaults import ANALYSE_SECONDS
from analysis.jobs.advice import evaluator_for
from analysis.studies.advice.ranking import CRITICAL_Z, MAX_CANDIDATES, ranked_turns
from scripts.study.workspace import Workspace
from simulator import Plan, State
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.turns import candidates
from simulator.games import PACKAGES
from simulator.play.scripted import worker_for
from simulator.play.trace import trace_game
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.practice import Practice
from simulator.training.recipes import USUAL

TENTHS = range(1, 10)
POSITIONS = 14  # for each tenth of win chance
SCREENING_GAMES, FRESH_GAMES, MAX_DEALS = 20, 300, 1500


def study(workspace: Workspace) -> None:
    count, games = workspace.size(POSITIONS, 1), workspace.size(FRESH_GAMES, 10)
    rows = [row for name in PACKAGES for row in _reliability(name, count, games)]
    table = workspace.save("reliability", rows)
    workspace.write("reliability.png", render(draw(_chart(table, games)), "png"))


def _reliability(name: str, count: int, games: int) -> list[dict[str, object]]:
    """The win chance that `analyse` gives its best turn, beside that turn's wins in new games."""
    table = State.new(name, 2, 1)
    evaluator, rows = evaluator_for(table, USUAL), []
    for number, state in enumerate(_positions(evaluator, table, count)):
        first = ranked_turns(evaluator, state, None, 2 * number, ANALYSE_SECONDS).iloc[0]
        turns = candidates(evaluator, state, MAX_CANDIDATES)
        line = next(turn.codes for turn in turns if turn.text == first["turn"])
        (fresh,) = evaluator.rollouts(state, [line], 2 * number + 1, range(games))
        rows.append({"said": first["win_chance"], "won": fresh.wins[:, state.seat - 1].mean()})
    both, found = pd.DataFrame(rows), []
    for _, own in both.groupby(np.round(10 * both["said"])):
        won, half_width = own["won"].mean(), CRITICAL_Z * (own["won"] - own["said"]).sem()
        found.append(
            {"game": table.edition.game.title, "positions": len(own), "said": own["said"].mean()}
            | {"won": won, "low": won - half_width, "high": won + half_width}
        )
    return found


def _positions(evaluator: RolloutEvaluator, table: State, count: int) -> Iterator[State]:
    """Each from another game, and spread evenly from nearly lost to nearly won."""
    luck = random.Random(1)
    bots = [Practice().learned(table.edition, 2, Settings(), Progress())]
    worker = worker_for(Plan.for_table(table.edition, 2, bots, MAX_DEALS, 1))
    wanted = Counter(dict.fromkeys(TENTHS, count))
    for game_id in range(MAX_DEALS):
        trace = trace_game(worker, game_id)
        state = table.at(trace.positions[luck.randrange(len(trace.moves))], 0)
        (found,) = evaluator.rollouts(state, [[]], MAX_DEALS + game_id, range(SCREENING_GAMES))
        if wanted[tenth := round(10 * found.wins[:, state.seat - 1].mean())]:
            wanted[tenth] -= 1
            yield state
        if not wanted.total():
            return


def _chart(table: pd.DataFrame, games: int) -> Chart:
    panels = []
    for game, own in table.groupby("game", sort=False):
        said = (100 * own["said"]).tolist()
        won = Curve("won", said, *(own[column].tolist() for column in ("won", "low", "high")))
        curves = [won, Curve("as said", said, own["said"].tolist())]
        panels.append(Lines(curves, Scale("", percent=True), "win chance given, %", title=game))
    widest = 100 * (table["won"] - table["said"]).abs().max()
    return Chart(
        f"Win chances come true to within {widest:.0f} percentage points",
        "How often the turn that analyse advises won, by the chance that it gave; 95% intervals.",
        panels,
        f"{table['positions'].sum():,} two-player positions, each played on {games} more times "
        "by the self-taught player.",
    )
