"""What the value network is told about a player, between turns."""

from simulator.engine.bits import has, members, size
from simulator.engine.bundles import count_of, one, total
from simulator.engine.features import Scales
from simulator.engine.interface import Features, observe
from simulator.engine.jit import implements, jit
from simulator.engine.seats import steps_between
from simulator.games.my_village.bots.outlook import time_left
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import top_monk, windows
from simulator.games.my_village.rules.council import cards_in, unmarked
from simulator.games.my_village.rules.dice import rolls
from simulator.games.my_village.rules.goods import goods_missing, price_coins, short_of, stock_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position, Village
from simulator.games.my_village.rules.rat import sanatory_uses_left
from simulator.games.my_village.rules.travel import gray_cost, journeys_left, travel_coins

PLENTY = 64  # of a good that can be made: with any stock, it still fits a bundle

_scales = Scales()
PLAYERS, TIME_LEFT, DEATHS_LEFT, RAT, HAND_STORY = _scales.add(3, 36, 8, 14, 5)
HAND, WAIT, TURNS_IN_ROUND, RIVAL_LIFETIME = _scales.add(3, 4, 3, 11)
LIFETIME, COINS, TREE, HEADMAN, PUPILS, PEOPLE = _scales.add(11, 12, 28, 3, 4, 6)
FIRST_VILLAGER = _scales.add(*[2] * names.PROFESSION_COUNT)[0]
CHURCH, SANATORY_USES, WINDOWS, MONK_COINS, MONKS_LEFT = _scales.add(5, 3, 7, 5, 10)
COUNCIL, MARKS, MARKED, BEST_AREA, MARKERS = _scales.add(5, 6, 6, 9, 4)
FIELDS, PLOWS, JOURNEYS_LEFT, TRAVEL_COINS, GRAY_TIME = _scales.add(7, 4, 6, 7, 4)
FIRST_CRAFT = _scales.add(*[2] * names.CRAFT_TYPES)[0]
FIRST_GOOD = _scales.add(*[4] * (names.GOOD_TYPES + 1))[0]
SHARED_CRAFTS, CRAFT_ROLLS, PLAY_CRAFTS = _scales.add(7, 10, 5)
CUSTOMERS, WAITING, READY, NEAR, MAKEABLE = _scales.add(9, 16, 14, 14, 16)
GOODS_SHORT, GOODS_UNMADE, HANDY = _scales.add(10, 7, 5)
LEVELS = _scales.levels


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    village = game.villages[seat]
    _observe_table(game, edition, seat, features)
    _observe_board(edition, village, features)
    _observe_church(game, edition, village, features)
    _observe_council(village, features)
    _observe_road(game, edition, village, features)
    _observe_crafts(edition, village, features)
    _observe_market(edition, village, features)


@jit
def _put(features: Features, feature: int, level: int) -> None:
    features.levels[feature] = min(max(level, 0), LEVELS[feature] - 1)


