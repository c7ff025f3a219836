"""The final scoring and the tie-break."""

from typing import NamedTuple

from simulator.core.bits import size
from simulator.core.game import score, tiebreak
from simulator.core.jit import implements, jit
from simulator.games.orleans.development import status_of
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.names import GOOD_TYPES
from simulator.games.orleans.state import Orleans


class ScorePad(NamedTuple):
    coins: int
    goods: int
    stations: int
    citizens: int
    extra: int


@jit
def station_lead(game: Orleans, seat: int) -> int:
    """Over the rival who has built most."""
    most = 0
    for other in range(game.players):
        most = max(most, size(game.seats[other].stations) * int(other != seat))
    return size(game.seats[seat].stations) - most


@jit
def citizens_of(game: Orleans, edition: Edition, seat: int) -> int:
    """With the one for most stations, as if the game ended now."""
    bonus = edition.most_stations_citizens * int(station_lead(game, seat) > 0)
    return game.seats[seat].citizens + bonus


@jit
def score_pad(game: Orleans, edition: Edition, seat: int) -> ScorePad:
    player, goods = game.seats[seat], 0
    for good in range(GOOD_TYPES):
        goods += player.goods[good] * edition.good_points[good]
    status = status_of(edition, player)
    return ScorePad(
        player.coins * edition.coin_points,
        goods,
        size(player.stations) * status,
        citizens_of(game, edition, seat) * status,
        player.extra_points,
    )


@jit
def points_of(game: Orleans, edition: Edition, seat: int) -> int:
    pad = score_pad(game, edition, seat)
    return pad.coins + pad.goods + pad.stations + pad.citizens + pad.extra


@implements(score)
def _score(game: Orleans, edition: Edition, seat: int) -> int:
    return points_of(game, edition, seat)


@implements(tiebreak)
def _tiebreak(game: Orleans, edition: Edition, seat: int) -> int:
    return game.seats[seat].development
