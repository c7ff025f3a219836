"""An experiment that forces a way to play: its player keeps only the moves that suit it best."""

from simulator.engine.bits import has
from simulator.engine.interface import Moves, keep_best
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.experiment import Habits
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Position


@subroutine
def keep_habits(game: Position, edition: Packed, moves: Moves) -> None:
    habits = edition.terms.habits
    for index in range(moves.count):
        move = moves.items[index]
        opens = game.round == 1 and habits.opening > 0 and _opens(edition, habits.opening - 1, move)
        moves.ratings[index] = int(opens) - int(_is_out_of_season(game, habits, move))
    keep_best(moves)


@jit
def _opens(edition: Packed, trade: int, move: int) -> bool:
    if kind_of(move) == Kind.ACTIVATE:
        return has(edition.places[subject_of(move)].recruits, trade)
    return kind_of(move) == Kind.RECRUIT and detail_of(move) == trade


@jit
def _is_out_of_season(game: Position, habits: Habits, move: int) -> bool:
    kind = kind_of(move)
    if kind == Kind.RECRUIT and detail_of(move) == names.BOATMAN:
        return game.round < habits.boatmen_from
    closed = int(0 < habits.knights_until < game.round) << names.CASTLE
    closed |= int(game.round < habits.farmers_from) << names.FARM_HOUSE
    closed |= names.VEHICLES * int(game.round < habits.travel_from)
    is_at_a_place = kind in (Kind.ACTIVATE, Kind.PREPARE, Kind.RECRUIT, Kind.TRAVEL)
    return is_at_a_place and has(closed, subject_of(move))
