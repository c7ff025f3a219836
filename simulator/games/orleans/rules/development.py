"""The development track."""

from simulator.engine.bits import first, has, size
from simulator.engine.jit import jit
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position


@jit
def status_of(edition: Packed, player: Player) -> int:
    return edition.status[player.development]


@jit
def develop(game: Position, edition: Packed, player: Player, steps: int) -> None:
    space = min(player.development + steps, edition.development.last_space)
    reached = game.development_citizens & first(space + 1)
    game.development_citizens -= reached
    player.citizens += size(reached)
    player.coins += edition.coins_so_far[space] - edition.coins_so_far[player.development]
    player.development = space


@jit
def may_step_back(edition: Packed, player: Player) -> bool:
    """Whether the marker may step back.

    It never moves from or onto a coin space, so that each pays a player once.
    """
    space, paying = player.development, edition.development.coin_spaces
    return space > 0 and not has(paying, space) and not has(paying, space - 1)
