"""A random sample of whole games, played again into a table with a row for each decision."""

import codecs
import json
import random
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from analysis import defaults
from analysis.studies.replays.recorded import (
    checked_rows,
    game_ids,
    replayable_run,
    replaying_worker,
)
from analysis.tables import to_csv
from simulator.errors import InputError
from simulator.files.saving import writing
from simulator.play.trace import Trace, trace_game
from simulator.play.worker import Worker
from simulator.runs.local import ThreadPool
from simulator.runs.run_folder import Run

EVENTS_FORMAT = 1
MAX_SAMPLED = 1_000_000
BATCH_GAMES = 128  # the games whose positions are in memory at once

OnProgress = Callable[[int], None]  # is told how many games are done


def extract(
    run: Run | Path | str,
    sample: int = defaults.EXTRACT_GAMES,
    seed: int = 0,
    workers: int | None = None,
) -> pd.DataFrame:
    """The events of `sample` games, drawn by `seed`, or of all the games if there are fewer."""
    run = replayable_run(run)
    tables = _event_tables(run, sampled_ids(run, sample, seed), workers, lambda done: None)
    events: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return events


def sampled_ids(run: Run, sample: int, seed: int) -> list[int]:
    if not 1 <= sample <= MAX_SAMPLED:
        raise InputError(f"The sample must be from 1 to {MAX_SAMPLED:,} games.")
    return sorted(random.Random(seed).sample(game_ids(run), min(sample, run.games_played)))


def write_events(
    run: Run, sample: int, seed: int, out: Path, workers: int | None, on_progress: OnProgress
) -> int:
    """Write the events as CSV if `out` ends so, or else as Parquet. Return their number."""
    tables = _event_tables(run, sampled_ids(run, sample, seed), workers, on_progress)
    about = {"format": EVENTS_FORMAT, "sample": sample, "seed": seed, "run": run.manifest()}
    with writing(out) as draft, closing(tables):
        if out.suffix.lower() == ".csv":
            return _write_csv(draft, tables)
        return _write_parquet(draft, tables, json.dumps(about))


def _write_csv(file: BinaryIO, tables: Iterator[pa.Table]) -> int:
    events = 0
    file.write(codecs.BOM_UTF8)  # without which Excel does not take it for UTF-8
    for table in tables:
        file.write(to_csv(table.to_pandas(), header=not events).encode())
        events += len(table)
    return events


def _write_parquet(file: BinaryIO, tables: Iterator[pa.Table], about: str) -> int:
    first, events = next(tables), 0
    schema = first.schema.with_metadata({"villagesim": about})
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)
            events += len(table)
    return events


def _event_tables(
    run: Run, ids: list[int], workers: int | None, on_progress: OnProgress
) -> Generator[pa.Table, None, None]:
    own, everyone = threading.local(), list[Worker]()

    def trace(game_id: int) -> Trace:
        if not hasattr(own, "worker"):
            own.worker = replaying_worker(run)
            everyone.append(own.worker)
        return trace_game(own.worker, game_id)

    pool = ThreadPool(workers)
    try:
        for start in range(0, len(ids), BATCH_GAMES):
            traces = []
            for each in pool.map(trace, ids[start : start + BATCH_GAMES]):
                traces.append(each)
                on_progress(start + len(traces))
            yield _events(run, traces)
    finally:
        pool.stop()
        for worker in everyone:
            worker.stop()


def _events(run: Run, traces: list[Trace]) -> pa.Table:
    rows = checked_rows(run, np.concatenate([trace.rows for trace in traces]))
    positions = np.concatenate([trace.positions.raw[:-1] for trace in traces])
    points = np.concatenate([trace.points[:-1] for trace in traces])
    lengths, seats = [len(trace.moves) for trace in traces], positions["seat"]
    deciders = rows.take(np.repeat(np.arange(len(traces)), lengths) * run.plan.players + seats)
    is_own = np.arange(run.plan.players) == seats[:, None]
    best_other = np.where(is_own, np.iinfo(points.dtype).min, points).max(axis=1)
    moves = np.concatenate([each.moves for each in traces])
    own = run.plan.game.event_columns(run.plan.edition.cards, positions, moves)
    columns = {
        **{name: deciders[name] for name in ("game_id", "block")},
        "step": np.concatenate([np.arange(1, length + 1) for length in lengths]),
        "round": _widened(positions["round"]),
        "turn": _widened(positions["turns"]) + 1,
        "seat": deciders["seat"],
        "bot": deciders["bot"].cast(pa.string()),
        **{name: _widened(column) for name, column in own.items()},
        "points": points[is_own],
        "lead": points[is_own] - best_other,
        "final_score": deciders["score"],
        "win": deciders["win"],
    }
    return pa.table(columns)


def _widened(column: np.ndarray) -> np.ndarray:
    """Widen a column, since arithmetic on the engine's narrow integers would wrap in pandas."""
    return column.astype(np.int32) if column.dtype.kind in "iu" else np.ascontiguousarray(column)
