"""`replay`: one game, turn by turn."""

from pathlib import Path

import click

from analysis.cli.options import PATH, format_option
from analysis.cli.output import note, print_table, say
from analysis.tables import markdown_text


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

    Give the game's id, or let the most typical (the default), the closest or the highest-scoring
    game be picked. As CSV or JSON, it is a table of the turns.
    """
    from analysis.report import replay as study

    if chart:
        from analysis.report import pictures  # matplotlib is slow to import

        pictures.check_room(pictures.chart_files(chart), overwrite)
    told = study.replay(folder, game)
    if chart:
        files = pictures.save_chart(told.chart, told.scores, chart, overwrite)
        note(f"Wrote {', '.join(map(str, files))}")
    notes = [f"{told.result}.", "The game ends as recorded.", told.footer]
    if output_format in ("csv", "json"):
        print_table(told.turns, output_format, notes=notes)
        return
    if output_format == "markdown":
        say(f"# {markdown_text(told.title)}\n")
        for heading, lines in told.story:
            items = "".join(f"- {markdown_text(line)}\n" for line in lines)
            say(f"**{markdown_text(heading)}**\n\n{items}")
    else:
        say(f"{told.title}\n\n{told.text}\n")
    print_table(told.score_pad, output_format, title="Score pad", notes=notes)
