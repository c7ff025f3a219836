"""The school, where pupils wait to replace the dead."""

from simulator.engine.bits import first
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.my_village.rules.life import pay_time
from simulator.games.my_village.rules.moves import Kind, offer_each
from simulator.games.my_village.rules.names import PROFESSION_COUNT
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village

PLACING_TIME = 1
RIGHT_PUPIL_STORY = 2


@jit
def vacancies(village: Village) -> int:
    return first(PROFESSION_COUNT) & ~village.villagers


@jit
def open_school(game: Position, visits: int) -> None:
    game.turn.school_visits = visits
    game.phase = Phase.SCHOOL


@jit
def offer_school(village: Village, moves: Moves) -> None:
    if village.left_pupil:
        offer_if(not village.right_pupil, moves, move_of(Kind.ADVANCE))
        offer_each(moves, Kind.PLACE_LEFT_PUPIL, vacancies(village))
    else:
        offer(moves, move_of(Kind.ENROL))
    if village.right_pupil:
        offer_each(moves, Kind.PLACE_RIGHT_PUPIL, vacancies(village))
    offer(moves, move_of(Kind.DECLINE))


@jit
def attend_school(game: Position, edition: Packed, village: Village, move: int) -> None:
    kind = kind_of(move)
    if kind == Kind.ENROL:
        village.left_pupil = True
    elif kind == Kind.ADVANCE:
        village.left_pupil, village.right_pupil = False, True
    elif kind != Kind.DECLINE:
        if kind == Kind.PLACE_LEFT_PUPIL:
            village.left_pupil = False
        else:
            village.right_pupil = False
            village.tree += RIGHT_PUPIL_STORY
        village.villagers |= 1 << subject_of(move)
        pay_time(game, edition, village, PLACING_TIME)
    game.turn.school_visits -= 1
    if game.turn.school_visits == 0:
        game.phase = Phase.BANNER_DONE
