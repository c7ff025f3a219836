"""`replay` and `extract`, which play a run's games again."""

import math
from pathlib import Path

import click

from analysis import defaults
from analysis.cli.options import PATH, Count, format_option, seed_option, workers_option
from analysis.cli.output import echo, note, print_table
from analysis.cli.progress import Meter
from analysis.tables import markdown_text
from analysis.words import counted
from simulator.errors import InputError
from simulator.files.saving import check_new_file
from simulator.play.plan import draw_seed
from simulator.runs.chunks import FOLDER
from simulator.runs.run_folder import is_run


@click.command()
@click.argument("folder", type=PATH, metavar="RUN")
@click.argument("game", default="typical", metavar="[GAME_ID|typical|closest|highest]")
@click.option(
    "--chart", type=PATH, metavar="FILE", help="Also draw the scores over time: .png, .svg or .pdf."
)
@click.option("--overwrite", is_flag=True, help="Replace the chart's files if they exist.")
@format_option
def replay(
    folder: Path, game: str, chart: Path | None, overwrite: bool, output_format: str
) -> None:
    """Retell one of a run's games, with its score pad, and check that it ends as recorded.

    RUN is a folder of games. Give a game's number, or ask for the most typical (the default), the
    closest or the highest-scoring one. As CSV or JSON, it is a table of the turns.
    """
    from analysis.report import replay as study

    if chart:
        from analysis.report import pictures  # matplotlib is slow to import

        pictures.check_chart(chart, overwrite)
    told = study.replay(folder, game)
    if chart:
        files = pictures.save_chart(told.chart, told.scores, chart, overwrite)
        note(f"Wrote {', '.join(map(str, files))}")
    notes = [f"{told.result}.", "The game ends as recorded.", told.footer]
    if output_format in ("csv", "json"):
        print_table(told.turns, output_format, notes=notes)
        return
    if output_format == "markdown":
        echo(f"# {markdown_text(told.title)}\n")
        for heading, lines in told.story:
            items = "".join(f"- {markdown_text(line)}\n" for line in lines)
            echo(f"**{markdown_text(heading)}**\n\n{items}")
    else:
        echo(f"{told.title}\n\n{told.text}\n")
    print_table(told.score_pad, output_format, title="Score pad", notes=notes)


@click.command()
@click.argument("folder", type=PATH, metavar="RUN")
@click.option(
    "--sample",
    type=Count(),
    default=defaults.EXTRACT_GAMES,
    show_default=True,
    help="How many games to pick.",
)
@click.option(
    "--out",
    type=PATH,
    default="events.parquet",
    show_default=True,
    metavar="FILE",
    help="A .csv for a spreadsheet, or a far smaller .parquet for programs.",
)
@seed_option
@workers_option
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def extract(
    folder: Path, sample: int, out: Path, seed: int | None, workers: int | None, overwrite: bool
) -> None:
    """Write a table with a row for each decision in some games, picked at random from RUN."""
    from analysis.studies.replays.extract import write_events
    from analysis.studies.replays.recorded import replayable_run

    run = replayable_run(folder)
    if any(each.name == FOLDER and is_run(each.parent) for each in out.resolve().parents):
        raise InputError(f"{out} would be taken for games of a run. Write it somewhere else.")
    check_new_file(out, overwrite, ["parquet", "csv"] if out.suffix else ())
    games, meter = min(sample, run.games_played), Meter()
    if games < sample:
        note(f"The run has only {counted(games, 'game')}, so all are taken.")
    if seed is None:
        seed = draw_seed()
        note(f"Seed: {seed}")
    try:
        events = write_events(
            run, games, seed, out, workers, lambda done: meter.update(done, games, math.inf)
        )
    finally:
        meter.pause()
    echo(f"Wrote {counted(events, 'event')} of {counted(games, 'game')} to {out}.")
