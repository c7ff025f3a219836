"""What the value network is told about a player, between turns."""

from simulator.engine.bits import first, members, size
from simulator.engine.bundles import count_of, kinds_from, lacking, total
from simulator.engine.features import Scales
from simulator.engine.interface import NOBODY, Features, observe
from simulator.engine.jit import implements, jit
from simulator.engine.seats import steps_between
from simulator.games.village.bots.outlook import time_left
from simulator.games.village.bots.wants import QUEUE_FRONT, next_trip
from simulator.games.village.rules import names
from simulator.games.village.rules.church import PER_CLERGYMAN, clergy, standing
from simulator.games.village.rules.council import top_stage
from simulator.games.village.rules.life import highest, occupied, oldest, visible
from simulator.games.village.rules.names import BAG, FARMYARD, FIRST_STAGE, IN_CHURCH, IN_COUNCIL
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position

_scales = Scales()
PLAYERS, TIME_LEFT, GRAVES, CHRONICLE_SPACES, LAST_TURN = _scales.add(3, 36, 6, 14, 3)
TURNS_IN_ROUND, WAIT, NEXT_START, RIVAL_LIFETIME = _scales.add(8, 4, 4, 11)
MARKET_CUBE, TRAVEL_CUBES, COUNCIL_CUBES = _scales.add(2, 3, 3)
LIFETIME, COINS, ENTRIES, UNBORN, OLDEST, ELDERS, OPEN_CHAPTERS = _scales.add(11, 7, 7, 8, 4, 5, 4)
FARMHANDS, YOUNG_FARMHANDS = _scales.add(5, 3)
MORTAL_PRESTIGE, NEXT_PRESTIGE, SPARE_ELDERS = _scales.add(11, 11, 4)
FIRST_CUBE = _scales.add(*[6] * names.COLOUR_COUNT)[0]
FIRST_WARE = _scales.add(4, 4, 4, 4, 4, 6)[0]
FIRST_CRAFTSMAN = _scales.add(*[2] * names.WORKSHOP_COUNT)[0]
CITIES, TRAVELLER, TRIP_CUBES, NEW_NEIGHBOURS = _scales.add(7, 3, 5, 3)
TOP_STAGE, YOUNG_STAGE, COUNCILLORS = _scales.add(5, 5, 4)
IN_BAG, YOUNG_IN_BAG, CLERGY, LOW_CLERGY, MAJORITY, CLERGY_LEAD = _scales.add(4, 3, 5, 4, 2, 7)
BEST_READY, READY, NEAR, QUEUE_READY = _scales.add(7, 16, 16, 12)
LEVELS = _scales.levels


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    family = game.families[seat]
    _observe_table(game, edition, seat, features)
    _observe_farmyard(edition, family, features)
    _observe_members(game, edition, family, features)
    _observe_church(game, seat, features)
    _observe_market(game, edition, family, features)


@jit
def _put(features: Features, feature: int, level: int) -> None:
    features.levels[feature] = min(max(level, 0), LEVELS[feature] - 1)


