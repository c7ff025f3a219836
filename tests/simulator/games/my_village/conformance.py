"""What the conformance tests need to know of My Village."""

from tests.simulator.games.my_village.editions import random_edition
from tests.simulator.games.my_village.whims import new_player

__all__ = ["new_player", "random_edition", "turn_the_table"]


def turn_the_table(game):
    """Give every player the next seat's number, and change nothing else."""
    players, villages = game.players, game.villages.raw
    villages[:players] = villages[[players - 1, *range(players - 1)]]
    for owner, field in (
        (game, "seat"),
        (game, "starter"),
        (game, "hand_owner"),
        (game.turn, "seat"),
    ):
        setattr(owner, field, (getattr(owner, field) + 1) % players)
