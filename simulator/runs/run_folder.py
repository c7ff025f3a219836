"""Reads a run folder: manifest.json, progress.json, and the rows in players/*.parquet."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import pyarrow.parquet as pq

from simulator.declaration.board_game import NONE
from simulator.engine.records import zeros
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.play.plan import Plan
from simulator.play.worker import MOVES, Worker, stored_columns, to_arrow
from simulator.runs.chunks import Chunk, gaps, list_chunks, name_games, opened, stamp_of
from simulator.runs.disk import RESTORE, Damaged, read_own_json
from simulator.runs.settings import WHOLE, Shard
from simulator.runs.version import package_version

RUN_FORMAT = 2
MANIFEST, PROGRESS = "manifest.json", "progress.json"
MAX_LISTED = 8
# To check a run without stamps: the most chunks that are replayed, and the games in all.
CHUNKS_REPLAYED, GAMES_REPLAYED = 64, 64


@dataclass(frozen=True)
class Run:
    """A run as it was when opened.

    Its `chunks` hold `games_played` games, numbered on from `first_game`. Chunks are written in
    order of id, so the games of a partial run are not the short ones.
    """

    path: Path
    plan: Plan
    command: str
    package_version: str
    rules_version: int
    columns: tuple[str, ...]
    started: str
    shard: Shard = WHOLE
    stamp: str = ""  # the stamp that each of its chunks bears; none in format 1
    seconds: float = 0.0  # spent playing
    reached: int = 0  # the id after the last game ever written
    sound: tuple[Chunk, ...] = ()
    damaged: tuple[Chunk, ...] = ()

    @classmethod
    def new(cls, path: Path, plan: Plan, command: str, shard: Shard = WHOLE) -> Self:
        """A run that is yet to be written."""
        versions = package_version(), plan.game.rules_version
        now = datetime.now(UTC).isoformat(timespec="seconds")
        columns = tuple(stored_columns(plan.game, zeros(plan.game.row, 0).raw))
        columns += (MOVES,) if plan.has_scripts else ()
        return cls(path, plan, command, *versions, columns, now, shard, plan.stamp)

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """Open a finished, stopped or still running run, if no chunk is damaged or missing."""
        run = cls.inspect(Path(path))
        if faults := run.faults:
            raise InputError(f"{listed(faults)}\nPlay them again with: {resume_command(run.path)}")
        return run

    @classmethod
    def inspect(cls, path: Path) -> Self:
        """Like `open`, but leaves the `faults` to the caller."""
        return cls.described(path)._with_chunks()

    def recovered(self) -> Self:
        """This new run, with the chunks of a folder that has lost its manifest."""
        sound = [chunk for chunk in list_chunks(self.path) if chunk.is_sound()]
        games = max([self.plan.games, *(chunk.ids.stop for chunk in sound)])
        stamp = self.stamp
        if sound:
            with opened(sound[0].path) as file:
                stamp = stamp_of(file) and stamp  # a run of format 1 stays one
        return replace(self, plan=replace(self.plan, games=games), stamp=stamp)._with_chunks()

    def _with_chunks(self) -> Self:
        run, path = self, self.path
        seconds, reached = _read_progress(path)  # first, since a writer may be adding chunks
        chunks, sound, damaged = list_chunks(path, run.first_game), list[Chunk](), list[Chunk]()
        for chunk in chunks:
            (sound if chunk.is_sound() else damaged).append(chunk)
        for chunk in sound:
            _check_chunk(run, chunk)
        for one, other in pairwise(sound):
            if other.ids.start < one.ids.stop:
                raise InputError(f"{one.path} and {other.path} hold the same games. Remove one.")
        if sound and sound[-1].ids.stop > run.span.stop:
            run = self.described(path)  # a writer may have extended it meanwhile
            if sound[-1].ids.stop > run.span.stop:
                raise InputError(f"{sound[-1].path} holds games that are not in this run's plan.")
        reached = min(max([reached, *(chunk.ids.stop for chunk in chunks)]), run.span.stop)
        run = replace(run, seconds=seconds, reached=reached)
        return replace(run, sound=tuple(sound), damaged=tuple(damaged))

    @classmethod
    def described(cls, path: Path) -> Self:
        """The run as its manifest alone describes it.

        The networks of a study's run are the study's.
        """
        manifest = read_manifest(path)
        try:
            return cls(
                path,
                Plan.from_json(manifest, [path, *path.resolve().parents[1:2]]),
                str(manifest["command"]),
                str(manifest["package_version"]),
                int(manifest["rules_version"]),
                tuple(manifest["columns"]),
                str(manifest["started"]),
                Shard(*map(int, manifest["shard"])).checked(),
                str(manifest.get("stamp", "")),
            )
        except InputError as error:
            raise InputError(f"{path / MANIFEST} cannot be used: {error}") from None
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise Damaged(f"{path / MANIFEST} cannot be used: {error!r}. {RESTORE}") from None

    def manifest(self) -> dict[str, Any]:
        return {
            "format": RUN_FORMAT if self.stamp else 1,
            "package_version": self.package_version,
            "rules_version": self.rules_version,
            "command": self.command,
            "started": self.started,
            "shard": list(self.shard),
            **self.plan.to_json(),
            "columns": list(self.columns),
            "stamp": self.stamp,
        }

    @property
    def span(self) -> range:
        """The ids of the games that belong in this folder."""
        return self.shard.part_of(self.plan.games, self.plan.block_size)

    @property
    def first_game(self) -> int:
        return self.span.start

    @property
    def chunks(self) -> tuple[Path, ...]:
        """The chunks in order of id. A game is never split between chunks, but a block may be."""
        return tuple(chunk.path for chunk in self.sound)

    @property
    def games_played(self) -> int:
        return sum(len(chunk.ids) for chunk in self.sound)

    @property
    def is_complete(self) -> bool:
        return self.games_played >= len(self.span)

    @property
    def unplayed(self) -> list[range]:
        return gaps(self.span, (chunk.ids for chunk in self.sound))

    @property
    def faults(self) -> list[str]:
        there = sorted((chunk.ids for chunk in self.sound + self.damaged), key=lambda ids: ids[0])
        return [f"The chunk {c.path} ({name_games(c.ids)}) is damaged." for c in self.damaged] + [
            f"The chunk {self.path / 'players' / f'{gap[0]:012}-*'} is missing: no file holds "
            f"{name_games(gap)}."
            for gap in gaps(range(self.first_game, self.reached), there)
        ]

    def up_to(self, games: int) -> Self:
        """The run as it was when it had been asked for only so many games."""
        if games >= self.plan.games:
            return self
        sound = tuple(chunk for chunk in self.sound if chunk.ids.start < games)
        plan = replace(self.plan, games=max([games, *(chunk.ids.stop for chunk in sound)]))
        return replace(self, plan=plan, sound=sound, reached=min(self.reached, plan.games))

    def differences(self, other: "Run") -> list[str]:
        """Why the other's rows would not belong with these, their number aside."""
        found = self.plan.differences(other.plan)
        if self.rules_version != other.rules_version:
            found.append(f"rules version: {self.rules_version}, not {other.rules_version}")
        if changed := sorted(set(self.columns) ^ set(other.columns)):
            found.append(f"columns of villagesim {self.package_version}: {', '.join(changed)}")
        return found


