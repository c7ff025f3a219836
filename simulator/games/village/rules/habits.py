"""An experiment that forces a way to play: its player keeps only the moves that suit it best."""

from simulator.engine.bits import has
from simulator.engine.bundles import total
from simulator.engine.interface import MIN_SCORE, NOBODY, Moves, keep_best, score
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.village.rules.moves import OTHERWISE, Kind, way_of
from simulator.games.village.rules.names import EARLY, FAMILY, PLAGUE
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position

LAST_DEATHS = 3  # with so many still to come, the end can be hurried or put off


@subroutine
def keep_habits(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    habits = edition.terms.habits
    deaths_left = min(game.free_graves, total(game.free_chronicle))
    haste = 0
    if habits.ending and game.ender == NOBODY and deaths_left <= LAST_DEATHS:
        haste = 1 if habits.ending == EARLY else -1
    elif habits.end_behind and (game.free_graves == 1 or total(game.free_chronicle) == 1):
        haste = -int(_points_behind(game, edition) >= habits.end_behind)
    for index in range(moves.count):
        move = moves.items[index]
        kind, subject = kind_of(move), subject_of(move)
        fit = haste * int(family.clock + _time_of(edition, move) >= edition.life_track)
        if kind == Kind.TAKE and game.turns < game.players:
            fit += int(1 + subject == habits.opening)
        elif kind == Kind.BURY and family.deaths == 0:
            fit += int(1 + edition.places[subject].chapter == habits.first_death)
        moves.ratings[index] = fit + int(_is_advised(game, edition, family, move))
    keep_best(moves)


@jit
def _is_advised(game: Position, edition: Packed, family: Family, move: int) -> bool:
    habits, kind, subject = edition.terms.habits, kind_of(move), subject_of(move)
    if kind == Kind.TAKE:
        return subject == FAMILY and family.unborn != 0 and game.round <= habits.family_until
    if kind == Kind.BURY:
        return has(game.open_places, subject) and family.chronicled < habits.chronicle_until
    return kind == Kind.SERVE and 0 < habits.sell_at <= edition.customers.cards[subject].prestige


@jit
def _points_behind(game: Position, edition: Packed) -> int:
    best = MIN_SCORE
    for seat in range(game.players):
        best = max(best, score(game, edition, seat))
    return best - score(game, edition, game.seat + 0)


@jit
def _time_of(edition: Packed, move: int) -> int:
    kind, subject = kind_of(move), subject_of(move)
    if kind == Kind.TAKE:
        return edition.plague_time * int(detail_of(move) == PLAGUE)
    if kind in (Kind.TRAIN, Kind.COUNCIL):
        return edition.places[subject].time
    if kind == Kind.PRODUCE:
        return edition.goods[subject].time
    if kind == Kind.CHURCH:
        return edition.church.time * int(way_of(move) == OTHERWISE)
    return edition.mill.time * int(kind == Kind.MILL) + edition.travel.time * int(
        kind == Kind.TRAVEL
    )
