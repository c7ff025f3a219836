"""`extract`: a sample of games as a table of events."""

import math
from pathlib import Path

import click

from analysis import defaults
from analysis.cli.options import PATH, Count, seed_option, workers_option
from analysis.cli.output import note, say
from analysis.cli.progress import Meter
from analysis.words import counted
from simulator.errors import InputError
from simulator.files.saving import check_new_file
from simulator.play.plan import draw_seed
from simulator.runs.chunks import FOLDER
from simulator.runs.run_folder import is_run


@click.command()
@click.argument("folder", type=PATH, metavar="RUN")
@click.option(
    "--sample",
    type=Count(),
    default=defaults.EXTRACT_GAMES,
    show_default=True,
    help="Games to replay.",
)
@click.option(
    "--out", type=PATH, default="events.parquet", show_default=True, help="The file to write."
)
@seed_option
@workers_option
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def extract(
    folder: Path, sample: int, out: Path, seed: int | None, workers: int | None, overwrite: bool
) -> None:
    """Replay a random sample of a run's games into a Parquet table with a row for each decision."""
    from analysis.studies.replays.extract import write_events
    from analysis.studies.replays.recorded import replayable_run

    run = replayable_run(folder)
    if any(each.name == FOLDER and is_run(each.parent) for each in out.resolve().parents):
        raise InputError(f"{out} would be taken for games of a run. Write it somewhere else.")
    check_new_file(out, overwrite)
    games, meter = min(sample, run.games_played), Meter()
    if games < sample:
        note(f"The run has only {counted(games, 'game')}, so all are taken.")
    if seed is None:
        seed = draw_seed()
        note(f"Seed: {seed}")
    try:
        events = write_events(
            run,
            games,
            seed,
            out,
            overwrite=overwrite,
            workers=workers,
            on_progress=lambda done: meter.update(done, games, math.inf),
        )
    finally:
        meter.pause()
    say(f"Wrote {counted(events, 'event')} of {counted(games, 'game')} to {out}.")
