"""An experiment that forces an area: its player uses it at the first chance in every round."""

from simulator.engine.bits import has, members
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.village.rules.actions import offer_action, offer_cubes_at
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import WELL
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.well import may_use_well


@subroutine
def offer_duty(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    """Fill an empty list with the moves that a duty leaves, if one can be done now."""
    if game.phase == Phase.TURN:
        for area in members(family.duties):
            _offer_way_to(game, edition, family, area, moves)
            if moves.count:
                return
    elif game.phase in (Phase.ACTION, Phase.SALE) and has(family.duties, game.turn.space):
        _offer_progress(game, edition, family, game.turn.space, moves)


@jit
def _offer_way_to(game: Position, edition: Packed, family: Family, area: int, moves: Moves) -> None:
    if area == WELL:
        offer_if(may_use_well(edition, family), moves, move_of(Kind.WELL))
        return
    _offer_progress(game, edition, family, area, moves)
    if moves.count:
        moves.count = 0
        offer_cubes_at(game, area, moves)


@jit
def _offer_progress(
    game: Position, edition: Packed, family: Family, space: int, moves: Moves
) -> None:
    """Offer the moves that make progress.

    Nobody is forced into a recall, a city seen before, or a privilege without a step.
    """
    offer_action(game, edition, family, space, moves)
    offered, moves.count = moves.count, 0
    for index in range(offered):
        move = moves.items[index]
        kind = kind_of(move)
        is_old = kind == Kind.TRAVEL and has(family.cities, subject_of(move))
        if not (is_old or kind in (Kind.RECALL, Kind.PRIVILEGE)):
            offer(moves, move)
