"""The order of turns, the starting player hand and the end of the game."""

from simulator.engine.jit import jit
from simulator.engine.luck import Luck
from simulator.engine.seats import left_of
from simulator.games.my_village.rules.dice import roll_pool
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village


@jit
def may_take_hand(game: Position) -> bool:
    """Whether the hand may be taken: once a round, and not in the round's first turn."""
    return not game.hand_taken and game.turns_this_round > 0


@jit
def take_hand(game: Position, village: Village) -> None:
    village.tree += game.hand_story
    game.hand_story, game.hand_owner, game.hand_taken = 0, game.seat, True
    game.phase = Phase.BANNER_DONE


@jit
def begin_round(game: Position, edition: Packed, luck: Luck) -> None:
    game.round += 1
    game.turns_this_round = 0
    game.starter, game.hand_taken = game.hand_owner, False
    game.hand_story += 1
    roll_pool(game, edition, luck)
    _begin_turn(game, game.starter)


@jit
def end_turn(game: Position, edition: Packed, luck: Luck) -> None:
    game.turns += 1
    game.turns_this_round += 1
    if game.turns_this_round < edition.turns_per_round:
        _begin_turn(game, left_of(game, game.seat))
    elif game.deaths < edition.table.deaths_to_end:
        begin_round(game, edition, luck)
    else:
        game.over, game.phase = True, Phase.ACTION


@jit
def _begin_turn(game: Position, seat: int) -> None:
    game.seat = game.turn.seat = seat
    game.turn.used = 0
    game.phase = Phase.ACTION
