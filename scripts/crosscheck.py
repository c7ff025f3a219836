"""Play a game on the compiled engine and on the reference rules, and compare every move."""

import time
from collections import Counter

import click

from simulator.games import DEFAULT_GAME, PACKAGES
from tests.simulator.games.crosscheck import BOUND, Disagreement
from tests.simulator.games.kits import kit_of


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(0, 10_000), default=1.0, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--game", type=click.Choice(list(PACKAGES)), default=DEFAULT_GAME, show_default=True)
@click.option("--number", type=click.IntRange(0), help="Check only the game with this number.")
def crosscheck(minutes: float, seed: int, game: str, number: int | None) -> None:
    check = kit_of(game, "crosscheck").Check
    try:
        tally: Counter[object] = check.play(seed, number or 0)  # compiles, off the clock
        started, started_cpu = time.monotonic(), time.process_time()
        while number is None and time.monotonic() - started < 60 * minutes:
            tally += check.play(seed, tally["games"])
    except Disagreement as error:
        raise click.ClickException(str(error)) from None
    if number is not None:
        click.echo(f"No disagreement in the {tally['moves']:,} moves of game {number}.")
        return
    families = [family.__name__ for family in check.editions.families]
    missed = check.never_reached(tally)
    click.echo(f"No disagreement in {tally['games']:,} games and {tally['moves']:,} moves.")
    unfinished = tally["games"] - tally["finished"]
    click.echo(f"Left after {check.most_moves:,} moves: {unfinished:,}")
    click.echo("Players: " + ", ".join(f"{n}: {tally['players', n]:,}" for n in (2, 3, 4)))
    click.echo("Editions: " + ", ".join(f"{name}: {tally['edition', name]:,}" for name in families))
    bound = sum(tally[BOUND, sort] for sort in set(check.sorts()))
    click.echo(f"Games in which a restriction made a difference: {bound:,}")
    click.echo(f"Components, kinds of move and restrictions never reached: {len(missed)}")
    click.echo(f"CPU time: {time.process_time() - started_cpu:,.0f} s")


if __name__ == "__main__":
    crosscheck(prog_name="scripts/crosscheck")
