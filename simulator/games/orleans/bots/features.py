"""What the network is told of a position and of the components' values."""

from simulator.engine.bits import has, size
from simulator.engine.features import (
    Features,
    begin,
    begin_printed,
    begin_rival,
    coarse,
    keep_printed,
    put_choice,
    put_count,
    put_flag,
    put_set,
)
from simulator.engine.interface import observe
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.seats import left_of, steps_between
from simulator.games.orleans.bots.outlook import amounts_due, events_due
from simulator.games.orleans.bots.recruits import track_lead
from simulator.games.orleans.bots.routes import all_routes, best_points, open_ends, open_towns
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import (
    NEUTRAL,
    by_trade,
    count_of,
    headcount,
    kinds_in,
    lacking,
    neutrals,
)
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.hourglass import amount_of, food_count, goods_count
from simulator.games.orleans.rules.names import FIRST_TILE, NONE, PLACE_COUNT, TRADE_COUNT
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import crowd_at
from simulator.games.orleans.rules.position import Phase, Player, Position
from simulator.games.orleans.rules.scoring import station_lead

LEVEL = 3  # the count that stands for a lead of 0
PHASES, TILE_COUNT = 14, PLACE_COUNT - FIRST_TILE
COMPONENT_BITS = 50


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    player = game.seats[seat]
    if not features.has_printed:
        begin_printed(features)
        _observe_components(edition, features)
        keep_printed(features)
    begin(features, COMPONENT_BITS)
    _observe_table(game, edition, seat, features)
    _observe_turn(game, seat, features)
    _observe_player(game, edition, seat, features)
    _observe_standing(game, edition, seat, features)
    _observe_followers(game, edition, player, features)
    _observe_places(player, features)
    _observe_map(game, edition, player, features)
    _observe_reserved(edition, player, features)
    for steps in range(game.players - 1, 0, -1):
        rival = left_of(game, seat, steps)
        behind = features.scores[seat] - features.scores[rival]
        begin_rival(features)
        put_count(features, LEVEL - behind // 8 * int(game.players > 2), 7)
        put_flag(features, game.seats[rival].town == player.town)
        _observe_player(game, edition, rival, features)


@jit
def deed_within_reach(game: Position, edition: Packed, crowd: int) -> int:
    """The fewest of a crowd that would complete a deed, or 0 if it can complete none."""
    fewest = 0
    for deed in range(edition.deed_count):
        wanted = game.deeds[deed]
        if wanted and not lacking(wanted, crowd & NEUTRAL):
            fewest = min(fewest, neutrals(wanted)) if fewest else neutrals(wanted)
    return fewest


@subroutine
def _observe_components(edition: Packed, features: Features) -> None:
    goods = deeds = lessons = 0
    for good in range(names.GOOD_TYPES):
        goods += edition.goods[good].points
    for deed in range(edition.deed_count):
        deeds += edition.deeds[deed].coins
    for step in range(1, 4):
        lessons += edition.tracks[names.SCHOLAR].rewards[step]
    put_count(features, goods // 5, 9)
    put_count(features, deeds // 4, 10)
    put_count(features, lessons // 3, 9)
    put_count(features, edition.coin_points, 3)
    put_count(features, edition.most_stations_citizens, 3)
    put_count(features, edition.market_spaces - 6, 4)
    put_count(features, edition.events[names.HARVEST].coins // 2, 4)
    put_count(features, edition.table.census_gain, 3)
    put_count(features, edition.places[names.BATHHOUSE].placed, 2)
    put_flag(features, edition.rulings.passive_bathhouse)
    put_flag(features, edition.rulings.three_event_stacks)
    put_flag(features, edition.rulings.recruit_without_bonus)


@jit
def _observe_table(game: Position, edition: Packed, seat: int, features: Features) -> None:
    put_count(features, edition.rounds - game.turns - 1, 18)
    put_count(features, steps_between(game, game.starter, seat), 3)
    put_choice(features, game.event, names.EVENT_TYPES)
    for event in range(names.EVENT_TYPES):
        put_count(features, game.events[event], 3)
    put_count(features, amounts_due(game, edition, names.INCOME) // 2, 3)
    put_count(features, amounts_due(game, edition, names.TRADING_DAY) // 2, 3)
    for trade in range(TRADE_COUNT):
        put_count(features, count_of(game.followers, trade), 4)
    for good in range(names.GOOD_TYPES):
        put_count(features, game.goods[good], 2)
    for deed in range(names.MAX_DEEDS):
        put_count(features, neutrals(game.deeds[deed]), 5)
    put_count(features, game.technology, 3)
    put_set(features, game.tiles >> FIRST_TILE, TILE_COUNT)
    put_count(features, size(game.development_citizens), 3)


@jit
def _observe_turn(game: Position, seat: int, features: Features) -> None:
    phase, turn, orders = (
        game.phase + 0 if game.seat == seat else NONE,
        game.turn,
        game.seats[seat].orders,
    )
    is_planning = phase in (Phase.PLAN, Phase.FILL)
    put_choice(features, phase, PHASES)
    put_count(features, int(game.phase >= Phase.PLAN) + int(game.phase >= Phase.ACT), 2)
    put_flag(features, game.phase >= Phase.SACRISTY)
    put_count(features, min(turn.floor, FIRST_TILE + turn.floor // 10) * int(is_planning), 12)
    put_choice(features, turn.place + 0 if phase == Phase.FILL else NONE, PLACE_COUNT)
    put_flag(features, phase == Phase.FILL and turn.is_preparing)
    put_count(features, size(turn.spaces) * int(phase == Phase.FILL), 3)
    put_count(features, turn.debt * int(phase == Phase.TORTURE), 5)
    put_count(features, turn.left * int(phase in (Phase.DRAW, Phase.RECALL, Phase.BATHE)), 6)
    put_set(features, orders.banned, names.NO_AREA)
    put_set(features, orders.forced, names.NO_AREA)


@jit
def _observe_player(game: Position, edition: Packed, seat: int, features: Features) -> None:
    """Observe the parts of a player's state that matter to rivals too."""
    player = game.seats[seat]
    put_count(features, (player.development + 1) // 2, 15)
    put_count(features, size(player.stations), 10)
    put_count(features, player.citizens, 8)
    put_count(features, player.tracks[names.FARMER], 8)
    for trade in range(names.BOATMAN, TRADE_COUNT):
        put_count(features, player.tracks[trade], 5)
    put_count(features, (headcount(player.followers) - 4) // 2, 10)
    put_count(features, size(player.mechanised) + player.technology, 6)
    put_set(features, player.active, FIRST_TILE)
    put_count(features, size(player.active), 5)
    put_flag(features, has(player.places, names.BATHHOUSE))
    put_flag(features, has(player.places, names.SCHOOL))
    put_flag(features, has(player.places, names.HERB_GARDEN))
    put_flag(features, has(game.passed, seat))


@jit
def _observe_standing(game: Position, edition: Packed, seat: int, features: Features) -> None:
    player, rival = game.seats[seat], 0
    for other in range(game.players):
        rival = max(rival, game.seats[other].development * int(other != seat))
    status, steps = status_of(edition, player), 0
    while steps < 6 and player.development + steps < edition.development.last_space:
        if edition.status[player.development + steps + 1] > status:
            break
        steps += 1
    foods = food_count(edition, player)
    is_harvest = game.event == names.HARVEST
    put_count(features, status - 1, 5)
    put_count(features, steps, 6)
    put_count(features, edition.development.last_space - player.development, 6)
    put_count(features, LEVEL + (player.development - rival + 1) // 3, 6)
    put_count(features, LEVEL + station_lead(game, seat), 6)
    put_count(features, size(player.stations) + player.citizens, 18)
    for trade in (names.FARMER, names.BOATMAN, names.KNIGHT):
        is_race = trade == names.FARMER or has(game.track_citizens, trade)
        put_count(features, (LEVEL + track_lead(game, seat, trade)) * int(is_race), 6)
    put_count(features, coarse(player.coins, 6), 8)
    put_count(features, foods, 4)
    put_count(features, events_due(game, names.HARVEST) - foods, 3)
    put_count(features, (amount_of(game, edition, names.HARVEST) - foods) * int(is_harvest), 2)
    put_count(features, goods_count(player) // 3, 7)
    put_count(features, player.technology, 2)


@jit
def _observe_followers(game: Position, edition: Packed, player: Player, features: Features) -> None:
    for trade in range(TRADE_COUNT):
        put_count(features, count_of(by_trade(player.followers), trade), 5)
        put_count(features, count_of(by_trade(player.market), trade), 3)
        put_count(features, count_of(by_trade(player.bag), trade), 2)
    halls = crowd_at(edition, player, names.TOWN_HALL)
    put_count(features, headcount(player.market), 8)
    put_count(features, coarse(headcount(player.bag), 10), 14)
    put_count(features, headcount(player.followers - player.bag - player.market), 12)
    put_count(features, draws_of(edition, player) - 4, 4)
    put_count(features, headcount(halls), 2)
    put_set(features, kinds_in(halls), TRADE_COUNT)
    for crowd in (player.followers, player.market + halls, halls):
        fewest = deed_within_reach(game, edition, crowd)
        put_count(features, (5 - fewest) * int(fewest > 0), 4)


@jit
def _observe_places(player: Player, features: Features) -> None:
    put_set(features, player.places >> FIRST_TILE, TILE_COUNT)
    put_set(features, player.active >> FIRST_TILE, TILE_COUNT)
    put_set(features, player.staffed & ~player.active, PLACE_COUNT)
    put_set(features, player.mechanised, PLACE_COUNT)
    for place in range(names.TOWN_HALL):
        put_set(features, ~player.sites[place].empty, names.MAX_SPACES)


@jit
def _observe_map(game: Position, edition: Packed, player: Player, features: Features) -> None:
    towns, town = open_towns(game, player), edition.towns[player.town]
    put_flag(features, has(towns, player.town))
    put_flag(features, player.town == edition.map.capital)
    put_count(features, size(game.built) // 3, 7)
    put_count(features, coarse(best_points(game, edition, all_routes(edition, player.town)), 5), 8)
    for way in range(2):
        put_flag(features, town.routes[way] != 0)
        put_count(features, open_ends(game, edition, player, player.town, way), 2)
        put_count(features, best_points(game, edition, town.routes[way]), 5)


@jit
def _observe_reserved(edition: Packed, player: Player, features: Features) -> None:
    """What an experiment keeps for this player, and from it."""
    orders = player.orders
    put_set(
        features, (edition.terms.reserved_tiles & ~orders.banned_tiles) >> FIRST_TILE, TILE_COUNT
    )
    put_set(features, orders.banned_tiles >> FIRST_TILE, TILE_COUNT)
    put_set(features, ~orders.banned_sites if orders.banned_sites else 0, PLACE_COUNT)
