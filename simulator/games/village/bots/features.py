"""What the network is told of a position and of the components' values."""

from typing import NamedTuple

from simulator.engine.bits import first, has, members, size
from simulator.engine.bundles import count_of, kinds_from, kinds_in, lacking, total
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
from simulator.engine.interface import NOBODY, observe
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.seats import left_of, steps_between
from simulator.games.village.bots.outlook import time_left
from simulator.games.village.bots.wants import QUEUE_FRONT, city_prestige, next_trip
from simulator.games.village.rules import names
from simulator.games.village.rules.church import PER_CLERGYMAN, clergy, standing
from simulator.games.village.rules.council import top_stage
from simulator.games.village.rules.life import highest, occupied, oldest, visible
from simulator.games.village.rules.names import (
    BAG,
    FARMYARD,
    FIRST_CITY,
    FIRST_STAGE,
    FIRST_WINDOW,
    IN_CHURCH,
    IN_COUNCIL,
    NONE,
    PLACE_COUNT,
)
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.scoring import chronicle_prestige
from simulator.games.village.rules.stock import INFLUENCE
from simulator.games.village.rules.well import largest_pile

PHASES, YOUNGEST = 13, names.GENERATIONS - 1
COMPONENT_BITS = 132


class Sales(NamedTuple):
    """The best and the sum of the prestige at the stalls that some wares serve, or miss by one."""

    best: int
    ready: int
    best_near: int
    near: int


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    family = game.families[seat]
    if not features.has_printed:
        begin_printed(features)
        _observe_components(edition, features)
        keep_printed(features)
    begin(features, COMPONENT_BITS)
    _observe_table(game, edition, seat, features)
    _observe_turn(game, seat, features)
    _observe_family(game, edition, family, features)
    _observe_stock(edition, family, features)
    _observe_members(game, edition, family, features)
    _observe_church(game, seat, features)
    _observe_market(game, edition, family, features)
    for steps in range(game.players - 1, 0, -1):
        rival = left_of(game, seat, steps)
        behind = features.scores[seat] - features.scores[rival]
        begin_rival(features)
        put_count(features, 3 - behind // 4 * int(game.players > 2), 7)
        _observe_family(game, edition, game.families[rival], features)


@jit
def next_to_die(family: Family) -> int:
    """The generation of the elders."""
    return oldest(family) if visible(family) else YOUNGEST


@jit
def sales_of(game: Position, edition: Packed, wares: int) -> Sales:
    best = ready = best_near = near = 0
    for index in members(game.stalls):
        customer = edition.customers.cards[index]
        short = total(lacking(customer.wares, wares))
        now, soon = customer.prestige * int(short == 0), customer.prestige * int(short == 1)
        best, best_near = max(best, now), max(best_near, soon)
        ready, near = ready + now, near + soon
    return Sales(best, ready, best_near, near)


@subroutine
def _observe_components(edition: Packed, features: Features) -> None:
    prestige = trained = made = 0
    for index in range(edition.customers.count):
        prestige += edition.customers.cards[index].prestige
    for workshop in range(names.WORKSHOP_COUNT):
        trained += edition.crafts[workshop].train_time
        made += edition.crafts[workshop].produce_time
    put_count(features, coarse(prestige // max(edition.customers.count, 1), 8), 11)
    put_count(features, trained // 2 - 2, 5)
    put_count(features, made // 2 - 2, 5)
    put_count(features, edition.travel.prestige[3] // 3, 6)
    put_count(features, edition.travel.prestige[names.CITY_COUNT] // 6, 9)
    put_count(features, edition.travel.time, 4)
    put_count(features, edition.chronicle_prestige[3] // 2, 6)
    put_count(features, edition.chronicle_prestige[5] // 4, 9)
    for rank in (1, 3):
        put_count(features, edition.places[FIRST_STAGE + rank].prestige // 2, 9)
        put_count(features, edition.places[FIRST_WINDOW + rank].prestige // 2, 9)
    put_count(features, coarse(edition.council.privilege.prestige, 5), 7)
    put_count(features, edition.mass.majority_prestige, 6)
    put_count(features, edition.mass.pick_coins, 2)
    put_count(features, edition.coin_prestige, 3)
    put_count(features, edition.life_track - 7, 6)
    put_count(features, edition.plague_time, 4)
    put_count(features, edition.well_cubes, 4)
    put_count(features, edition.mill.coins_gained, 4)
    put_count(features, edition.harvest.grain, 4)
    put_flag(features, edition.rulings.coins_at_well)


@jit
def _observe_table(game: Position, edition: Packed, seat: int, features: Features) -> None:
    wait = steps_between(game, game.turn.seat, seat)
    starter = game.starter if game.next_starter == NOBODY else game.next_starter
    put_count(features, coarse(int(time_left(game, edition) / game.players), 12), 24)
    put_count(features, game.free_graves, 5)
    put_count(features, total(game.free_chronicle), 12)
    for chapter in range(names.CHAPTER_COUNT):
        put_count(features, count_of(game.free_chronicle, chapter), 2)
    put_flag(features, game.ender != NOBODY)
    put_flag(features, game.ender != NOBODY and wait <= game.last_turns)
    put_count(features, (game.cubes_left - wait + game.players - 1) // game.players, 9)
    put_count(features, (game.cubes_left + 2 * game.players - wait - 1) % game.players, 3)
    put_count(features, wait, 3)
    put_count(features, steps_between(game, starter, seat), 3)
    put_flag(features, game.next_starter == NOBODY)
    put_count(features, game.round - 1, 6)
    cubes = 0
    for space in range(names.SPACE_COUNT):
        put_count(features, total(game.spaces[space]), 4)
        put_set(features, kinds_in(game.spaces[space]), names.PLAGUE + 1)
        cubes += game.spaces[space]
    for cube in range(names.PLAGUE + 1):
        put_count(features, count_of(cubes, cube), 4)
    put_count(features, total(cubes & INFLUENCE) // game.players, 6)


@jit
def _observe_turn(game: Position, seat: int, features: Features) -> None:
    phase, turn = game.phase + 0 if game.seat == seat else NONE, game.turn
    put_choice(features, phase, PHASES)
    put_choice(features, turn.space + 0 if phase == Phase.ACTION else NONE, names.SPACE_COUNT)
    put_count(features, turn.deaths_due * int(turn.seat == seat) + turn.sale_deaths, 2)
    put_count(features, total(turn.owed) * int(phase == Phase.PAYMENT), 3)
    put_count(features, turn.cubes_due * int(phase == Phase.CUBES), 2)
    put_flag(features, has(turn.sellers, seat))
    put_flag(features, turn.free_sale and phase == Phase.SALE)
    put_flag(features, game.phase >= Phase.PICK)
    put_set(features, game.families[seat].banned, names.SPACE_COUNT + 1)
    put_set(features, game.families[seat].forced, names.SPACE_COUNT + 1)


@jit
def _observe_family(game: Position, edition: Packed, family: Family, features: Features) -> None:
    """Observe the parts of a family that matter to its rivals too."""
    elders, chapters = family.places[next_to_die(family)], 0
    for chapter in range(names.CHAPTER_COUNT):
        chapters |= int(elders & edition.chapter_places[chapter] != 0) << chapter
    sales = sales_of(game, edition, family.wares)
    is_entered = elders & game.open_places & names.VISIBLE != 0
    entry = chronicle_prestige(edition, family.chronicled + 1)
    entry -= chronicle_prestige(edition, family.chronicled)
    put_count(features, edition.life_track - family.clock - 1, 10)
    put_count(features, family.coins, 6)
    put_count(features, family.chronicled, 5)
    put_count(features, count_of(visible(family), next_to_die(family)), 4)
    put_count(features, next_to_die(family), YOUNGEST)
    put_set(features, chapters, names.CHAPTER_COUNT)
    put_flag(features, is_entered)
    put_flag(features, (total(game.free_chronicle) if is_entered else game.free_graves + 0) == 1)
    put_count(features, coarse(entry * int(is_entered), 5), 6)
    put_count(features, total(family.people[FARMYARD]), 4)
    put_count(features, total(family.cubes), 9)
    put_count(features, count_of(family.cubes, names.GREEN), 2)
    put_count(features, largest_pile(family), 3)
    put_count(features, total(family.wares) - count_of(family.wares, names.GRAIN), 5)
    put_count(features, count_of(family.wares, names.GRAIN), 5)
    put_flag(features, count_of(family.wares, names.WAGON) > 0)
    put_count(features, size(family.cities), names.CITY_COUNT)
    put_count(features, top_stage(family), names.RANK_COUNT)
    put_count(features, clergy(family), 4)
    put_count(features, highest(occupied(family), FIRST_WINDOW), names.RANK_COUNT)
    put_count(features, total(family.people[BAG]), 3)
    put_count(features, sales.best - 2, 5)
    put_count(features, (sales.ready + 2) // 4, 6)


@jit
def _observe_stock(edition: Packed, family: Family, features: Features) -> None:
    for colour in range(names.COLOUR_COUNT):
        put_count(features, count_of(family.cubes, colour), 5)
    for good in range(names.GOOD_TYPES):
        put_count(features, count_of(family.wares, good), 3)
    cubes, wanted = next_trip(edition, family)
    put_count(features, cubes, 4)
    put_set(features, kinds_in(wanted), names.COLOUR_COUNT)
    put_count(features, coarse(city_prestige(edition, family), 4), 7)
    put_set(features, family.cities >> FIRST_CITY, names.CITY_COUNT)


@jit
def _observe_members(game: Position, edition: Packed, family: Family, features: Features) -> None:
    """Observe where the members are.

    Elders are the generation that dies next, and the young are all later ones.
    """
    age = next_to_die(family)
    elders, young, onward = family.places[age], 0, 0
    for later in range(age + 1, names.GENERATIONS):
        young |= family.places[later]
    for city in members(occupied(family) & names.ON_THE_MAP):
        onward |= edition.places[city].neighbours & ~family.cities
    put_set(features, elders, PLACE_COUNT)
    put_set(features, young, PLACE_COUNT)
    put_set(features, occupied(family), FIRST_CITY)
    put_count(features, total(family.unborn), 7)
    put_count(features, total(visible(family)), 8)
    put_count(features, size(elders & game.open_places & first(FIRST_CITY)), 3)
    put_count(features, count_of(family.people[FARMYARD], age), 3)
    put_count(features, coarse(_prestige_of(edition, family, age), 6), 9)
    put_count(features, coarse(_prestige_of(edition, family, min(age + 1, YOUNGEST)), 6), 9)
    put_count(features, total(kinds_from(family.people[FARMYARD], age + 1)), 3)
    put_count(features, total(kinds_from(family.people[BAG], age + 1)), 2)
    put_count(features, size(onward), 2)
    put_count(features, size(occupied(family) & IN_COUNCIL), 3)


@jit
def _prestige_of(edition: Packed, family: Family, generation: int) -> int:
    prestige = 0
    for place in members(family.places[generation] & (IN_COUNCIL | IN_CHURCH)):
        prestige += edition.places[place].prestige * count_of(family.people[place], generation)
    return prestige


@jit
def _observe_church(game: Position, seat: int, features: Features) -> None:
    family, rival = game.families[seat], 1
    for other in range(game.players):
        rival = max(rival, standing(game.families[other]) * int(other != seat))
    for window in range(FIRST_WINDOW, BAG):
        put_count(features, total(family.people[window]), 3)
    put_flag(features, standing(family) >= rival)
    put_flag(features, standing(family) > rival)
    put_count(features, 3 + clergy(family) - rival // PER_CLERGYMAN, 6)


@jit
def _observe_market(game: Position, edition: Packed, family: Family, features: Features) -> None:
    """The prestige of customers, by how near the family is to serving them."""
    queued = wanted = 0
    for place in range(min(game.waiting, QUEUE_FRONT)):
        customer = edition.customers.cards[game.queue[place]]
        queued += customer.prestige * int(lacking(customer.wares, family.wares) == 0)
    for index in members(game.stalls):
        short = lacking(edition.customers.cards[index].wares, family.wares)
        wanted |= kinds_in(short) * int(total(short) == 1)
    sales = sales_of(game, edition, family.wares)
    put_count(features, coarse(sales.ready, 12), 18)
    put_count(features, coarse(sales.best_near, 6), 8)
    put_count(features, coarse(sales.near // 2, 8), 10)
    put_count(features, coarse(queued // 2, 6), 7)
    put_set(features, wanted, names.GRAIN + 1)
