"""Chooses a game worth retelling. A run is read in batches, so it may be of any size."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.studies.batches import read_batches
from analysis.studies.replays.recorded import game_ids
from simulator.errors import InputError, unknown
from simulator.runs.run_folder import Run

PICKS = ("typical", "closest", "highest")
TRAITS = ["best", "margin", "spread", "rounds"]  # the columns by which a game is judged typical


def pick_game(run: Run, choice: int | str) -> int:
    """A game's id, from a number or one of `PICKS`. Of equal games, the first is taken."""
    text, ids = str(choice).strip().lower().removesuffix("-scoring"), game_ids(run)
    if text in PICKS:
        return _best(run, text)
    try:
        game_id = int(text.replace(",", ""))
    except ValueError:
        raise InputError(f"{unknown('game', text, PICKS)} Or give a game's id.") from None
    if game_id not in ids:
        raise InputError(f"{run.path} has no game {game_id}: its ids are {ids[0]} to {ids[-1]}.")
    return game_id


def _best(run: Run, pick: str) -> int:
    order = {
        "typical": ["oddness"],
        "closest": ["margin", "tiebreak_margin", "spread"],
        "highest": ["shortfall"],
    }[pick]
    usual = _usual(run) if pick == "typical" else None
    best: tuple[float, ...] = (np.inf,)
    for games in _games(run):
        games["shortfall"] = -games["best"]
        if usual:
            mean, variance = usual
            games["oddness"] = ((games[TRAITS] - mean) ** 2 / variance).sum(axis=1)
        ranks = games[["capped", *order, "game_id"]].to_numpy(float)
        best = min(best, tuple(ranks[np.lexsort(ranks.T[::-1])[0]]))
    return int(best[-1])


def _usual(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of each trait. Sums of whole numbers, so batch sizes do not matter."""
    sums = np.zeros((2, len(TRAITS)))
    for games in _games(run):
        traits = games[TRAITS].to_numpy(float)
        sums += [traits.sum(axis=0), (traits**2).sum(axis=0)]
    mean, mean_square = sums / run.games_played
    return mean, np.maximum(mean_square - mean**2, 1e-9)


def _games(run: Run) -> Iterator[pd.DataFrame]:
    """A row for each game."""
    players = run.plan.players
    for rows in read_batches([run], ["score", "tiebreak", "rounds", "status"]):
        score, tiebreak = (rows[c].to_numpy().reshape(-1, players) for c in ("score", "tiebreak"))
        places = np.lexsort((tiebreak, score))  # the winner comes last
        score, tiebreak = (np.take_along_axis(each, places, 1) for each in (score, tiebreak))
        margin, first = score[:, -1] - score[:, -2], rows.iloc[::players]
        columns = {
            "game_id": first["game_id"].to_numpy(),
            "capped": (first["status"] == "capped").to_numpy(),
            "rounds": first["rounds"].to_numpy(),
            "best": score[:, -1],
            "margin": margin,
            "tiebreak_margin": (tiebreak[:, -1] - tiebreak[:, -2]) * (margin == 0),
            "spread": score[:, -1] - score[:, 0],
        }
        if len(first):
            yield pd.DataFrame(columns)
