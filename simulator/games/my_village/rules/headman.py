"""The black "?" banner: the headman walks between the main house, a coin and story points."""

from simulator.engine.interface import Moves, offer
from simulator.engine.jit import jit
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.my_village.rules.life import pay_time
from simulator.games.my_village.rules.moves import Kind, offer_each
from simulator.games.my_village.rules.names import COIN_SPACE, MAIN_HOUSE, STORY_SPACE
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village

HEADMAN_TIME = 1
HEADMAN_STORY = 3


@jit
def call_headman(game: Position, edition: Packed, village: Village) -> None:
    pay_time(game, edition, village, HEADMAN_TIME)
    game.phase = Phase.HEADMAN


@jit
def next_spaces(village: Village) -> int:
    if village.headman == COIN_SPACE:
        return 1 << MAIN_HOUSE | 1 << STORY_SPACE
    return 1 << COIN_SPACE


@jit
def offer_walks(village: Village, moves: Moves) -> None:
    offer_each(moves, Kind.WALK, next_spaces(village))
    offer(moves, move_of(Kind.DECLINE))


@jit
def walk(game: Position, village: Village, move: int) -> None:
    game.phase = Phase.BANNER_DONE
    if kind_of(move) == Kind.DECLINE:
        return
    village.headman = subject_of(move)
    if village.headman == COIN_SPACE:
        village.coins += 1
    elif village.headman == STORY_SPACE:
        village.tree += HEADMAN_STORY
    else:
        village.house += village.tree
        village.tree = 0
