"""What the conformance tests need to know of Orléans."""

from tests.simulator.games.orleans.editions import random_edition
from tests.simulator.games.orleans.whims import new_player

__all__ = ["new_player", "random_edition", "turn_the_table"]


def turn_the_table(game):
    """Give every player the next seat's number, and change nothing else."""
    players = game.players
    for by_seat in (game.seats.raw, game.torture_draws.raw):
        by_seat[:players] = by_seat[[players - 1, *range(players - 1)]]
    game.passed = (game.passed << 1 | game.passed >> players - 1) % (1 << players)
    game.seat, game.starter = (game.seat + 1) % players, (game.starter + 1) % players