def is_run(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def read_manifest(path: Path) -> dict[str, Any]:
    if not is_run(path) and (inside := sorted(path.glob(f"runs/*/{MANIFEST}"))):
        raise InputError(f"{path} is not a run folder: it holds runs, such as {inside[0].parent}.")
    return read_own_json(path / MANIFEST, RUN_FORMAT, "a run folder")


def resume_command(path: Path, kind: str = "simulate") -> str:
    return command_text(["villagesim", kind, "--resume", "--out", str(path)])


def check_same(stored: str, differences: Sequence[str]) -> None:
    """Refuse to resume something with other settings than it began with."""
    if differences:
        raise InputError(f"{stored} has other settings:\n{listed(differences)}")


def listed(lines: Sequence[str]) -> str:
    more = [f"... and {len(lines) - MAX_LISTED:,} more."] if len(lines) > MAX_LISTED else []
    return "\n".join([*lines[:MAX_LISTED], *more])


def _read_progress(path: Path) -> tuple[float, int]:
    """The seconds played and the id reached.

    The file only reveals a lost last chunk, so a run opens without it.
    """
    try:
        progress = json.loads((path / PROGRESS).read_bytes())
        seconds, reached = float(progress["seconds"]), int(progress["reached"])
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return 0.0, 0
    return seconds if 0 <= seconds < math.inf else 0.0, max(reached, 0)


def _check_chunk(run: Run, chunk: Chunk) -> None:
    """Refuse a chunk that was moved in from another run."""
    with opened(chunk.path) as file:
        if stamp_of(file) != run.stamp:
            raise _foreign(run, chunk, "it was played for another manifest")
        if not run.stamp and (cause := _misfit(run, chunk, file)):
            raise _foreign(run, chunk, cause)


def check_by_replaying(run: Run) -> None:
    """Replay some games.

    Without a stamp, nothing else would reveal another seed or other card values.
    """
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


def _misfit(run: Run, chunk: Chunk, file: pq.ParquetFile) -> str:
    """Why a chunk cannot belong to the run, as far as its rows alone show."""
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


def _foreign(run: Run, chunk: Chunk, cause: str) -> InputError:
    return InputError(
        f"{chunk.path} is not a chunk of the run {run.path}: {cause}. "
        "Move it back, or out of the folder."
    )
