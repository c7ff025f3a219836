"""The rat, which moves after each death, and its invasions."""

from simulator.engine.jit import jit
from simulator.engine.luck import Luck, pick
from simulator.engine.seats import steps_between
from simulator.games.my_village.rules.life import church_works
from simulator.games.my_village.rules.names import FACES, SANATORY
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import RAT_DIE, Phase, Position, Village


@jit
def move_rat(game: Position, edition: Packed, luck: Luck) -> None:
    pips = 1 + pick(luck, RAT_DIE, game.deaths, FACES)
    game.rat = min(game.rat + pips, edition.table.rat_distance)
    game.phase = Phase.TURN_DONE
    if game.rat == edition.table.rat_distance:
        _ask_or_invade(game, edition, 0)


@jit
def answer_invasion(game: Position, edition: Packed, village: Village, use_sanatory: bool) -> None:
    village.sanatory_used += int(use_sanatory)
    village.is_spared = use_sanatory
    _ask_or_invade(game, edition, steps_between(game, game.turn.seat, game.seat) + 1)


@jit
def sanatory_uses_left(edition: Packed, village: Village) -> int:
    if village.church_ability != SANATORY:
        return 0
    return edition.churches[village.church].uses - village.sanatory_used


@jit
def _ask_or_invade(game: Position, edition: Packed, passed: int) -> None:
    """Ask the next sanatory, clockwise from the player on turn, or else invade.

    `passed` seats have decided.
    """
    for step in range(passed, game.players):
        seat = (game.turn.seat + step) % game.players
        village = game.villages[seat]
        if church_works(village, SANATORY) and sanatory_uses_left(edition, village):
            game.seat, game.phase = seat, Phase.SANATORY
            return
    for seat in range(game.players):
        village = game.villages[seat]
        loss = 0 if village.is_spared else village.tree // 2
        village.tree -= loss
        village.lost_to_rats += loss
        village.is_spared = False
    game.rat, game.seat, game.phase = 0, game.turn.seat, Phase.TURN_DONE
