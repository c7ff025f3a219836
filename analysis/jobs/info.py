"""What a run or study played, and how far it got. Every chunk is checked."""

from collections import Counter
from pathlib import Path
from typing import Any

from analysis.studies.record import StudyRecord
from simulator.editions.edition import EVIDENCE, Edition, built_in_edition
from simulator.files.commands import command_text, requoted
from simulator.runs.run_folder import Run, resume_command
from simulator.runs.settings import WHOLE
from simulator.runs.study_folder import inspect_runs, is_study

Facts = dict[str, Any]


def facts_of(folder: Path) -> Facts:
    return _study_facts(folder) if is_study(folder) else _run_facts(Run.inspect(folder))


def _run_facts(run: Run) -> Facts:
    plan = run.plan
    return {
        "folder": str(run.path),
        "kind": "simulate",
        "game": plan.game.title,
        "players": plan.players,
        "bots": plan.seating,
        "restrictions": [str(restriction) for restriction in plan.restrictions],
        "seed": plan.seed,
        "shard": str(run.shard) if run.shard != WHOLE else None,
        **_edition_facts(plan.edition),
        "started": run.started,
        "package_version": run.package_version,
        "rules_version": run.rules_version,
        "rules_version_now": plan.game.rules_version,
        "command": requoted(run.command),
        **_extent(run.path, "simulate", [run], run.faults, run.is_complete),
    }


def _study_facts(path: Path) -> Facts:
    file = StudyRecord.read(path)
    runs, faults = inspect_runs(path, file)
    each = {name: _run_facts(run) for name, run in runs.items()}
    first = next(iter(each.values()), {})
    shared = ("game", "started", "rules_version", "rules_version_now")
    is_complete = file.finished and not faults and all(run.is_complete for run in runs.values())
    facts = {
        "folder": str(path),
        "kind": file.kind,
        **{key: first[key] for key in shared if first},
        "seed": file.request and file.request.seed,
        "shard": first.get("shard"),
        "package_version": file.package_version,
        "command": requoted(file.command),
        "outputs": file.outputs,
        "runs": each,
        **_extent(path, file.kind, list(runs.values()), faults, is_complete),
    }
    if runs and file.request:
        game = next(iter(runs.values())).plan.game
        return facts | _edition_facts(Edition.from_json(game, file.edition))
    return facts | {"repeat": None}


def _edition_facts(edition: Edition) -> Facts:
    evidence = Counter(map(edition.evidence, edition.flat))
    changed = edition.differences(built_in_edition(edition.game))
    return {
        "values": {source: evidence[source] for source in EVIDENCE if evidence[source]},
        "changed": {key: edition.flat.get(key) for key in changed},
    }


def _extent(path: Path, kind: str, runs: list[Run], faults: list[str], complete: bool) -> Facts:
    return {
        "state": "damaged" if faults else "complete" if complete else "partial",
        "games_played": sum(run.games_played for run in runs),
        "games": sum(len(run.span) for run in runs),
        "seconds": sum(run.seconds for run in runs),
        "bytes": sum(chunk.stat().st_size for run in runs for chunk in run.chunks),
        "faults": faults,
        "resume": None if complete and not faults else resume_command(path, kind),
        "repeat": command_text(["villagesim", kind, "--repeat", str(path), "--out", _again(path)]),
    }


def _again(path: Path) -> str:
    return f"{path.resolve().name}-again"
