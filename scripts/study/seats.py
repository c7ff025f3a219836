"""Do the seats need a house rule, and which?"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import analysis
from scripts.study.surveys import Surveys, seat_gaps
from scripts.study.workspace import PLAYER_COUNTS, Workspace

RESCORED_GAMES = 40_000
SEED = 7  # the rules are chosen on other games


def levelling_points(survey: Path, players: int) -> list[int]:
    """The points by seat that would have brought the plain games' seats closest together."""
    run = survey / "runs" / f"{players}-players"
    columns = ["game_id", "seat", "score", "tiebreak"]
    rows = analysis.load(run, columns, sample=RESCORED_GAMES, seed=SEED)
    table = rows.pivot(index="game_id", columns="seat")
    scores = table["score"].to_numpy()
    ties = table["tiebreak"].to_numpy() / (rows["tiebreak"].max() + 1)

    def gap(points: np.ndarray) -> float:
        standings = scores + points + ties
        winners = standings == standings.max(axis=1, keepdims=True)
        return float(np.ptp((winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)))

    means = scores.mean(axis=0)
    best = np.rint(means.max() - means).astype(int)
    steps = np.array(list(product((0, -1, 1), repeat=players)))
    while gap(nearby := min(best + steps, key=gap)) < gap(best):
        best = nearby
    return (best - best.min()).tolist()


def points_wanted(surveys: Surveys) -> list[dict[str, object]]:
    """Each kind of player may want another rule."""
    return [
        {"bots": bots, "players": players, "points": spelled(levelling_points(folder, players))}
        for bots, folder in surveys.items()
        for players in PLAYER_COUNTS
    ]


def spelled(by_seat: Sequence[int]) -> str:
    return "/".join(map(str, by_seat))


def setting(players: int, key: str, by_seat: Sequence[int]) -> str:
    return f"players.{players}.{key}=[{','.join(map(str, by_seat))}]"


def try_rules(
    workspace: Workspace,
    name: str,
    players: int,
    rules: dict[str, list[list[int]]],
    *options: object,
) -> pd.DataFrame:
    """Play each rule: the gap between the seats, and each seat's win rate. `rules` is by key."""
    arms = pd.DataFrame(
        {"arm": setting(players, key, by_seat), "rule": key, "by_seat": spelled(by_seat)}
        for key, choices in rules.items()
        for by_seat in choices
    )
    return seat_gaps(workspace, name, players, arms, "--seed", SEED, *options).drop(columns="arm")


def coin_ladders(players: int, *steps: int) -> list[list[int]]:
    """So many more coins for each seat than for the one before."""
    return [[step * seat for seat in range(players)] for step in steps]
