"""A run folder: manifest.json, and the rows in players/*.parquet."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simulator.batch.local import play_chunks
from simulator.batch.plan import Plan
from simulator.batch.worker import to_arrow
from simulator.core.errors import InputError
from simulator.core.files import take_format

RUN_FORMAT = 1


@dataclass(frozen=True)
class Run:
    """A run as it was when opened. Its chunks hold the games from 0 to `games_played` - 1."""

    path: Path
    plan: Plan
    command: str
    package_version: str
    rules_version: int
    chunks: tuple[Path, ...]  # in order of id; a game is never split, but a block may be
    games_played: int

    @classmethod
    def open(cls, path: Path) -> Self:
        if not (path / "manifest.json").is_file():
            raise InputError(f"{path} is not a run folder: it has no manifest.json.")
        manifest = json.loads((path / "manifest.json").read_bytes())
        take_format(manifest, RUN_FORMAT, f"The run {path}")
        chunks = tuple(sorted((path / "players").glob("[0-9]*.parquet")))
        played = int(chunks[-1].stem.split("-")[1]) + 1 if chunks else 0
        about = manifest["command"], manifest["package_version"], manifest["rules_version"]
        return cls(path, Plan.from_json(manifest), *about, chunks, played)

    @property
    def is_complete(self) -> bool:
        return self.games_played >= self.plan.games


def play_run(
    plan: Plan,
    out: Path,
    *,
    command: str = "",
    workers: int | None = None,
    overwrite: bool = False,
    on_progress: Callable[[int], None] = lambda games_added: None,
) -> Run:
    """Play a plan into a new run folder."""
    if out.exists() and any(out.iterdir()):
        Run.open(out)
        if not overwrite:
            raise InputError(f"{out} already holds a run. Replace it with --overwrite.")
        shutil.rmtree(out / "players")
    (out / "players").mkdir(parents=True)
    manifest = {
        "format": RUN_FORMAT,
        "package_version": version("villagesim"),
        "rules_version": plan.game.rules_version,
        "command": command,
        **plan.to_json(),
    }
    (out / "manifest.json").write_text(json.dumps(manifest, indent=1), encoding="utf-8")

    def encode(rows: np.ndarray) -> tuple[int, int, pa.Buffer]:
        sink = pa.BufferOutputStream()
        pq.write_table(to_arrow(plan, rows), sink, store_schema=False)
        return rows["game_id"][0], rows["game_id"][-1], sink.getvalue()

    for first, last, content in play_chunks(plan, encode, workers):
        name = f"{first:012}-{last:012}.parquet"
        draft = out / "players" / f".{name}"
        draft.write_bytes(content)
        draft.replace(draft.with_name(name))
        on_progress(int(last - first) + 1)
    return Run.open(out)
