"""How a player expects the game to end, and so what coins, goods and development are worth."""

from typing import NamedTuple

from simulator.engine.bits import first, has, size
from simulator.engine.jit import jit, subroutine
from simulator.engine.weights import ramp
from simulator.games.orleans.bots.weights import Weights
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.hourglass import amount_of, food_count
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position
from simulator.games.orleans.rules.scoring import station_lead

# The glut is full once a player expects so many steps beyond the end of the development track.
GLUT_STEPS = 10
ROUNDS_A_STATION = 4  # how fast a lead in stations can be lost


class Prospects(NamedTuple):
    left: float  # rounds after this one
    coin: float  # the worth in points of a coin, and below of a citizen and a station
    citizen: float
    station: float
    status: float  # the worth of a rise in status by one
    step: float  # the average worth of a step of development
    demand: int  # crowd: how often the player's places will ask for each trade


class Outlook(NamedTuple):
    game: Position
    edition: Packed
    player: Player
    weights: Weights
    worth: Prospects


@jit
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@jit
def status_per_step(edition: Packed) -> float:
    return (edition.status[edition.development.last_space] - 1) / edition.development.last_space


@jit
def final_status(edition: Packed, player: Player, steps_to_come: float) -> float:
    reach = min(player.development + steps_to_come, edition.development.last_space)
    return max(float(status_of(edition, player)), 1 + reach * status_per_step(edition))


@jit
def prospects(game: Position, edition: Packed, weights: Weights, demand: int) -> Prospects:
    player, left = game.seats[game.seat], float(edition.rounds - game.round)
    steps_to_come = weights.development_pace * left
    status = final_status(edition, player, steps_to_come)
    holdings = size(player.stations) + player.citizens + weights.holdings_due
    holdings += weights.holdings_pace * left
    glut = clamp(
        (player.development + steps_to_come - edition.development.last_space) / GLUT_STEPS, 0.0, 1.0
    )
    step = holdings * status_per_step(edition) * weights.development
    coin, citizen = weights.coin * edition.coin_points, weights.citizen * status
    trading_days = amounts_due(game, edition, names.TRADING_DAY)
    is_close = abs(station_lead(game, game.seat)) <= 1 + left / ROUNDS_A_STATION
    race = weights.station_race * citizen * edition.most_stations_citizens * int(is_close)
    station = weights.station * status + trading_days * coin + race
    step *= 1 - weights.development_glut * glut
    return Prospects(left, coin, citizen, station, holdings, step, demand)


@jit
def events_due(game: Position, event: int) -> int:
    """How many of an event's tiles are still to come, including this round's."""
    return game.events[event] + int(game.event == event)


@jit
def amounts_due(game: Position, edition: Packed, event: int) -> int:
    """The sum over an event's tiles that are to come, with this round's."""
    printed, total = edition.events[event], 0
    for later in range(events_due(game, event)):
        total += printed.amounts[printed.count - later]
    return total


@subroutine
def development_worth(outlook: Outlook, steps: int) -> float:
    """The worth of some steps.

    While rounds are left all count alike, and at the end only one to a new status counts.
    """
    edition, worth, weights = outlook.edition, outlook.worth, outlook.weights
    start = outlook.player.development
    end = min(start + steps, edition.development.last_space)
    coins = edition.coins_so_far[end] - edition.coins_so_far[start]
    citizens = size(outlook.game.development_citizens & first(end + 1))
    distant = ramp(worth.left, weights.development_horizon)
    average = (end - start) * worth.step * max(distant, weights.development_floor)
    exact = (edition.status[end] - edition.status[start]) * worth.status * (1 - distant)
    return coins * worth.coin + citizens * worth.citizen + average + exact


@subroutine
def good_worth(outlook: Outlook, good: int) -> float:
    """A good's worth: its points, less the taxes on it, and more if it would feed a harvest."""
    game, edition, player = outlook.game, outlook.edition, outlook.player
    weights, points = outlook.weights, edition.goods[good].points
    taxes = events_due(game, names.TAXES) / amount_of(game, edition, names.TAXES)
    worth = weights.good * points - taxes * outlook.worth.coin
    if has(edition.events[names.HARVEST].foods, good):
        foods = food_count(edition, player)
        saved = max(edition.events[names.HARVEST].coins * edition.coin_points - points, 0)
        if game.event == names.HARVEST and foods < amount_of(game, edition, names.HARVEST):
            worth += weights.food_now * saved
        elif foods < amounts_due(game, edition, names.HARVEST):
            worth += weights.food * saved
    return worth
