"""One edition's games as arrays by block, which is quick enough for a thousand small runs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from analysis.studies.experiments.layout import run_name
from analysis.studies.sensitivity.edition_runs import HABITS
from simulator.declaration.board_game import AREA, NONE, Factor
from simulator.runs.chunks import opened
from simulator.runs.run_folder import Run

BASELINE = "baseline"


class Blocks(NamedTuple):
    wins: np.ndarray  # by block and level
    networks: np.ndarray  # the network that played each block
    means: list[dict[str, float]]  # by level: the tested player's other columns
    capped: int  # games


def dealt_blocks(run: Run, factor: Factor) -> Blocks:
    """Each dealt level's wins by block.

    A level that is left in the box counts a fair share, and the others' edges are scaled up.
    """
    players, rows = run.plan.players, _columns(run, ["win", "status", factor.name])
    had = rows[factor.name].astype(str)[:, None] == np.array(factor.levels)
    edges = (had * (rows["win"][:, None] - 1 / players)).reshape(-1, players, had.shape[1])
    wins = 1 / players + edges.sum(axis=1) * len(factor.levels) / players
    return Blocks(wins, run.plan.network_of(rows["block"][::players]), [], _capped(rows) // players)


def arm_blocks(
    plain_name: str, runs: Mapping[str, Run], kind: str, levels: Sequence[str]
) -> Blocks | None:
    """The wins by block of the arms that reserve, ban or force each level, then the baseline."""
    game = runs[plain_name].plan.game
    if kind in game.cards:
        names = [f"reserve {kind}={level}" for level in [*levels, NONE]]
    else:
        verb = "ban" if kind == AREA else "force"
        names = [*(f"{verb} {kind}={level}" for level in levels), BASELINE]
        plain_name = f"{plain_name} {HABITS}" if game.cards or kind != AREA else plain_name
    arms = [runs.get(run_name(plain_name, name)) for name in names]
    if not (played := [run for run in arms if run and run.games_played]) or len(played) < len(arms):
        return None
    plan = played[0].plan
    count = min(run.games_played for run in played) // plan.block_size
    columns = [*game.score_categories, *game.savings]
    factor = next((each for each in game.factors if each.name == kind), None)
    if not count:
        return None
    wins, means, capped = [], [], 0
    for run, level in zip(played, [*levels, NONE], strict=True):
        owns = [factor.flags.format(level) if factor.flags else kind] if factor else []
        owns *= level != NONE
        rows = _columns(run, ["win", "status", "tested", *columns, *owns])
        own = rows["tested"] & (rows["block"] < rows["block"][0] + count)
        capped += _capped(rows) // plan.players
        wins.append(rows["win"][own].reshape(count, plan.block_size).mean(axis=1))
        means.append({column: float(rows[column][own].mean()) for column in columns})
        for column in owns:
            had = rows[column][own]
            means[-1]["got"] = float(np.mean(had if had.dtype == bool else had == level))
    networks = plan.network_of(rows["block"][0] + np.arange(count))
    return Blocks(np.column_stack(wins), networks, means, capped)


def _capped(rows: dict[str, np.ndarray]) -> int:
    return int(np.sum(rows["status"] == "capped"))


def _columns(run: Run, names: Sequence[str]) -> dict[str, np.ndarray]:
    wanted, tables = ["block", *names], []
    for path in run.chunks:
        with opened(path) as file:
            tables.append(file.read(wanted, use_threads=False))
    size = run.games_played * run.plan.players
    return {name: np.concatenate([t[name].to_numpy() for t in tables])[:size] for name in wanted}
