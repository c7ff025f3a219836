"""Family members: where they are, the time that ages them, and their deaths."""

from simulator.engine.bits import first, has
from simulator.engine.bundles import count_of, first_kind, kinds_in, one
from simulator.engine.interface import NOBODY, Moves
from simulator.engine.jit import jit
from simulator.engine.moves import move_of, offer_subjects
from simulator.games.village.rules.gifts import LATE_DEATH, give
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import BAG, RANK_COUNT, VISIBLE
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.stock import take_coins


@jit
def occupied(family: Family) -> int:
    """The set of places where the family has a member."""
    return family.places[0] | family.places[1] | family.places[2] | family.places[3]


@jit
def highest(places: int, first_rank: int) -> int:
    """The best stage or window among some places, from 1; 0 if there is none."""
    ranks = places >> first_rank & first(RANK_COUNT)
    return int(ranks > 0) + int(ranks > 1) + int(ranks > 3) + int(ranks > 7)


@jit
def generations_at(family: Family, place: int) -> int:
    return kinds_in(family.people[place])


@jit
def visible(family: Family) -> int:
    """The bundle of members who can die."""
    return family.living - family.people[BAG]


@jit
def oldest(family: Family) -> int:
    """The generation that dies next, in a family with a visible member."""
    return first_kind(visible(family))


@jit
def arrive(edition: Packed, family: Family, generation: int, place: int) -> None:
    family.people[place] += one(generation)
    family.places[generation] |= 1 << place
    family.rank_prestige += edition.places[place].prestige


@jit
def leave(edition: Packed, family: Family, generation: int, place: int) -> None:
    family.people[place] -= one(generation)
    family.places[generation] ^= int(count_of(family.people[place], generation) == 0) << place
    family.rank_prestige -= edition.places[place].prestige


@jit
def send(edition: Packed, family: Family, generation: int, origin: int, place: int) -> None:
    leave(edition, family, generation, origin)
    arrive(edition, family, generation, place)


@jit
def age(edition: Packed, family: Family, time: int) -> int:
    """Move the life time marker. Return how often it passed the bridge."""
    clock, crossings = family.clock + time, 0
    while clock >= edition.life_track:
        clock, crossings = clock - edition.life_track, crossings + 1
    family.clock = clock
    family.time_paid += time
    return crossings


@jit
def pay_time(game: Position, edition: Packed, family: Family, time: int) -> None:
    game.turn.deaths_due += age(edition, family, time)


@jit
def offer_burials(family: Family, moves: Moves) -> None:
    generation = oldest(family)
    offer_subjects(moves, move_of(Kind.BURY, 0, generation), family.places[generation] & VISIBLE)


@jit
def bury(game: Position, edition: Packed, family: Family, generation: int, place: int) -> None:
    leave(edition, family, generation, place)
    family.living -= one(generation)
    family.deaths += 1
    game.deaths += 1
    if family.has_habit and family.deaths == LATE_DEATH:
        take_coins(game, family, edition.terms.late_gift.coins)
        give(game, edition, family, edition.terms.late_gift)
    if has(game.open_places, place):
        _enter_chronicle(game, edition, family, edition.places[place].chapter)
    else:
        game.free_graves = max(game.free_graves - 1, 0)
    if game.ender == NOBODY and not (game.free_graves and game.free_chronicle):
        game.ender = game.seat
        # After another player's death at the market, its opener has a last turn too.
        game.last_turns = game.players - int(game.seat == game.turn.seat)


@jit
def _enter_chronicle(game: Position, edition: Packed, family: Family, chapter: int) -> None:
    family.chronicled += 1
    game.free_chronicle -= one(chapter)
    if not count_of(game.free_chronicle, chapter):
        game.open_places &= ~edition.chapter_places[chapter]
