"""What the value network is told about a player, at the start of a round."""

from simulator.engine.bits import has, size
from simulator.engine.features import Scales
from simulator.engine.interface import Features, observe
from simulator.engine.jit import implements, jit
from simulator.engine.seats import steps_between
from simulator.games.orleans.bots.outlook import events_due, final_status
from simulator.games.orleans.bots.recruits import track_lead
from simulator.games.orleans.bots.routes import all_routes, best_points, open_towns
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import (
    NEUTRAL,
    by_trade,
    count_of,
    headcount,
    lacking,
    neutrals,
)
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of, market_size
from simulator.games.orleans.rules.hourglass import food_count
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position
from simulator.games.orleans.rules.scoring import citizens_of, station_lead

STEPS_A_ROUND = 1.3  # of development, for a first estimate that the network corrects
LEVEL = 3  # the level of a lead of 0

_scales = Scales()
PLAYERS, ROUNDS_LEFT, ORDER, HUNGER = _scales.add(3, 19, 4, 8)
DEVELOPMENT, HOLDINGS, STATIONS, STATION_LEAD, STATUS_TO_COME = _scales.add(31, 18, 11, 7, 40)
FIRST_TRADE = _scales.add(7, 7, 7, 7, 7, 7, 7)[0]
FIRST_TRACK = _scales.add(9, 6, 6, 6, 6, 6)[0]
FOLLOWERS, AT_WORK, BOATMAN_LEAD, KNIGHT_LEAD, DEVELOPMENT_LEAD = _scales.add(24, 16, 7, 7, 7)
TOWN_OPEN, OPEN_NEIGHBOURS, ROAD_GOOD, BEST_GOOD, GUILDHALL_EMPTY = _scales.add(2, 4, 6, 6, 4)
NEAREST_DEED, TECHNOLOGIES, TILE_TECHNOLOGIES = _scales.add(5, 8, 3)
MECHANISED = (
    names.VILLAGE,
    names.UNIVERSITY,
    names.MONASTERY,
    names.SHIP,
    names.WAGON,
    names.GUILDHALL,
)
FIRST_MECHANISED = _scales.add(*[2] * len(MECHANISED))[0]
FIRST_TILE = _scales.add(*[2] * len(names.TILES))[0]
LEVELS = _scales.levels


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    player = game.seats[seat]
    foods = food_count(edition, player)
    hunger = max(events_due(game, names.HARVEST) - foods, 0)
    _put(features, PLAYERS, game.players - 2)
    _put(features, ROUNDS_LEFT, edition.rounds - game.turns)
    _put(features, ORDER, steps_between(game, game.starter, seat))
    _put(features, HUNGER, 2 * hunger + int(game.event == names.HARVEST and foods == 0))
    _observe_status(game, edition, seat, features)
    _observe_followers(game, edition, seat, features)
    _observe_map(game, edition, player, features)
    _observe_places(player, features)


@jit
def _put(features: Features, feature: int, level: int) -> None:
    features.levels[feature] = min(max(level, 0), LEVELS[feature] - 1)


@jit
def _observe_status(game: Position, edition: Packed, seat: int, features: Features) -> None:
    player, rival = game.seats[seat], 0
    for other in range(game.players):
        rival = max(rival, game.seats[other].development * int(other != seat))
    holdings = size(player.stations) + citizens_of(game, edition, seat)
    status = final_status(edition, player, STEPS_A_ROUND * (edition.rounds - game.turns))
    _put(features, DEVELOPMENT, player.development)
    _put(features, DEVELOPMENT_LEAD, LEVEL + (player.development - rival + 1) // 3)
    _put(features, HOLDINGS, holdings)
    _put(features, STATIONS, size(player.stations))
    _put(features, STATION_LEAD, LEVEL + station_lead(game, seat))
    _put(features, STATUS_TO_COME, int(holdings * (status - status_of(edition, player))))


@jit
def _observe_followers(game: Position, edition: Packed, seat: int, features: Features) -> None:
    player, nearest = game.seats[seat], names.MOST_FOLLOWERS
    for trade in range(names.TRADE_COUNT):
        _put(features, FIRST_TRADE + trade, count_of(by_trade(player.followers), trade))
    for trade in range(names.MONK):
        _put(features, FIRST_TRACK + trade, player.tracks[trade])
    for deed in range(edition.deed_count):
        if game.deeds[deed] and not lacking(game.deeds[deed], player.followers & NEUTRAL):
            nearest = min(nearest, neutrals(game.deeds[deed]))
    room = max(market_size(edition, player) - headcount(player.market), 0)
    drawn = min(draws_of(edition, player), room, headcount(player.bag))
    _put(features, FOLLOWERS, headcount(player.followers))
    _put(features, AT_WORK, headcount(player.followers - player.bag) + drawn)
    _put(features, NEAREST_DEED, nearest - 1)
    _put(features, BOATMAN_LEAD, _race(game, seat, names.BOATMAN))
    _put(features, KNIGHT_LEAD, _race(game, seat, names.KNIGHT))


@jit
def _race(game: Position, seat: int, trade: int) -> int:
    return (LEVEL + track_lead(game, seat, trade)) * int(has(game.track_citizens, trade))


@jit
def _observe_map(game: Position, edition: Packed, player: Player, features: Features) -> None:
    towns, town = open_towns(game, player), edition.towns[player.town]
    _put(features, TOWN_OPEN, int(has(towns, player.town)))
    _put(features, OPEN_NEIGHBOURS, size(town.neighbours & towns))
    _put(features, ROAD_GOOD, best_points(game, edition, town.routes[names.ROAD]))
    _put(features, BEST_GOOD, best_points(game, edition, all_routes(edition, player.town)))


@jit
def _observe_places(player: Player, features: Features) -> None:
    _put(features, GUILDHALL_EMPTY, size(player.sites[names.GUILDHALL].empty))
    _put(features, TECHNOLOGIES, size(player.mechanised))
    _put(features, TILE_TECHNOLOGIES, size(player.mechanised & names.TILE_PLACES))
    for index, place in enumerate(MECHANISED):
        features.levels[FIRST_MECHANISED + index] = int(has(player.mechanised, place))
    for tile in range(names.FIRST_TILE, names.PLACE_COUNT):
        features.levels[FIRST_TILE + tile - names.FIRST_TILE] = int(has(player.places, tile))
