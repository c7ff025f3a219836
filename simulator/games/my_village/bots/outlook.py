"""How long the game will last, and what coins, story points and time are therefore worth."""

from typing import NamedTuple

from simulator.engine.bits import size
from simulator.engine.interface import MIN_SCORE, progress, score
from simulator.engine.jit import implements, jit
from simulator.engine.weights import ramp
from simulator.games.my_village.bots.weights import Weights
from simulator.games.my_village.rules.names import COIN_SPACE, PROFESSION_COUNT
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position, Village

TIME_PER_TURN = 2.0  # roughly, among fitted players
LONG_GAME = 60  # rounds, after which time gets ever cheaper, so that no game stalls
Prices = tuple[float, float, float, float, float, float, float]


class Outlook(NamedTuple):
    """The position as the player to move sees it. Prices are in points."""

    game: Position
    edition: Packed
    village: Village
    weights: Weights
    turns_left: float  # after this one
    future: float  # 1 while plans can still pay off, and 0 in the last turn
    danger: float  # how near the rat is, from 0 to 1
    coin: float
    story: float
    time: float
    death: float


@implements(progress)
def _progress(game: Position, edition: Packed) -> float:
    whole = (edition.table.deaths_to_end + (game.players - 1) / 2) * edition.life_track
    return max(1 - time_left(game, edition) / whole, 0.0)


@jit
def time_left(game: Position, edition: Packed) -> float:
    """What all players together will still pay before the last death."""
    deaths = edition.table.deaths_to_end - game.deaths
    if deaths <= 0:
        return 0.0
    paid = 0
    for seat in range(game.players):
        paid += game.villages[seat].clock
    # When the game ends, the other players will be half way round on average.
    return max((deaths + (game.players - 1) / 2) * edition.life_track - paid, 1.0)


@jit
def prices(game: Position, edition: Packed, weights: Weights) -> Prices:
    """The numbers of an `Outlook`. Compiled code cannot return one whole: it holds records."""
    village = game.villages[game.seat]
    turns = time_left(game, edition) / (TIME_PER_TURN * game.players)
    turns += int(game.turns_this_round + game.players < edition.turns_per_round)
    future = ramp(turns, weights.horizon)
    danger = game.rat / edition.table.rat_distance
    coin = weights.coin * (0.1 + 0.9 * future) / (1 + abs(weights.coin_glut) * village.coins)
    can_bank = ramp(turns, 1.0 if village.headman == COIN_SPACE else 2.5)
    story = (weights.story - weights.story_rat * danger) * can_bank
    laborer = -edition.day_laborer_prestige * int(size(village.villagers) == 1)
    death = weights.death * future + weights.last_villager * laborer
    time = _time_price(game, edition, weights) * min(turns + 0.05, 1.0)
    return turns, future, danger, coin, story, time, death


@jit
def time_cost(outlook: Outlook, time: int) -> float:
    dies = outlook.village.clock + time >= outlook.edition.life_track
    return time * outlook.time + int(dies) * outlook.death


@jit
def _time_price(game: Position, edition: Packed, weights: Weights) -> float:
    village, rival = game.villages[game.seat], MIN_SCORE
    for seat in range(game.players):
        rival = rival if seat == game.seat else max(rival, score(game, edition, seat))
    lead = min(max((score(game, edition, game.seat) - rival) / 10, -2.0), 2.0)
    people = size(village.villagers) + int(village.left_pupil) + int(village.right_pupil)
    price = weights.time + weights.time_per_death * (PROFESSION_COUNT - people)
    return price - weights.time_when_ahead * lead - max(game.round - LONG_GAME, 0) / 10
