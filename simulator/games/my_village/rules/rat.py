"""The rat, which moves after each death, and its invasions."""

from simulator.engine.interface import NOBODY
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, pick
from simulator.games.my_village.rules.life import church_works
from simulator.games.my_village.rules.names import FACES, SANATORY
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import RAT_DIE, Phase, Position, Village


@jit
def move_rat(game: Position, edition: Packed, luck: Luck) -> None:
    pips = 1 + pick(luck, RAT_DIE, game.deaths, FACES)
    game.rat = min(game.rat + pips, edition.table.rat_distance)
    game.phase = Phase.TURN_DONE
    if game.rat < edition.table.rat_distance:
        return
    for seat in range(game.players):
        village = game.villages[seat]
        if (
            church_works(village, SANATORY)
            and village.sanatory_used < edition.churches[SANATORY].uses
        ):
            game.seat, game.phase = seat, Phase.SANATORY
            return
    _invade(game, NOBODY)


@jit
def answer_invasion(game: Position, village: Village, use_sanatory: bool) -> None:
    village.sanatory_used += int(use_sanatory)
    _invade(game, game.seat if use_sanatory else NOBODY)
    game.seat, game.phase = game.turn.seat, Phase.TURN_DONE


@jit
def _invade(game: Position, spared: int) -> None:
    for seat in range(game.players):
        village = game.villages[seat]
        loss = 0 if seat == spared else village.tree // 2
        village.tree -= loss
        village.lost_to_rats += loss
    game.rat = 0
