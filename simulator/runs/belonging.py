"""Whether a run's chunks were played by its plan, and not moved in from another run."""

from collections.abc import Collection
from pathlib import Path
from typing import Protocol

import pyarrow.parquet as pq

from simulator.declaration.board_game import NONE
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.play.worker import Worker, to_arrow
from simulator.runs.chunks import Chunk, opened, stamp_of

CHUNKS_REPLAYED, GAMES_REPLAYED = 64, 64  # at most, and in all


class Manifested(Protocol):
    """What a run's manifest and folder say."""

    @property
    def path(self) -> Path: ...
    @property
    def plan(self) -> Plan: ...
    @property
    def stamp(self) -> str: ...
    @property
    def rules_version(self) -> int: ...
    @property
    def columns(self) -> Collection[str]: ...
    @property
    def sound(self) -> tuple[Chunk, ...]: ...


def check_chunk(run: Manifested, chunk: Chunk) -> None:
    with opened(chunk.path) as file:
        if stamp_of(file) != run.stamp:
            raise _foreign(run, chunk, "it was played for another manifest")
        if not run.stamp and (cause := _misfit(run, chunk, file)):
            raise _foreign(run, chunk, cause)


def check_by_replaying(run: Manifested) -> None:
    """Without a stamp, only playing some games again shows another seed or other card values."""
    is_slow = any(bot.iterations for bot in run.plan.bots)
    if run.stamp or is_slow or not run.sound or run.rules_version != run.plan.game.rules_version:
        return
    chosen, worker = run.sound[:: -(-len(run.sound) // CHUNKS_REPLAYED)], Worker(run.plan)
    for chunk in chosen:
        ids = chunk.ids[: GAMES_REPLAYED // len(chosen)]
        again = to_arrow(run.plan, worker.play(ids.start, len(ids)))
        with opened(chunk.path) as file:
            stored = file.read(["score", "decisions"], use_threads=False).slice(0, len(again))
        if stored.to_pydict() != again.select(stored.column_names).to_pydict():
            raise _foreign(run, chunk, "its games end otherwise when they are played again")


def _misfit(run: Manifested, chunk: Chunk, file: pq.ParquetFile) -> str:
    """What the rows alone give away."""
    plan = run.plan
    if set(file.schema_arrow.names) != set(run.columns):
        return "it has the columns of another game or version"
    if file.metadata.num_rows != len(chunk.ids) * plan.players:
        return "it has another number of players or games"
    rules = [r for r in plan.restrictions if r.subject in run.columns and r.value != NONE]
    rules = [r for r in rules if r.subject in plan.game.cards and r.verb in ("ban", "reserve")]
    columns = ["block", "bot", "tested", *{rule.subject for rule in rules}]
    rows = file.read(columns, use_threads=False)
    first = plan.lineups[chunk.ids[0] // plan.block_size % len(plan.lineups)]
    if sorted(rows["bot"][: plan.players].to_pylist()) != sorted(plan.bots[b].spec for b in first):
        return "it has other players"
    if rows["block"][-1].as_py() != chunk.ids[-1] // plan.block_size:
        return "its seats are rotated otherwise"
    for rule in rules:
        barred = rows["tested"].to_numpy() == (rule.verb == "ban")
        if rule.value in rows[rule.subject].filter(barred).unique().to_pylist():
            return f"its games do not keep to {rule}"
    return ""


def _foreign(run: Manifested, chunk: Chunk, cause: str) -> InputError:
    return InputError(
        f"{chunk.path} is not a chunk of the run {run.path}: {cause}. "
        "Move it back, or out of the folder."
    )
