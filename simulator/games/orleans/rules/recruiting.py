"""Recruiting followers, the six tracks, and the place tiles that traders bring."""

from simulator.engine.bits import has, members, without
from simulator.engine.jit import jit
from simulator.games.orleans.rules.crowds import kinds_in, one
from simulator.games.orleans.rules.development import develop
from simulator.games.orleans.rules.names import (
    BOATMAN,
    CRAFTSMAN,
    FARMER,
    MONK,
    PILGRIMAGE,
    SCHOLAR,
    TRADER,
)
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import add_place
from simulator.games.orleans.rules.position import Phase, Player, Position


@jit
def next_reward(edition: Packed, player: Player, trade: int) -> int:
    """The reward for the next step on a track, which must have one left."""
    return edition.tracks[trade].rewards[player.tracks[trade] + 1]


@jit
def tiles_for(game: Position, edition: Packed, player: Player, category: int) -> int:
    return game.tiles & edition.tiles_up_to[category] & ~player.orders.banned_tiles


@jit
def recruitable(game: Position, edition: Packed, player: Player, trades: int) -> int:
    """The trades in a set that the player could recruit now."""
    allowed = 0
    for trade in members(trades & kinds_in(game.followers)):
        has_step = player.tracks[trade] < edition.tracks[trade].steps
        allowed |= int(has_step and _has_reward(game, edition, player, trade)) << trade
    return allowed


@jit
def recruit(game: Position, edition: Packed, player: Player, trade: int) -> None:
    game.followers -= one(trade)
    player.followers += one(trade)
    player.bag += one(trade)
    if trade != MONK and not has_run_out(game, edition, player, trade):
        _give_reward(game, edition, player, trade, next_reward(edition, player, trade))
    player.tracks[trade] += 1
    if player.tracks[trade] == edition.tracks[trade].citizen and has(game.track_citizens, trade):
        game.track_citizens = without(game.track_citizens, trade)
        player.citizens += 1


@jit
def tiles_on_offer(game: Position, edition: Packed, player: Player) -> int:
    """The place tiles that the trader just recruited may bring."""
    tiles = tiles_for(game, edition, player, edition.tracks[TRADER].rewards[player.tracks[TRADER]])
    return tiles & player.orders.pursued_tiles or tiles


@jit
def take_tile(game: Position, edition: Packed, player: Player, place: int) -> None:
    game.tiles = without(game.tiles, place)
    add_place(edition, player, place)


@jit
def take_good(game: Position, player: Player, good: int) -> None:
    game.goods[good] -= 1
    player.goods[good] += 1


@jit
def take_technology(game: Position, player: Player) -> None:
    game.technology -= 1
    player.technology += 1


@jit
def has_run_out(game: Position, edition: Packed, player: Player, trade: int) -> bool:
    """Whether the supply lacks the good or the technology that the recruit would bring."""
    if trade == FARMER:
        return game.goods[next_reward(edition, player, trade)] == 0
    return trade == CRAFTSMAN and game.technology == 0


@jit
def _has_reward(game: Position, edition: Packed, player: Player, trade: int) -> bool:
    if has_run_out(game, edition, player, trade):
        return edition.rulings.recruit_without_bonus
    if trade == TRADER:
        return tiles_for(game, edition, player, next_reward(edition, player, trade)) != 0
    return trade != MONK or game.event != PILGRIMAGE


@jit
def _give_reward(game: Position, edition: Packed, player: Player, trade: int, reward: int) -> None:
    """Give a recruit's reward.

    A knight's reward is read from the track when followers are drawn, so none is given here.
    """
    if trade == FARMER:
        take_good(game, player, reward)
    elif trade == BOATMAN:
        player.coins += reward
    elif trade == CRAFTSMAN:
        take_technology(game, player)
    elif trade == TRADER:
        game.phase = Phase.TILE
    elif trade == SCHOLAR:
        develop(game, edition, player, reward)
