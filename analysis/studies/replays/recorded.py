"""What a run recorded of single games, and whether playing them again gives the same."""

from bisect import bisect_left
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simulator.batch.run_folder import Run
from simulator.batch.study_folder import find_runs
from simulator.batch.worker import to_arrow
from simulator.core.errors import InputError

MOST_RUNS_NAMED = 8


def replayable_run(source: Run | Path | str) -> Run:
    """A run, or a study's only run, that has games and was played by today's rules."""
    runs = [source] if isinstance(source, Run) else find_runs(Path(source).expanduser())
    if not runs:
        raise InputError(f"{source} holds no games.")
    if len(runs) > 1:
        plainest = sorted(runs, key=lambda run: (run.plan.rotated, len(run.plan.restrictions)))
        named = "".join(f"\n  {run.path}" for run in plainest[:MOST_RUNS_NAMED])
        raise InputError(f"{source} holds {len(runs)} runs. Name one, such as:{named}")
    run = runs[0]
    if not run.games_played:
        raise InputError(f"{run.path} holds no games yet.")
    if run.rules_version != run.plan.game.rules_version:
        raise InputError(
            f"{run.path} was played by version {run.rules_version} of the rules, not by "
            f"{run.plan.game.rules_version}. Replay it with villagesim {run.package_version}."
        )
    return run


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
    """Only the chunks that hold these games are read."""
    tables = []
    for chunk in run.sound:
        if held := ids[bisect_left(ids, chunk.ids.start) : bisect_left(ids, chunk.ids.stop)]:
            tables.append(pq.read_table(chunk.path, filters=[("game_id", "in", held)]))
    return pa.concat_tables(tables)
