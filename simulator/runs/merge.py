"""Joins the shards of a run or a study into one folder."""

import logging
import shlex
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from simulator.errors import InputError
from simulator.runs.belonging import check_by_replaying
from simulator.runs.chunks import join, name_games, write_chunk
from simulator.runs.run_folder import Run, listed
from simulator.runs.settings import WHOLE, Settings, Shard
from simulator.runs.single_run import SingleRun
from simulator.runs.study import Study
from simulator.runs.study_folder import RUNS, SavedStudy, is_study
from simulator.runs.writer import RunWriter

UNCOMPARED = {"output_format", "margin", "edition"}  # the plans hold the edition itself
log = logging.getLogger("simulator")


def merge_folders(
    shards: Sequence[Path], out: Path, overwrite: bool = False, allow_gaps: bool = False
) -> list[Run]:
    """Copy the shards' chunks into `out`. With gaps, it is a run that --resume finishes."""
    for shard in shards:
        if shard.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the shard {shard}. Choose a new folder.")
    merge = _merge_studies if is_study(shards[0]) else _merge_runs
    return merge(shards, out, Settings(overwrite=overwrite), allow_gaps)


def describe_gaps(run: Run, total_shards: int) -> list[str]:
    """Each stretch of unplayed games, with the shards that it belongs to."""
    parts = [Shard(number, total_shards) for number in range(1, total_shards + 1)]
    lines = []
    for gap in run.unplayed:
        spans = ((shard, shard.part_of(run.plan.games, run.plan.block_size)) for shard in parts)
        owners = [shard for shard, ids in spans if max(ids.start, gap[0]) < min(ids.stop, gap.stop)]
        whose = f"shards {owners[0]} to {owners[-1]}" if owners[1:] else f"shard {owners[0]}"
        lines.append(f"No folder holds {name_games(gap)} of {run.path.name}, from {whose}.")
    return lines


def _merge_runs(shards: Sequence[Path], out: Path, settings: Settings, gaps: bool) -> list[Run]:
    run = _joined([Run.open(shard) for shard in shards], out, out, gaps)
    with _RunMerger(out, settings=settings) as merger:
        merger.begin()
        return [_copy(run)]


def _merge_studies(shards: Sequence[Path], out: Path, settings: Settings, gaps: bool) -> list[Run]:
    first, *others = studies = [SavedStudy.open(shard) for shard in shards]
    for other in others:
        _check_alike(first.path, other.path, _study_differences(first, other))
    runs = [
        _joined([study.runs[name] for study in studies], out / RUNS / name, out, gaps)
        for name in first.runs
    ]
    command = _redirected(first.command, out)
    with _StudyMerger(
        out,
        first.kind,
        command=command,
        options=first.options,
        notes=first.notes,
        settings=settings,
    ) as merger:
        merger.check_room(first.runs)
        merger.file.runs = list(first.runs)
        merger.begin()
        return [_copy(run) for run in runs]


class _RunMerger(SingleRun):
    _remedy = "Replace it with --overwrite."


class _StudyMerger(Study):
    _remedy = "Replace it with --overwrite."
    stopped = True  # so that it is not marked as finished: its later stages are still to come


def _study_differences(one: SavedStudy, other: SavedStudy) -> list[str]:
    ours, theirs = (
        {"kind": study.kind, "runs": list(study.runs), **study.options} for study in (one, other)
    )
    keys = [key for key in ours | theirs if key not in UNCOMPARED]
    return [
        f"{k}: {ours.get(k)}, not {theirs.get(k)}" for k in keys if ours.get(k) != theirs.get(k)
    ]


def _check_alike(one: Path, other: Path, differences: list[str]) -> None:
    if differences:
        raise InputError(f"{one} and {other} do not belong together:\n{listed(differences)}")


def _joined(parts: list[Run], path: Path, out: Path, allow_gaps: bool) -> Run:
    """The run that the parts make up, with its chunks still in their folders."""
    first = parts[0]
    for part in parts:
        differences = first.differences(part)
        if first.plan.games != part.plan.games:
            differences.append(f"games: {first.plan.games:,}, not {part.plan.games:,}")
        _check_alike(first.path, part.path, differences)
        check_by_replaying(part)
    parts = sorted((part for part in parts if part.span), key=lambda part: part.first_game)
    for one, other in pairwise(parts):
        if both := range(other.first_game, min(one.span.stop, other.span.stop)):
            raise InputError(f"{one.path} and {other.path} overlap in {name_games(both)}.")
    run = replace(
        first,
        path=path,
        command=_redirected(first.command, out),
        shard=WHOLE,
        seconds=sum(part.seconds for part in parts),
        reached=max((part.reached for part in parts if part.sound), default=0),
        sound=tuple(chunk for part in parts for chunk in part.sound),
    )
    if gaps := describe_gaps(run, first.shard.total):
        if not allow_gaps:
            advice = "Add or finish those shards, or give --allow-gaps and --resume the result."
            raise InputError(f"{listed(gaps)}\n{advice}")
        log.warning("%s", listed(gaps))
    return run


def _copy(run: Run) -> Run:
    RunWriter(run)
    for chunk in run.sound:
        write_chunk(run.path, chunk.ids, join([chunk.path.read_bytes()], run.stamp))
    return Run.inspect(run.path)


def _redirected(command: str, out: Path) -> str:
    start, found, _ = command.rpartition(" --out ")
    return f"{start} --out {shlex.quote(str(out))}" if found else command
