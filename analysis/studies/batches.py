"""Reads runs in batches of whole blocks, so that memory does not grow with a run."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from simulator.batch.plan import Plan
from simulator.batch.run_folder import Run
from simulator.core.errors import InputError

BATCH_ROWS = 2**16


def named_levels(plan: Plan) -> dict[str, tuple[str, ...]]:
    """The columns that hold names, and the names that each can hold."""
    bots = tuple(dict.fromkeys(bot.spec for bot in plan.bots))
    return {"bot": bots, "status": ("finished", "capped"), **plan.game.named_columns}


def read_batches(runs: Sequence[Run], columns: Iterable[str]) -> Iterator[pd.DataFrame]:
    """The rows of runs with one seed, in order of game and seat, each game once.

    Names come as categoricals. The added column `unit` numbers a batch's blocks from 0.
    """
    plan, waiting = runs[0].plan, list[pa.Table]()
    for table in _read_chunks(runs, list(dict.fromkeys(["game_id", "block", *columns]))):
        waiting.append(table)
        if sum(map(len, waiting)) >= BATCH_ROWS:
            rows = pa.concat_tables(waiting)
            blocks = rows["block"].to_numpy()
            whole = int(np.searchsorted(blocks, blocks[-1]))  # the last block may go on
            waiting = [rows.slice(whole)]
            if whole:
                yield _frame(plan, rows.slice(0, whole))
    if waiting:
        yield _frame(plan, pa.concat_tables(waiting))


def block_means(run: Run, columns: Sequence[str], tested: bool = True) -> Iterator[pd.DataFrame]:
    """Means of number columns in each whole block, indexed by block.

    They are those of the tested player, or else of the whole table.
    """
    size = run.plan.block_size * (1 if tested else run.plan.players)
    for rows in read_batches([run], [*columns, "tested"]):
        blocks = (rows[rows["tested"]] if tested else rows).groupby("block")
        yield blocks[list(columns)].mean()[blocks.size() == size]


def _read_chunks(runs: Sequence[Run], columns: list[str]) -> Iterator[pa.Table]:
    named = [column for column in named_levels(runs[0].plan) if column in columns]
    next_game = 0
    for path in sorted((path for run in runs for path in run.chunks), key=lambda path: path.name):
        try:
            with pq.ParquetFile(path, read_dictionary=named) as file:
                for batch in file.iter_batches(BATCH_ROWS, columns=columns, use_threads=False):
                    seen = np.searchsorted(batch["game_id"].to_numpy(), next_game)
                    if seen < len(batch):
                        yield pa.Table.from_batches([batch.slice(seen)])
            next_game = max(next_game, batch["game_id"][-1].as_py() + 1)
        except (OSError, pa.ArrowException) as error:
            raise InputError(f"The chunk {path} is damaged: {error}") from None


def _frame(plan: Plan, table: pa.Table) -> pd.DataFrame:
    rows: pd.DataFrame = table.to_pandas(split_blocks=True, use_threads=False)
    for column, levels in named_levels(plan).items():
        if column in rows:
            rows[column] = rows[column].cat.set_categories(levels)
    blocks = rows["block"].to_numpy()
    rows["unit"] = np.cumsum(np.diff(blocks, prepend=blocks[:1]) != 0)
    return rows
