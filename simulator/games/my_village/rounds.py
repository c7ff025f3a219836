"""The order of turns, the starting player hand and the end of the game."""

from simulator.core.jit import jit
from simulator.core.luck import Luck
from simulator.core.seats import left_of
from simulator.games.my_village.dice import roll_pool
from simulator.games.my_village.edition import Edition
from simulator.games.my_village.state import MyVillage, Phase, Village


@jit
def may_take_hand(game: MyVillage) -> bool:
    """A round's first turn is the only one that the starting player may not take it in."""
    return not game.hand_taken and game.turns_this_round > 0


@jit
def take_hand(game: MyVillage, village: Village) -> None:
    village.tree += game.hand_story
    game.hand_story, game.hand_owner, game.hand_taken = 0, game.seat, True
    game.phase = Phase.BANNER_DONE


@jit
def begin_round(game: MyVillage, edition: Edition, luck: Luck) -> None:
    game.round += 1
    game.turns_this_round = 0
    game.starter, game.hand_taken = game.hand_owner, False
    game.hand_story += 1
    roll_pool(game, edition, luck)
    _begin_turn(game, game.starter)


@jit
def end_turn(game: MyVillage, edition: Edition, luck: Luck) -> None:
    game.turns += 1
    game.turns_this_round += 1
    if game.turns_this_round < edition.turns_per_round:
        _begin_turn(game, left_of(game, game.seat))
    elif game.deaths < edition.deaths_to_end:
        begin_round(game, edition, luck)
    else:
        game.over, game.phase = True, Phase.ACTION


@jit
def _begin_turn(game: MyVillage, seat: int) -> None:
    game.seat = game.turn.seat = seat
    game.turn.used = 0
    game.phase = Phase.ACTION
