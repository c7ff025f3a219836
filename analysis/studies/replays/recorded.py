"""What a run recorded of single games, and whether playing them again gives the same."""

import logging
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from analysis.studies.folders import Sources
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.play.scripted import worker_for
from simulator.play.worker import MOVES, Worker, to_arrow
from simulator.runs.chunks import opened
from simulator.runs.run_folder import Run

log = logging.getLogger(__name__)


def replayable_run(source: Run | Path | str) -> Run:
    """A run that has games and was played by today's rules.

    Of a study, it is the plain games with the most players, or else the first baseline.
    """
    if isinstance(source, Run):
        run = source
    else:
        runs = Sources.open([user_path(source)]).plain_runs
        run = max(
            runs, key=lambda run: (bool(run.sound), not run.plan.restrictions, run.plan.players)
        )
        if len(runs) > 1:
            log.info("Taking the games of %s. Name another run's folder for its games.", run.path)
    if not run.games_played:
        raise InputError(f"{run.path} holds no games yet.")
    if run.rules_version != run.plan.game.rules_version:
        raise InputError(
            f"{run.path} was played by version {run.rules_version} of the rules, not by "
            f"{run.plan.game.rules_version}. Replay it with villagesim {run.package_version}."
        )
    return run


def replaying_worker(run: Run) -> Worker:
    """A worker that replays a run.

    A script's moves come from the rows, so its code is not needed.
    """

    @lru_cache(maxsize=1)
    def column(path: Path) -> list[str]:
        with opened(path) as file:
            return list(file.read([MOVES], use_threads=False)[MOVES].to_pylist())

    def recorded(game_id: int) -> list[str]:
        chunk = next(each for each in run.sound if game_id in each.ids)
        start = chunk.ids.index(game_id) * run.plan.players
        return column(chunk.path)[start : start + run.plan.players]

    return worker_for(run.plan, recorded)


def game_ids(run: Run) -> range:
    return range(run.first_game, run.first_game + run.games_played)


def checked_rows(run: Run, rows: np.ndarray) -> pa.Table:
    """Replayed rows, in order of id, as a run stores them. Any that differ from it are refused."""
    replayed = to_arrow(run.plan, rows)
    recorded = _recorded_rows(run, np.unique(rows["game_id"]).tolist())
    for column in (name for name in recorded.column_names if name in replayed.column_names):
        pairs = zip(recorded[column].to_pylist(), replayed[column].to_pylist(), strict=True)
        for row, (was, now) in zip(rows, pairs, strict=True):
            if was != now:
                raise InputError(
                    f"Game {row['game_id']} does not end as {run.path} recorded: {column} of seat "
                    f"{row['seat']} is {now}, not {was}. Either the folder was edited, or it needs "
                    f"the version that played it, villagesim {run.package_version}."
                )
    return replayed


def _recorded_rows(run: Run, ids: list[int]) -> pa.Table:
    """The stored rows of some games. Only the chunks that hold them are read."""
    tables = []
    for chunk in run.sound:
        if held := ids[bisect_left(ids, chunk.ids.start) : bisect_left(ids, chunk.ids.stop)]:
            with opened(chunk.path) as file:
                rows = file.read(use_threads=False)
            tables.append(rows.filter(np.isin(rows["game_id"].to_numpy(), held)))
    return pa.concat_tables(tables)
