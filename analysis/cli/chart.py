"""villagesim chart"""

from pathlib import Path

import click

from analysis.cli.options import PATH, game_option, overwrite_option
from analysis.cli.output import note, say
from analysis.cli.reading import margin_option, print_names, where_option


@click.command()
@click.argument("words", nargs=-1, metavar="RUN... NAME[,NAME...]")
@click.option("--out", type=PATH, metavar="FILE", help="The picture: .png, .svg or .pdf.")
@click.option("--list", "listing", is_flag=True, help="Name the charts, of RUN if one is given.")
@click.option("--title", help="In place of the finding.")
@click.option("--size", default="1280", show_default=True, metavar="W[xH]", help="In pixels.")
@where_option
@margin_option
@overwrite_option
@game_option
def chart(
    words: tuple[str, ...],
    out: Path | None,
    listing: bool,
    title: str | None,
    size: str,
    where: tuple[str, ...],
    margin: float,
    overwrite: bool,
    game: str,
) -> None:
    """Draw a chart, with its numbers as CSV and its alt text beside it.

    Several player counts, runs or names become panels of one chart.

    \b
    villagesim chart out church --out church.png
    villagesim chart before after seat --out seats.svg --size 1200x675
    """
    from analysis.report.pictures import chart_names, parse_size, write_chart
    from analysis.report.plain.questions import catalogue
    from simulator.games import find_game

    paths = [PATH.convert(word, None, None) for word in (words if listing else words[:-1])]
    if listing and paths:
        print_names(chart_names(paths))
    elif listing:
        print_names({question.name: question.text for question, _ in catalogue(find_game(game))})
        note("The folder of an experiment has more: villagesim chart DIR --list")
    elif not paths or out is None:
        raise click.UsageError("Give a run, a chart's name and --out FILE, or use --list.")
    else:
        pixels = parse_size(size)
        drawn, files = write_chart(paths, words[-1], out, margin, where, title, pixels, overwrite)
        say(drawn.alt_text)
        note(f"Wrote {', '.join(map(str, files))}")
