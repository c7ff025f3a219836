"""An experiment that forces an opening: its player keeps only the moves that lead to it."""

from simulator.engine.bits import has
from simulator.engine.interface import Moves, keep_best
from simulator.engine.jit import subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed


@subroutine
def keep_opening(edition: Packed, moves: Moves) -> None:
    trade = edition.terms.habits.opening - 1
    for index in range(moves.count):
        move = moves.items[index]
        is_staffed = kind_of(move) == Kind.ACTIVATE and has(
            edition.places[subject_of(move)].recruits, trade
        )
        is_recruited = kind_of(move) == Kind.RECRUIT and detail_of(move) == trade
        moves.ratings[index] = int(is_staffed or is_recruited)
    keep_best(moves)
