"""The final scoring and the tie-break."""

from typing import NamedTuple

from simulator.engine.bits import size
from simulator.engine.interface import MAX_SEATS, score, tiebreak
from simulator.engine.jit import implements, jit
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.names import GOOD_TYPES
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Position


class ScorePad(NamedTuple):
    coins: int
    goods: int
    stations: int
    citizens: int
    extra: int


@jit
def station_lead(game: Position, seat: int) -> int:
    """A seat's lead in stations over the rival who has built most."""
    most = 0
    for other in range(MAX_SEATS):  # an empty seat has none
        most = max(most, size(game.seats[other].stations) * int(other != seat))
    return size(game.seats[seat].stations) - most


@jit
def citizens_of(game: Position, edition: Packed, seat: int) -> int:
    """A seat's citizens, including the one for most stations as if the game ended now."""
    bonus = edition.most_stations_citizens * int(station_lead(game, seat) > 0)
    return game.seats[seat].citizens + bonus


@jit
def score_pad(game: Position, edition: Packed, seat: int) -> ScorePad:
    player, goods = game.seats[seat], 0
    for good in range(GOOD_TYPES):
        goods += player.goods[good] * edition.goods[good].points
    status = status_of(edition, player)
    return ScorePad(
        player.coins * edition.coin_points,
        goods,
        size(player.stations) * status,
        citizens_of(game, edition, seat) * status,
        player.extra_points,
    )


@jit
def points_of(game: Position, edition: Packed, seat: int) -> int:
    pad = score_pad(game, edition, seat)
    return pad.coins + pad.goods + pad.stations + pad.citizens + pad.extra


@implements(score)
def _score(game: Position, edition: Packed, seat: int) -> int:
    return points_of(game, edition, seat)


@implements(tiebreak)
def _tiebreak(game: Position, edition: Packed, seat: int) -> int:
    return game.seats[seat].development
