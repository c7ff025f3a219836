"""Play My Village on the compiled engine and on the reference rules, and compare every move."""

import time
from collections import Counter

import click

from tests.simulator.games.my_village.crosscheck import (
    FAMILIES,
    MOST_MOVES_PLAYED,
    Disagreement,
    check_game,
    never_reached,
)


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(0, 10_000), default=1.0, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--game", type=click.IntRange(0), help="Check only the game with this number.")
def crosscheck(minutes: float, seed: int, game: int | None) -> None:
    try:
        tally: Counter[object] = check_game(seed, game or 0)  # compiles, before the clock starts
        started, started_cpu = time.monotonic(), time.process_time()
        while game is None and time.monotonic() - started < 60 * minutes:
            tally += check_game(seed, tally["games"])
    except Disagreement as error:
        raise click.ClickException(str(error)) from None
    if game is not None:
        click.echo(f"No disagreement in the {tally['moves']:,} moves of game {game}.")
        return
    families = [family.__name__ for family in FAMILIES]
    missed = never_reached(tally)
    click.echo(f"No disagreement in {tally['games']:,} games and {tally['moves']:,} moves.")
    click.echo(f"Left after {MOST_MOVES_PLAYED:,} moves: {tally['games'] - tally['finished']:,}")
    click.echo("Players: " + ", ".join(f"{n}: {tally['players', n]:,}" for n in (2, 3, 4)))
    click.echo("Editions: " + ", ".join(f"{name}: {tally['edition', name]:,}" for name in families))
    click.echo(f"Cards and kinds of move never reached: {len(missed)}")
    click.echo(f"CPU time: {time.process_time() - started_cpu:,.0f} s")


if __name__ == "__main__":
    crosscheck(prog_name="scripts/crosscheck")