@jit
def _observe_table(game: Position, edition: Packed, seat: int, features: Features) -> None:
    wait = steps_between(game, game.seat, seat)
    starter = game.starter if game.next_starter == NOBODY else game.next_starter
    time, rival_clock = int(time_left(game, edition) / game.players), 0
    for other in range(game.players):
        rival_clock = max(rival_clock, game.families[other].clock * int(other != seat))
    _put(features, PLAYERS, game.players - 2)
    _put(features, TIME_LEFT, min(time, 8 + time // 2))  # finer near the end
    _put(features, GRAVES, game.free_graves)
    _put(features, CHRONICLE_SPACES, total(game.free_chronicle))
    _put(features, LAST_TURN, int(game.ender == NOBODY) * 2 or int(wait <= game.last_turns))
    _put(features, TURNS_IN_ROUND, int((game.cubes_left - wait + game.players - 1) / game.players))
    _put(features, WAIT, wait)
    _put(features, NEXT_START, steps_between(game, starter, seat))
    _put(features, RIVAL_LIFETIME, edition.life_track - rival_clock)
    _put(features, MARKET_CUBE, total(game.spaces[names.MARKET]))
    _put(features, TRAVEL_CUBES, total(game.spaces[names.TRAVEL]))
    _put(features, COUNCIL_CUBES, total(game.spaces[names.COUNCIL]))


@jit
def _observe_farmyard(edition: Packed, family: Family, features: Features) -> None:
    _put(features, LIFETIME, edition.life_track - family.clock)
    _put(features, COINS, family.coins)
    _put(features, ENTRIES, family.chronicled)
    _put(features, UNBORN, total(family.unborn))
    _put(features, FARMHANDS, total(family.people[FARMYARD]))
    for colour in range(names.COLOUR_COUNT):
        _put(features, FIRST_CUBE + colour, count_of(family.cubes, colour))
    for ware in range(names.GRAIN + 1):
        _put(features, FIRST_WARE + ware, count_of(family.wares, ware))
    for workshop in range(names.WORKSHOP_COUNT):
        craftsmen = family.people[names.FIRST_WORKSHOP + workshop]
        _put(features, FIRST_CRAFTSMAN + workshop, int(craftsmen != 0))


@jit
def _observe_members(game: Position, edition: Packed, family: Family, features: Features) -> None:
    """Elders are the generation that dies next, and the young are all later ones."""
    youngest = names.GENERATIONS - 1
    age = oldest(family) if visible(family) else youngest
    elders, young, chapters, onward = family.places[age], 0, 0, 0
    for later in range(age + 1, names.GENERATIONS):
        young |= family.places[later]
    for chapter in range(names.CHAPTER_COUNT):
        chapters += int(elders & game.open_places & edition.chapter_places[chapter] != 0)
    for city in members(occupied(family) & names.ON_THE_MAP):
        onward |= edition.places[city].neighbours & ~family.cities
    _put(features, OLDEST, age)
    _put(features, ELDERS, count_of(visible(family), age))
    _put(features, OPEN_CHAPTERS, chapters)
    _put(features, SPARE_ELDERS, size(elders & first(names.FIRST_CITY)))
    _put(features, MORTAL_PRESTIGE, _prestige_of(edition, family, age))
    _put(features, NEXT_PRESTIGE, _prestige_of(edition, family, min(age + 1, youngest)))
    _put(features, YOUNG_FARMHANDS, total(kinds_from(family.people[FARMYARD], age + 1)))
    _put(features, YOUNG_IN_BAG, total(kinds_from(family.people[BAG], age + 1)))
    _put(features, CITIES, size(family.cities))
    is_out = occupied(family) & names.ON_THE_MAP != 0
    _put(features, TRAVELLER, int(is_out) + int(young & names.ON_THE_MAP != 0))
    _put(features, TRIP_CUBES, next_trip(edition, family)[0])
    _put(features, NEW_NEIGHBOURS, size(onward))
    _put(features, TOP_STAGE, top_stage(family))
    _put(features, YOUNG_STAGE, highest(young, FIRST_STAGE))
    _put(features, COUNCILLORS, size(occupied(family) & IN_COUNCIL))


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
    _put(features, IN_BAG, total(family.people[BAG]))
    _put(features, CLERGY, clergy(family))
    _put(features, LOW_CLERGY, total(family.people[names.FIRST_WINDOW]))
    _put(features, MAJORITY, int(standing(family) >= rival))
    _put(features, CLERGY_LEAD, 3 + clergy(family) - rival // PER_CLERGYMAN)


@jit
def _observe_market(game: Position, edition: Packed, family: Family, features: Features) -> None:
    """The prestige of customers, by how near the family is to serving them."""
    best = ready = near = queued = 0
    for index in members(game.stalls):
        customer = edition.customers.cards[index]
        short = lacking(customer.wares, family.wares)
        points = customer.prestige * int(short == 0)
        best, ready = max(best, points), ready + points
        near += customer.prestige * int(total(short) == 1)
    for place in range(min(game.waiting, QUEUE_FRONT)):
        customer = edition.customers.cards[game.queue[place]]
        queued += customer.prestige * int(lacking(customer.wares, family.wares) == 0)
    _put(features, BEST_READY, best)
    _put(features, READY, ready)
    _put(features, NEAR, near)
    _put(features, QUEUE_READY, queued)
