"""Time, deaths, the chronicle, day laborers and the rat."""

from simulator.core.bits import has, without
from simulator.core.game import NOBODY
from simulator.core.jit import jit
from simulator.core.luck import Luck, below, chance
from simulator.games.my_village.edition import Edition
from simulator.games.my_village.names import ABBOT, SANATORY
from simulator.games.my_village.state import RAT_DIE, MyVillage, Phase, Village


@jit
def pay_time(game: MyVillage, edition: Edition, village: Village, time: int) -> None:
    village.time_paid += time
    clock = village.clock + time
    while clock >= edition.life_track:
        clock -= edition.life_track
        game.turn.deaths_due = game.turn.deaths_due + 1 if edition.death_per_crossing else 1
    village.clock = clock


@jit
def church_works(village: Village, church: int) -> bool:
    return village.church == church and has(village.villagers, ABBOT)


@jit
def chronicle_reward(game: MyVillage, edition: Edition, profession: int) -> int:
    return edition.chronicle_story[game.chronicle[profession]]  # 0 past the last space


@jit
def bury(game: MyVillage, edition: Edition, village: Village, profession: int) -> None:
    village.villagers = without(village.villagers, profession)
    village.deaths += 1
    game.deaths += 1
    game.turn.deaths_due -= 1
    village.tree += chronicle_reward(game, edition, profession)
    if game.chronicle[profession] < edition.chronicle_spaces:
        game.chronicle[profession] += 1


@jit
def hire_day_laborer(village: Village, profession: int) -> None:
    village.villagers = 1 << profession
    village.laborers += 1


@jit
def move_rat(game: MyVillage, edition: Edition, luck: Luck) -> None:
    pips = 1 + below(chance(luck, RAT_DIE, game.deaths), 6)
    game.rat = min(game.rat + pips, edition.rat_distance)
    game.phase = Phase.TURN_DONE
    if game.rat < edition.rat_distance:
        return
    for seat in range(game.players):
        village = game.villages[seat]
        if church_works(village, SANATORY) and village.sanatory_used < edition.sanatory_uses:
            game.seat, game.phase = seat, Phase.SANATORY
            return
    _invade(game, NOBODY)


@jit
def answer_invasion(game: MyVillage, village: Village, use_sanatory: bool) -> None:
    village.sanatory_used += int(use_sanatory)
    _invade(game, game.seat if use_sanatory else NOBODY)
    game.seat, game.phase = game.turn.seat, Phase.TURN_DONE


@jit
def _invade(game: MyVillage, spared: int) -> None:
    for seat in range(game.players):
        village = game.villages[seat]
        loss = 0 if seat == spared else village.tree // 2
        village.tree -= loss
        village.lost_to_rats += loss
    game.rat = 0
