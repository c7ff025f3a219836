"""`villagesim info`"""

import json
import shlex
from collections import Counter
from pathlib import Path
from typing import Any

import click
from rich.filesize import decimal as say_size

from analysis.cli.options import PATH
from analysis.cli.output import say
from analysis.cli.progress import say_duration
from simulator.editions.edition import EVIDENCE, Edition, built_in_edition
from simulator.errors import InputError
from simulator.runs.run_folder import Run, listed, resume_command
from simulator.runs.settings import WHOLE
from simulator.runs.study_folder import inspect_runs, is_study, read_study

Facts = dict[str, Any]
INDENT = 14  # columns, for the labels


@click.command()
@click.argument("folder", type=PATH)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the facts.",
)
def info(folder: Path, output_format: str) -> None:
    """Tell what a run or study played, how far it got, and the command that repeats it.

    Every chunk is checked. If one is damaged or missing, the exit code is 2.
    """
    facts = _study_facts(folder) if is_study(folder) else _run_facts(Run.inspect(folder))
    if output_format == "json":
        say(json.dumps(facts, indent=1))
    else:
        for label, text in _lines(facts).items():
            if text:
                say(f"{label + ':':<{INDENT}}" + text.replace("\n", "\n" + " " * INDENT))
    if facts["faults"]:
        raise InputError(f"{listed(facts['faults'])}\nPlay them again with: {facts['resume']}")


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
        "command": run.command,
        **_extent(run.path, "simulate", [run], run.faults, run.is_complete),
    }


def _study_facts(path: Path) -> Facts:
    file = read_study(path)
    runs, faults = inspect_runs(path, file)
    each = {name: _run_facts(run) for name, run in runs.items()}
    first = next(iter(each.values()), {})
    shared = ("game", "started", "rules_version", "rules_version_now")
    is_complete = file.finished and not faults and all(run.is_complete for run in runs.values())
    facts = {
        "folder": str(path),
        "kind": file.kind,
        **{key: first[key] for key in shared if first},
        "seed": file.options.get("seed"),
        "shard": first.get("shard"),
        "package_version": file.package_version,
        "command": file.command,
        "outputs": file.outputs,
        "runs": each,
        **_extent(path, file.kind, list(runs.values()), faults, is_complete),
    }
    if runs and "edition" in file.notes:
        game = next(iter(runs.values())).plan.game
        return facts | _edition_facts(Edition.from_json(game, file.notes["edition"]))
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
        "repeat": shlex.join(["villagesim", kind, "--repeat", str(path), "--out", _again(path)]),
    }


def _again(path: Path) -> str:
    return f"{path.resolve().name}-again"


def _lines(facts: Facts) -> dict[str, str]:
    get = facts.get
    version = f"villagesim {facts['package_version']}"
    if "rules_version" in facts:
        version += f", rules {facts['rules_version']}"
    if get("rules_version") != get("rules_version_now"):
        version += f". This one has rules {get('rules_version_now')}: a repeat gives other rows"
    cost = f"{say_size(facts['bytes'])}, {say_duration(facts['seconds'])} of play"
    lines = {
        "Made by": facts["command"] or facts["kind"],
        "Game": get("game"),
        "Table": _table(facts) if "bots" in facts else "",
        "Card values": ", ".join(f"{n:,} {source}" for source, n in get("values", {}).items()),
        "Changed": listed([f"{key} = {value}" for key, value in get("changed", {}).items()]),
        "Seed": get("seed"),
        "Shard": get("shard"),
        "Games": f"{_games(facts)} ({cost})" if facts["games"] else "",
        "Runs": "\n".join(
            f"{name}: {_table(run)}; {_games(run)}" for name, run in get("runs", {}).items()
        ),
        "Files": ", ".join(name for name in get("outputs", []) if "/" not in name),
        "Started": get("started"),
        "Version": version,
        "Go on with": facts["resume"],
        "Repeat with": facts["repeat"],
    }
    return {label: str(text) for label, text in lines.items() if text is not None}


def _table(facts: Facts) -> str:
    return ", ".join([f"{facts['players']} players", facts["bots"], *facts["restrictions"]])


def _games(facts: Facts) -> str:
    return f"{facts['games_played']:,} of {facts['games']:,}, {facts['state']}"
