"""Joins the shards of a run."""

import logging
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from simulator.errors import InputError
from simulator.files.commands import with_options
from simulator.files.short_names import short_name
from simulator.runs.chunks import join, name_games, write_chunk
from simulator.runs.run_folder import Run, check_by_replaying, listed
from simulator.runs.settings import WHOLE, Shard
from simulator.runs.writer import RunWriter

log = logging.getLogger("simulator")


def _describe_gaps(run: Run, total_shards: int) -> list[str]:
    """Each stretch of unplayed games, with the shards that it belongs to."""
    parts = [Shard(number, total_shards) for number in range(1, total_shards + 1)]
    lines = []
    for gap in run.unplayed:
        spans = ((shard, shard.part_of(run.plan.games, run.plan.block_size)) for shard in parts)
        owners = [shard for shard, ids in spans if max(ids.start, gap[0]) < min(ids.stop, gap.stop)]
        whose = f"shards {owners[0]} to {owners[-1]}" if owners[1:] else f"shard {owners[0]}"
        lines.append(f"No folder holds {name_games(gap)} of {run.path.name}, from {whose}.")
    return lines


def check_alike(one: Path, other: Path, differences: list[str]) -> None:
    if differences:
        raise InputError(f"{one} and {other} do not belong together:\n{listed(differences)}")


def joined(parts: list[Run], path: Path, out: Path, allow_gaps: bool) -> Run:
    """The run that the parts make up, with its chunks still in their folders."""
    first = parts[0]
    for part in parts:
        differences = first.differences(part)
        if first.plan.games != part.plan.games:
            differences.append(f"games: {first.plan.games:,}, not {part.plan.games:,}")
        check_alike(first.path, part.path, differences)
        check_by_replaying(part)
    parts = sorted((part for part in parts if part.span), key=lambda part: part.first_game)
    for one, other in pairwise(parts):
        if both := range(other.first_game, min(one.span.stop, other.span.stop)):
            raise InputError(f"{one.path} and {other.path} overlap in {name_games(both)}.")
    run = replace(
        first,
        path=path,
        command=redirected(first.command, out),
        shard=WHOLE,
        seconds=sum(part.seconds for part in parts),
        reached=max((part.reached for part in parts if part.sound), default=0),
        sound=tuple(chunk for part in parts for chunk in part.sound),
    )
    if gaps := _describe_gaps(run, first.shard.total):
        if not allow_gaps:
            advice = "Add or finish those shards, or give --allow-gaps and --resume the result."
            raise InputError(f"{listed(gaps)}\n{advice}")
        log.warning("%s", listed(gaps))
    return run


def copy_run(run: Run) -> Run:
    RunWriter(run)
    for chunk in run.sound:
        write_chunk(run.path, chunk.ids, join([chunk.path.read_bytes()], run.stamp))
    return Run.inspect(run.path)


def redirected(command: str, out: Path) -> str:
    """The command that would have played all the shards into `out`."""
    return with_options(command, {"--out": short_name(out.resolve()), "--shard": None})
