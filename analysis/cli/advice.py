"""`analyse`, `review`, `openings` and `picture`. Each imports its job late, for --help."""

from pathlib import Path
from typing import Any

import click

from analysis.cli.long_runs import requesting
from analysis.cli.options import PATH, format_option, workers_option
from analysis.cli.output import echo, note, print_table
from analysis.cli.progress import Meter
from analysis.requests import AnalyseRequest, OpeningsRequest, PictureRequest, ReviewRequest

SOURCE = (
    click.argument("source", type=PATH, metavar="FILE|RUN"),
    click.argument("game_id", required=False, metavar="[GAME_ID]"),
)


@requesting(AnalyseRequest, *SOURCE, workers_option, format_option)
def analyse(source: Path, game_id: str | None, output_format: str, **given: Any) -> None:
    """Find the best turns in a position, with the chance of winning after each.

    FILE is a position, or a game saved by `play`. RUN is a folder of games: give a
    game's number and a --turn.
    """
    from analysis.jobs import advice
    from analysis.report.advice_text import turns_notes, turns_table
    from analysis.report.board import board_lines, describe, heading
    from analysis.report.footer import values_text

    state, table = advice.analyse(source, game_id, AnalyseRequest.of(given), Meter())
    notes = [*turns_notes(table), values_text(state.edition)]
    if output_format in ("csv", "json"):
        print_table(table, output_format, notes=notes[-2:])
        return
    if output_format == "table":
        board = describe(state)
        echo("\n".join([*board_lines(board, 100), *heading(board, 100), ""]))
    print_table(turns_table(table), output_format, title=f"Seat {state.seat}'s turn", notes=notes)


@requesting(ReviewRequest, *SOURCE, workers_option)
def review(source: Path, game_id: str | None, **given: Any) -> None:
    """Write a web page on one game: its win chances, its costliest turns and its boards.

    FILE is a game saved by `play`. RUN is a folder of games: give a game's number, or typical,
    closest or highest.
    """
    from analysis.jobs import advice
    from analysis.report.review import verdicts

    request = ReviewRequest.of({"out": "review.html"} | given)
    note("Thinking about every turn.")
    echo("\n".join(verdicts(advice.review(source, game_id, request, Meter()))))
    echo(f"Review: {request.out}")


@requesting(OpeningsRequest, workers_option, format_option)
def openings(output_format: str, **given: Any) -> None:
    """List the best first turns of each seat. In My Village, that is by what the dice show."""
    from analysis.jobs import advice
    from analysis.report.advice_text import OPENINGS_NOTES, openings_table
    from analysis.report.footer import values_text

    edition, table = advice.openings(request := OpeningsRequest.of(given), Meter())
    shown = table if output_format in ("csv", "json") else openings_table(table)
    title = f"{edition.game.title}: openings for {request.players} players"
    print_table(shown, output_format, title=title, notes=[*OPENINGS_NOTES, values_text(edition)])


@requesting(
    PictureRequest,
    *SOURCE,
    click.option("--out", type=PATH, required=True, metavar="FILE", help="A .png, .svg or .pdf."),
    click.option("--overwrite", is_flag=True, help="Replace the picture if villagesim drew it."),
)
def picture(source: Path, game_id: str | None, out: Path, overwrite: bool, **given: Any) -> None:
    """Draw a position as a board. Name the position as for `analyse`."""
    from analysis.report.advice import save_picture
    from analysis.studies.advice.sources import open_position

    state, _ = open_position(source, game_id, PictureRequest.of(given).turn)
    save_picture(state, out, overwrite)
    echo(f"Wrote {out}")
