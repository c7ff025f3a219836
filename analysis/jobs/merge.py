"""Joins the shards of a run or a study into one folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.jobs.file_names import check_folder_name
from analysis.studies.record import SavedStudy
from simulator.errors import InputError
from simulator.runs.merge import check_alike, copy_run, joined, redirected
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run
from simulator.runs.settings import WHOLE, Settings
from simulator.runs.study_folder import RUNS, is_study


def merge(shards: Sequence[Path], out: Path, overwrite: bool, allow_gaps: bool) -> list[Run]:
    """Copy the shards' chunks into `out`. --resume fills gaps, and plays a study's later stages."""
    if not shards:
        raise InputError("Name at least one shard.")
    check_folder_name(out)
    for shard in shards:
        if shard.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the shard {shard}. Choose a new folder.")
    if is_study(shards[0]):
        first, *others = studies = [SavedStudy.open(shard) for shard in shards]
        for other in others:
            check_alike(first.path, other.path, _differences(_outline(first), _outline(other)))
        parts = {out / RUNS / name: [each.runs[name] for each in studies] for name in first.runs}
        record = first.record.restarted(WHOLE, open_ended=False)
        record.command, stored = redirected(first.command, out), first.networks
    else:
        parts, record, stored = {out: [Run.open(shard) for shard in shards]}, None, []
    runs = [joined(each, path, out, allow_gaps) for path, each in parts.items()]
    with OutputFolder(out, Settings(overwrite=overwrite), record, offers_resume=False) as folder:
        if record:
            folder.check_room(names := [path.name for path in parts])
            record.runs = names
        for network in [*stored, *(each for run in runs for each in run.plan.networks)]:
            folder.keep(network)
        folder.begin()
        copies = list(map(copy_run, runs))
        folder.save()
        return copies


def _outline(study: SavedStudy) -> dict[str, Any]:
    """What the shards of a study must share.

    Edition files may differ in name, since the plans hold their values.
    """
    request = study.record.request
    options = request.model_dump(exclude={"margin", "edition"}) if request else {}
    return {"kind": study.kind, "runs": list(study.runs), **options}


def _differences(ours: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    keys = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
    return [f"{key}: {ours.get(key)}, not {theirs.get(key)}" for key in keys]
