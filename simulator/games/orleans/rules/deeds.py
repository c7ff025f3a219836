"""The beneficial deeds, which followers leave the Town Hall or the Gunpowder Tower for."""

from simulator.engine.bits import has, members
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import detail_of, extra_of, subject_of
from simulator.games.orleans.rules.crowds import count_of, kinds_in, one
from simulator.games.orleans.rules.development import develop
from simulator.games.orleans.rules.moves import (
    FOR_COINS,
    FOR_DEVELOPMENT,
    deed_of,
    donation,
    reward_of,
)
from simulator.games.orleans.rules.names import MAX_DEEDS, MAX_SPACES
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import crowd_at, lift
from simulator.games.orleans.rules.position import Phase, Player, Position

REWARDS = 2  # coins or development


@jit
def wanted_trades(game: Position) -> int:
    """The set of trades that some deed has a space for."""
    wanted = 0
    for deed in range(MAX_DEEDS):
        wanted |= game.deeds[deed]
    return kinds_in(wanted)


@jit
def offer_donations(
    game: Position, edition: Packed, player: Player, hall: int, last: int, moves: Moves
) -> None:
    """Offer the donations that do not come before `last`, which is 0 for the first of an action."""
    for trade in members(kinds_in(crowd_at(edition, player, hall))):
        for deed in range(edition.deed_count):
            if count_of(game.deeds[deed], trade):
                move = donation(hall, trade, deed, FOR_COINS)
                offer_if(_rank(move) >= _rank(last), moves, move)
                move = donation(hall, trade, deed, FOR_DEVELOPMENT)
                teaches = edition.deeds[deed].development > 0
                offer_if(teaches and _rank(move) >= _rank(last), moves, move)


@jit
def donate(game: Position, edition: Packed, player: Player, move: int) -> None:
    hall, trade, deed = subject_of(move), detail_of(move), deed_of(move)
    for space in range(MAX_SPACES):
        if player.sites[hall].holds[space] == trade:
            lift(edition, player, hall, space)
            break
    player.followers -= one(trade)
    game.deeds[deed] -= one(trade)
    player.citizens += int(game.deeds[deed] == 0)
    if reward_of(move) == FOR_COINS:
        player.coins += edition.deeds[deed].coins
    else:
        develop(game, edition, player, edition.deeds[deed].development)
    game.turn.last = move
    game.phase = Phase.DONATE if has(player.staffed, hall) else Phase.ACTION_DONE


@jit
def _rank(move: int) -> int:
    """A donation's place in their order: by trade, then deed, then reward."""
    return detail_of(move) * MAX_DEEDS * REWARDS + extra_of(move)
