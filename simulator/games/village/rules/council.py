"""The council chamber's stages and privileges."""

from simulator.engine.bits import first, members
from simulator.engine.bundles import covers
from simulator.engine.interface import NOBODY, Moves
from simulator.engine.jit import jit
from simulator.engine.moves import detail_of, move_of, offer_details, offer_subjects, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.life import generations_at, highest, occupied, pay_time, send
from simulator.games.village.rules.moves import OTHERWISE, WITH_CUBES, Kind, way_of
from simulator.games.village.rules.names import FARMYARD, FIRST_STAGE, IN_COUNCIL
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.stock import (
    INFLUENCE,
    goods_in_supply,
    grant_cubes,
    has_cubes,
    owe,
    take_coins,
    take_wares,
)


@jit
def top_stage(family: Family) -> int:
    return highest(occupied(family), FIRST_STAGE)


@jit
def stage_before(stage: int) -> int:
    return FARMYARD if stage == FIRST_STAGE else stage - 1


@jit
def privileges(game: Position, edition: Packed, family: Family, stages: int) -> int:
    """The set of privileges, up to a stage, that would give something."""
    useful = int(game.next_starter == NOBODY) << names.NEXT_STARTER
    useful |= int(game.supply.cubes & INFLUENCE != 0) << names.FREE_CUBES
    useful |= int(goods_in_supply(game) != 0) << names.FREE_GOOD
    useful |= int(family.coins >= edition.council.privilege.coins) << names.BOUGHT_PRESTIGE
    return useful & first(stages)


@jit
def privileges_after(game: Position, edition: Packed, family: Family, step: int) -> int:
    return privileges(game, edition, family, subject_of(step) - FIRST_STAGE + 1)


@jit
def may_use_council(game: Position, edition: Packed, family: Family) -> bool:
    can_step = (_ways(edition, family) != 0) & (_stages_in_reach(family) != 0)
    return can_step or privileges(game, edition, family, top_stage(family)) != 0


@jit
def offer_council(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    for way in members(_ways(edition, family)):
        for stage in members(_stages_in_reach(family)):
            step = move_of(Kind.COUNCIL, stage, 0, way)
            offer_details(moves, step, generations_at(family, stage_before(stage)))
    held = privileges(game, edition, family, top_stage(family))
    offer_subjects(moves, move_of(Kind.PRIVILEGE), held)


@jit
def step_up(game: Position, edition: Packed, family: Family, move: int) -> None:
    stage = subject_of(move)
    send(edition, family, detail_of(move), stage_before(stage), stage)
    pay_time(game, edition, family, edition.places[stage].time)
    take_wares(game, family, -edition.council.scrolls * int(way_of(move) == OTHERWISE))
    owe(game, edition.council.green * int(way_of(move) == WITH_CUBES), move)


@jit
def use_privilege(game: Position, edition: Packed, family: Family, privilege: int) -> None:
    if privilege == names.NEXT_STARTER:
        game.next_starter = game.seat
    elif privilege == names.FREE_CUBES:
        grant_cubes(game, edition.council.privilege.cubes)
    elif privilege == names.FREE_GOOD:
        game.phase = Phase.GOOD
    else:
        take_coins(game, family, -edition.council.privilege.coins)
        family.council_prestige += edition.council.privilege.prestige


@jit
def _ways(edition: Packed, family: Family) -> int:
    with_cubes = int(has_cubes(family, edition.council.green)) << WITH_CUBES
    return with_cubes | int(covers(family.wares, edition.council.scrolls)) << OTHERWISE


@jit
def _stages_in_reach(family: Family) -> int:
    entry = int(family.people[FARMYARD] != 0) << FIRST_STAGE
    return entry | (occupied(family) & IN_COUNCIL) << 1 & IN_COUNCIL
