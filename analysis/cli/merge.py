"""`villagesim merge`"""

from pathlib import Path

import click

from analysis.cli.options import PATH, overwrite_option
from analysis.cli.output import echo
from analysis.cli.reading import matching
from analysis.jobs.merge import merge as merge_folders
from simulator.runs.run_folder import resume_command
from simulator.runs.study_folder import StudyFile, is_study


@click.command()
@click.argument("shards", nargs=-1, required=True, type=PATH, metavar="FOLDER...")
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder to write.")
@overwrite_option
@click.option(
    "--allow-gaps", is_flag=True, help="Join them even if parts are missing. --resume plays those."
)
def merge(shards: tuple[Path, ...], out: Path, overwrite: bool, allow_gaps: bool) -> None:
    """Join the folders that --shard wrote. They are copied, and stay as they are."""
    runs = merge_folders(matching(shards), out, overwrite, allow_gaps)
    played, planned = sum(run.games_played for run in runs), sum(run.plan.games for run in runs)
    echo(f"{out} holds {played:,} of {planned:,} games.")
    if is_study(out):
        echo(f"Finish the study with: {resume_command(out, StudyFile.read(out).kind)}")
    elif played < planned:
        echo(f"Play the others with: {resume_command(out)}")
