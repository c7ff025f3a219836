"""How long the game will last, and what time, deaths and coins are worth to the player."""

from typing import NamedTuple

from simulator.engine.bits import has, lowest
from simulator.engine.bundles import count_of, kinds_before, total
from simulator.engine.interface import MIN_SCORE, NOBODY, progress
from simulator.engine.jit import implements, jit
from simulator.engine.weights import ramp
from simulator.games.village.bots.weights import Weights
from simulator.games.village.rules import names
from simulator.games.village.rules.life import oldest, visible
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.scoring import chronicle_prestige, prestige_of

TIME_PER_TURN = 1.6
USEFUL_ENTRIES = 5  # in the chronicle
LONG_GAME = 12  # rounds; after that time is ever more welcome, so that every game ends


class Outlook(NamedTuple):
    game: Position
    edition: Packed
    family: Family
    weights: Weights
    future: float  # 1 while stocks can still be used, and 0 in the last turn
    career: float  # like `future`, for what pays off slowly
    deaths: float  # the deaths that the family should still expect
    entry: float  # the worth of one more member in the chronicle
    time: float
    crossing: float  # the gain from passing the bridge in this turn
    coin: float


@implements(progress)
def _progress(game: Position, edition: Packed) -> float:
    spent = game.deaths * edition.life_track + _clocks(game)
    return spent / (spent + time_left(game, edition) + 1)


@jit
def time_left(game: Position, edition: Packed) -> float:
    """What all players together will still pay before the end is brought on."""
    if game.ender != NOBODY:
        return 0.0
    spaces, graves = total(game.free_chronicle), game.free_graves
    deaths = min(spaces + 0.6 * (graves - 1), graves + 0.7 * spaces - 0.7)
    # At the end, the other players will be half way round on average.
    return max((deaths + (game.players - 1) / 2) * edition.life_track - _clocks(game), 1.0)


@jit
def prices(
    game: Position, edition: Packed, weights: Weights
) -> tuple[float, float, float, float, float, float, float]:
    """The numbers of an `Outlook`. Compiled code cannot return one whole: it holds records."""
    family, per_lap = game.families[game.seat], 1 / edition.life_track
    own_time = time_left(game, edition) / game.players
    turns = own_time * (1 / TIME_PER_TURN)
    future, career = ramp(turns, weights.horizon), ramp(turns, weights.long_horizon)
    deaths = max((family.clock + own_time) * per_lap - 0.5, 0.0) * weights.mortality
    deaths *= min(turns, 1.0)
    entry = _entry_worth(edition, family, weights, deaths, future)
    death, lead = _death_worth(game, edition, family, entry), _lead(game, edition)
    time = weights.time - weights.time_when_ahead * lead - weights.time_for_death * death * per_lap
    time = time * future - max(game.round - LONG_GAME, 0) * 0.1
    crossing = death * (weights.crossing * future + 1 - future)
    if game.free_graves == 1 and game.ender == NOBODY:
        crossing += weights.ending * lead
    has_top = int((family.people[names.FIRST_WINDOW - 1] != 0) & (family.coins < 3))
    coin = edition.coin_prestige + future * (weights.coin + weights.coin_for_council * has_top)
    return future, career, deaths, entry, time, crossing, coin


@jit
def time_cost(outlook: Outlook, time: int) -> float:
    dies = outlook.family.clock + time >= outlook.edition.life_track
    return time * outlook.time - int(dies) * outlook.crossing


@jit
def death_chance(outlook: Outlook, generation: int) -> float:
    """The chance that a member will die before the end."""
    people = visible(outlook.family)
    older = total(kinds_before(people, generation))
    return min(max((outlook.deaths - older) / max(count_of(people, generation), 1), 0.0), 1.0)


@jit
def _clocks(game: Position) -> int:
    families = game.families  # an empty seat's clock stays at 0
    return families[0].clock + families[1].clock + families[2].clock + families[3].clock


@jit
def _entry_worth(
    edition: Packed, family: Family, weights: Weights, deaths: float, future: float
) -> float:
    """The worth of an entry in the chronicle.

    The first entries score nothing, so each gets a share of the prestige that is still in reach.
    """
    count = family.chronicled
    hoped = max(min(int(deaths + weights.chronicle_hope * future + 0.5), USEFUL_ENTRIES - count), 1)
    gain = chronicle_prestige(edition, count + hoped) - chronicle_prestige(edition, count)
    return weights.chronicle * gain / hoped + weights.chronicle_entry * future


@jit
def _death_worth(game: Position, edition: Packed, family: Family, entry: float) -> float:
    if not visible(family):
        return 0.0
    places = family.places[oldest(family)] & names.VISIBLE
    cheapest = lowest(places & game.open_places or places)  # ranks are numbered last
    return entry * int(has(game.open_places, cheapest)) - edition.places[cheapest].prestige


@jit
def _lead(game: Position, edition: Packed) -> float:
    """The player's lead over the best rival, in tens of points."""
    own, rival = 0, MIN_SCORE
    for seat in range(game.players):
        points = prestige_of(edition, game.families[seat])
        own, rival = (points, rival) if seat == game.seat else (own, max(rival, points))
    return min(max((own - rival) * 0.1, -1.5), 1.5)
