"""What an experiment grants the tested player by number."""

from simulator.engine.jit import subroutine
from simulator.games.orleans.rules.crowds import count_of, one
from simulator.games.orleans.rules.development import develop
from simulator.games.orleans.rules.experiment import Purse
from simulator.games.orleans.rules.names import MONK
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position

LATE_ROUND = 13  # a late gift comes at the start of this round


@subroutine
def give(game: Position, edition: Packed, player: Player, gift: Purse) -> None:
    player.coins += gift.coins
    player.extra_points += gift.points
    if gift.development:
        develop(game, edition, player, gift.development + 0)
    monks = min(gift.monks, count_of(game.followers, MONK)) * one(MONK)
    game.followers -= monks
    player.followers += monks
    player.bag += monks
    technology = min(gift.technology, game.technology)
    game.technology -= technology
    player.technology += technology
