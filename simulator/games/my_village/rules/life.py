"""Time, deaths, the chronicle and day laborers."""

from simulator.engine.bits import has, without
from simulator.engine.jit import jit
from simulator.games.my_village.rules.gifts import LATE_DEATH, give
from simulator.games.my_village.rules.names import ABBOT
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position, Village


@jit
def pay_time(game: Position, edition: Packed, village: Village, time: int) -> None:
    village.time_paid += time
    clock = village.clock + time
    while clock >= edition.life_track:
        clock -= edition.life_track
        game.turn.deaths_due = game.turn.deaths_due + 1 if edition.rulings.death_per_crossing else 1
    village.clock = clock


@jit
def church_works(village: Village, ability: int) -> bool:
    return village.church_ability == ability and has(village.villagers, ABBOT)


@jit
def chronicle_reward(game: Position, edition: Packed, profession: int) -> int:
    return edition.chronicle_story[game.chronicle[profession]]  # 0 past the last space


@jit
def bury(game: Position, edition: Packed, village: Village, profession: int) -> None:
    village.villagers = without(village.villagers, profession)
    village.deaths += 1
    game.deaths += 1
    game.turn.deaths_due -= 1
    village.tree += chronicle_reward(game, edition, profession)
    if game.chronicle[profession] < edition.chronicle_spaces:
        game.chronicle[profession] += 1
    if village.has_habit and village.deaths == LATE_DEATH:
        give(edition, village, edition.terms.late_gift)


@jit
def hire_day_laborer(village: Village, profession: int) -> None:
    village.villagers = 1 << profession
    village.laborers += 1
