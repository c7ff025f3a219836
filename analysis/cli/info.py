"""`villagesim info`"""

import json
from pathlib import Path

import click
from rich.filesize import decimal as format_size

from analysis.cli.options import PATH
from analysis.cli.output import echo
from analysis.jobs.info import Facts, facts_of
from simulator.errors import InputError
from simulator.runs.run_folder import listed
from simulator.text.durations import format_duration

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
    """Tell what games a folder holds, how far they got, and the command that repeats them.

    Every file of games is checked. If one is damaged or missing, the exit code is 2.
    """
    facts = facts_of(folder)
    if output_format == "json":
        echo(json.dumps(facts, indent=1))
    else:
        for label, text in _lines(facts).items():
            if text:
                echo(f"{label + ':':<{INDENT}}" + text.replace("\n", "\n" + " " * INDENT))
    if facts["faults"]:
        raise InputError(f"{listed(facts['faults'])}\nPlay them again with: {facts['resume']}")


def _lines(facts: Facts) -> dict[str, str]:
    get = facts.get
    version = f"villagesim {facts['package_version']}"
    if "rules_version" in facts:
        version += f", rules {facts['rules_version']}"
    if get("rules_version") != get("rules_version_now"):
        version += f". This one has rules {get('rules_version_now')}: a repeat gives other rows"
    cost = f"{format_size(facts['bytes'])}, {format_duration(facts['seconds'])} of play"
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
