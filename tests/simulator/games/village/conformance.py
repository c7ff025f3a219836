"""What the conformance tests need to know of Village."""

from simulator.engine.interface import NOBODY
from tests.simulator.games.village.editions import random_edition
from tests.simulator.games.village.whims import new_player

__all__ = ["new_player", "random_edition", "turn_the_table"]


def turn_the_table(game):
    """Give every player the next seat's number, and change nothing else."""
    players, families, turn = game.players, game.families.raw, game.turn
    families[:players] = families[[players - 1, *range(players - 1)]]
    turn.sellers = (turn.sellers << 1 | turn.sellers >> players - 1) % (1 << players)
    turn.seat = (turn.seat + 1) % players
    for field in ("seat", "starter", "next_starter", "ender"):
        if getattr(game, field) != NOBODY:
            setattr(game, field, (getattr(game, field) + 1) % players)