@jit
def _observe_table(game: Position, edition: Packed, seat: int, features: Features) -> None:
    wait = steps_between(game, game.seat, seat)
    left_in_round = edition.turns_per_round - game.turns_this_round - wait
    time, rival_clock = int(time_left(game, edition) / game.players), 0
    for other in range(game.players):
        rival_clock = max(rival_clock, game.villages[other].clock * int(other != seat))
    _put(features, PLAYERS, game.players - 2)
    _put(features, TIME_LEFT, min(time, 8 + time // 2))  # finer near the end
    _put(features, DEATHS_LEFT, edition.table.deaths_to_end - game.deaths)
    _put(features, RAT, edition.table.rat_distance - game.rat)
    _put(features, HAND_STORY, game.hand_story)
    _put(features, HAND, int(game.hand_owner == seat) * (1 + int(game.hand_taken)))
    _put(features, WAIT, wait)
    _put(features, TURNS_IN_ROUND, int(left_in_round > 0) + int(left_in_round > game.players))
    _put(features, RIVAL_LIFETIME, edition.life_track - rival_clock)


@jit
def _observe_board(edition: Packed, village: Village, features: Features) -> None:
    _put(features, LIFETIME, edition.life_track - village.clock)
    _put(features, COINS, village.coins)
    _put(features, TREE, village.tree)
    _put(features, HEADMAN, village.headman)
    _put(features, PUPILS, int(village.left_pupil) + 2 * int(village.right_pupil))
    _put(features, PEOPLE, size(village.villagers))
    for profession in range(names.PROFESSION_COUNT):
        _put(features, FIRST_VILLAGER + profession, int(has(village.villagers, profession)))
    _put(features, FIELDS, village.fields)
    _put(features, PLOWS, size(village.plowed_fields))


@jit
def _observe_church(game: Position, edition: Packed, village: Village, features: Features) -> None:
    coins, monks = LEVELS[MONK_COINS], 0
    for stack in range(names.MONK_STACK_COUNT):
        if game.monk_tops[stack] != names.NONE:
            coins = min(coins, price_coins(top_monk(game, edition, stack).price, village))
            monks += 1 + size(game.monk_piles[stack])
    _put(features, CHURCH, 1 + village.church_ability)
    _put(features, SANATORY_USES, sanatory_uses_left(edition, village))
    _put(features, WINDOWS, windows(edition, village))
    _put(features, MONK_COINS, coins)
    _put(features, MONKS_LEFT, monks)


@jit
def _observe_council(village: Village, features: Features) -> None:
    best_area, marked = 0, size(village.marks & village.villagers)
    if village.council_ability == names.AREA:
        for area in members(unmarked(village)):
            best_area = max(best_area, cards_in(village, area))
        marked = int(has(village.marks, names.TRAVEL_AREA))
        marked += 2 * int(has(village.marks, names.CHURCH_AREA))
    _put(features, COUNCIL, 1 + village.council_ability)
    _put(features, MARKS, size(village.marks))
    _put(features, MARKED, marked)
    _put(features, BEST_AREA, best_area)
    _put(features, MARKERS, int(village.has_meeting_place) + village.markers)


@jit
def _observe_road(game: Position, edition: Packed, village: Village, features: Features) -> None:
    left = journeys_left(game, edition, village)
    _put(features, JOURNEYS_LEFT, left)
    _put(features, TRAVEL_COINS, travel_coins(edition, village) if left else 0)
    _put(features, GRAY_TIME, gray_cost(edition, village)[2] if left else 0)


@jit
def _observe_crafts(edition: Packed, village: Village, features: Features) -> None:
    seen = shared = chances = beside_play = 0
    for craft in range(names.CRAFT_TYPES):
        banner = village.craft_banners[craft]
        shared += int(banner & seen != 0)
        seen |= banner
        chances += rolls(banner)
        beside_play += int(banner & edition.boards[village.board].banner != 0)
        _put(features, FIRST_CRAFT + craft, int(banner != 0))
    for good in range(names.GOOD_TYPES + 1):
        _put(features, FIRST_GOOD + good, count_of(village.store, good))
    _put(features, SHARED_CRAFTS, shared)
    _put(features, CRAFT_ROLLS, chances // 3)
    _put(features, PLAY_CRAFTS, beside_play)


@jit
def _observe_market(edition: Packed, village: Village, features: Features) -> None:
    """The prestige of waiting customers, by how near they are to being served."""
    stock = supply = stock_of(village)
    values = wanted = waiting = ready = near = makeable = handy = 0
    for craft in members(village.crafts):
        supply += PLENTY * one(craft)
        values |= village.craft_banners[craft]
    for customer in members(village.market):
        card = edition.customers.cards[customer]
        missing = goods_missing(card.goods, stock)
        can_make = short_of(card.goods, supply) == 0
        wanted += card.goods
        waiting += card.prestige
        ready += card.prestige * int(missing == 0)
        near += card.prestige * int(missing == 1)
        makeable += card.prestige * int(can_make)
        handy += int(can_make & (card.banner & values != 0))
    _put(features, CUSTOMERS, size(village.market))
    _put(features, WAITING, (waiting + 1) // 2)
    _put(features, READY, ready)
    _put(features, NEAR, near)
    _put(features, MAKEABLE, (makeable + 1) // 2)
    _put(features, GOODS_SHORT, goods_missing(wanted, stock))
    _put(features, GOODS_UNMADE, total(short_of(wanted, supply)))
    _put(features, HANDY, handy)
