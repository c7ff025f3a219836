"""Reads runs in batches of whole blocks, so that memory does not grow with a run."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from simulator.declaration.board_game import NONE, Factor
from simulator.play.plan import Plan
from simulator.runs.chunks import opened
from simulator.runs.run_folder import Run

BATCH_ROWS = 2**17
SEATS = 8  # more than any game has, so that `kinds(rows) // SEATS` is the bot's number
POINT = 1 << 32  # a point of score in `standings`, where it outweighs any tie-break


def named_levels(plan: Plan) -> dict[str, tuple[str, ...]]:
    """The columns that hold names, and the names that each can hold."""
    bots = tuple(dict.fromkeys(plan.names[bot.spec] for bot in plan.bots))
    return {"bot": bots, "status": ("finished", "capped"), **plan.edition.named_columns}


def flag_columns(factor: Factor) -> list[str]:
    """Where a player can have several levels, a run has a yes-or-no column for each."""
    return [factor.flags.format(level) for level in factor.levels]


def level_bits(factor: Factor) -> dict[str, int]:
    """Each level's bit in the column into which a batch joins the flags.

    Having none has a bit too.
    """
    return {level: 1 << place for place, level in enumerate((*factor.levels, NONE))}


def levels_had(rows: pd.DataFrame, factor: Factor) -> tuple[np.ndarray, np.ndarray]:
    """For each level that a row has: the row's index, and the level's, with `none` last."""
    column, levels = rows[factor.name], [*factor.levels, NONE]
    if factor.flags:
        bits = np.array(list(level_bits(factor).values()))
        owners, places = np.nonzero(column.to_numpy()[:, None] & bits)
        return owners, places
    if not isinstance(column.dtype, pd.CategoricalDtype):  # numbered from 1, as seats are
        return np.arange(len(rows)), column.to_numpy() - 1
    places = pd.Index(levels).get_indexer(column.cat.categories)[column.cat.codes.to_numpy()]
    owners = np.flatnonzero(places >= 0)  # a column may hold names that are no level
    return owners, places[owners]


def number_owned(rows: pd.DataFrame, factor: Factor) -> np.ndarray:
    owned: np.ndarray = np.bitwise_count(rows[factor.name].to_numpy() & ~level_bits(factor)[NONE])
    return owned.astype(np.int64)


def kinds(rows: pd.DataFrame) -> np.ndarray:
    """A number for each bot in each seat: observed players are compared with their own kind."""
    return np.asarray(rows["bot"].cat.codes.to_numpy(np.int64) * SEATS + rows["seat"].to_numpy())


def standings(rows: pd.DataFrame) -> np.ndarray:
    """Score and tie-break as one number."""
    return np.asarray(rows["score"].astype(np.int64) * POINT + rows["tiebreak"])


def read_batches(runs: Sequence[Run], columns: Iterable[str]) -> Iterator[pd.DataFrame]:
    """The rows of runs with one seed, in order of game and seat, each game once.

    Names come as categoricals, and players by their short names.
    """
    plan, waiting = runs[0].plan, list[pa.Table]()
    stored, joined = _stored(plan, columns)
    for table in _read_chunks(runs, stored):
        waiting.append(table)
        if sum(map(len, waiting)) >= BATCH_ROWS:
            rows = pa.concat_tables(waiting)
            blocks = rows["block"].to_numpy()
            whole = int(np.searchsorted(blocks, blocks[-1]))  # the last block may go on
            waiting = [rows.slice(whole)]
            if whole:
                yield _frame(plan, rows.slice(0, whole), joined)
    if waiting:
        yield _frame(plan, pa.concat_tables(waiting), joined)


def read_piece(plan: Plan, content: bytes, columns: Iterable[str]) -> pd.DataFrame:
    """Like `read_batches`, for games that were played in memory."""
    stored, joined = _stored(plan, columns)
    named = [column for column in named_levels(plan) if column in stored]
    file = pq.ParquetFile(pa.BufferReader(content), read_dictionary=named)
    return _frame(plan, file.read(stored, use_threads=False), joined)


def _stored(plan: Plan, columns: Iterable[str]) -> tuple[list[str], list[Factor]]:
    """The columns to read, and the factors whose flags are among them."""
    wanted = ["game_id", "block", *columns]
    joined = {each.name: each for each in plan.game.factors if each.flags and each.name in wanted}
    stored = (flag_columns(joined[name]) if name in joined else [name] for name in wanted)
    return list(dict.fromkeys(name for names in stored for name in names)), list(joined.values())


def _read_chunks(runs: Sequence[Run], columns: list[str]) -> Iterator[pa.Table]:
    named = [column for column in named_levels(runs[0].plan) if column in columns]
    next_game = 0
    for path in sorted((path for run in runs for path in run.chunks), key=lambda path: path.name):
        with opened(path, read_dictionary=named) as file:
            for batch in file.iter_batches(BATCH_ROWS, columns=columns, use_threads=False):
                seen = np.searchsorted(batch["game_id"].to_numpy(), next_game)
                if seen < len(batch):
                    yield pa.Table.from_batches([batch.slice(seen)])
        next_game = max(next_game, batch["game_id"][-1].as_py() + 1)


def _frame(plan: Plan, table: pa.Table, joined: Iterable[Factor]) -> pd.DataFrame:
    rows: pd.DataFrame = table.to_pandas(split_blocks=True, use_threads=False)
    if "bot" in rows:
        rows["bot"] = rows["bot"].cat.rename_categories(plan.names)
    for column, levels in named_levels(plan).items():
        if column in rows:
            rows[column] = rows[column].cat.set_categories(levels)
    for factor in joined:
        *bits, none = level_bits(factor).values()
        owned = rows[flag_columns(factor)].to_numpy(bool) @ np.array(bits)
        rows[factor.name] = np.where(owned, owned, none)
    return rows
