"""`analyse`, `review`, `openings` and `picture`. Each imports its job late, for --help."""

from pathlib import Path
from typing import Any

import click

from analysis import defaults
from analysis.cli.long_runs import duration
from analysis.cli.options import (
    PATH,
    Count,
    Decorator,
    edition_options,
    format_option,
    practice_option,
    workers_option,
)
from analysis.cli.output import echo, note, print_table
from analysis.cli.progress import Meter
from simulator.editions.edition import Edition
from simulator.engine.luck import MAX_SEED

source_argument = click.argument("source", type=PATH, metavar="FILE|RUN")
game_argument = click.argument("game_id", required=False, metavar="[GAME_ID]")
turn_option = click.option(
    "--turn", type=Count(), help="Of a game: the turn, as `replay --format csv` numbers them."
)
seed_option = click.option("--seed", type=Count(0, MAX_SEED), help="Of the imagined dice.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace our earlier file.")


def time_option(seconds: float) -> Decorator:
    text = f"Think for this long, such as 1m.  [default: {seconds:g}s]"
    return click.option("--for", "seconds", callback=duration, metavar="TIME", help=text)


@click.command()
@source_argument
@game_argument
@turn_option
@time_option(defaults.ANALYSE_SECONDS)
@click.option("--games", type=Count(), help="Play so many games on, which a seed can repeat.")
@seed_option
@workers_option
@practice_option
@format_option
def analyse(output_format: str, **given: Any) -> None:
    """Rank the whole turns of a position by their win chances.

    FILE is a position, or a game saved by `play`. Of a RUN, give a game's id and a --turn.
    """
    from analysis.jobs import advice
    from analysis.report.advice_text import turns_notes, turns_table
    from analysis.report.board import board_lines, describe, heading
    from analysis.report.footer import values_text

    state, table = advice.analyse(**given, progress=Meter())
    notes = [*turns_notes(table), values_text(state.edition)]
    if output_format in ("csv", "json"):
        print_table(table, output_format, notes=notes[-2:])
        return
    if output_format == "table":
        board = describe(state)
        echo("\n".join([*board_lines(board, 100), *heading(board, 100), ""]))
    print_table(turns_table(table), output_format, title=f"Seat {state.seat}'s turn", notes=notes)


@click.command()
@source_argument
@game_argument
@click.option("--out", type=PATH, default="review.html", show_default=True, help="The page.")
@overwrite_option
@time_option(defaults.REVIEW_SECONDS)
@seed_option
@workers_option
@practice_option
def review(**given: Any) -> None:
    """Write an offline page on one game: its win chances, its costliest turns and its boards.

    FILE is a game saved by `play`. Of a RUN, give a game's id, or typical, closest or highest.
    """
    from analysis.jobs import advice
    from analysis.report.review import verdicts

    note("Thinking about every turn.")
    found = advice.review(**given, progress=Meter())
    echo("\n".join(verdicts(found)))
    echo(f"Review: {given['out']}")


@click.command()
@edition_options
@click.option("--players", type=int, default=2, show_default=True, help="Players at the table.")
@click.option(
    "--deals",
    type=Count(),
    default=defaults.OPENING_DEALS,
    show_default=True,
    help="Starts to try.",
)
@click.option("--out", type=PATH, metavar="FILE", help="Also write a page to print: .html.")
@overwrite_option
@seed_option
@workers_option
@practice_option
@format_option
def openings(edition: Edition, output_format: str, **given: Any) -> None:
    """List the best first turns of each seat. In My Village, that is by what the dice show."""
    from analysis.jobs import advice
    from analysis.report.advice_text import OPENINGS_NOTES, openings_table
    from analysis.report.footer import values_text

    table = advice.openings(edition, **given, progress=Meter())
    shown = table if output_format in ("csv", "json") else openings_table(table)
    title = f"{edition.game.title}: openings for {given['players']} players"
    print_table(shown, output_format, title=title, notes=[*OPENINGS_NOTES, values_text(edition)])


@click.command()
@source_argument
@game_argument
@turn_option
@click.option("--out", type=PATH, required=True, metavar="FILE", help="A .png, .svg or .pdf.")
@overwrite_option
def picture(
    source: Path, game_id: str | None, turn: int | None, out: Path, overwrite: bool
) -> None:
    """Draw a position as a board. It takes what `analyse` takes."""
    from analysis.report.advice import save_picture
    from analysis.studies.advice.sources import open_position

    save_picture(open_position(source, game_id, turn)[0], out, overwrite)
    echo(f"Wrote {out}")
