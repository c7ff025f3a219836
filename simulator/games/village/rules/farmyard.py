"""The grain harvest, and the family action."""

from simulator.engine.bundles import count_of, first_kind, one
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import move_of, offer_subjects
from simulator.games.village.rules.life import arrive, occupied
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import (
    EMPLOYED,
    FARMYARD,
    GENERATIONS,
    GRAIN,
    HORSE,
    OX,
    PLOW,
)
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position


@jit
def crop(game: Position, edition: Packed, family: Family) -> int:
    """The grain that a harvest would bring."""
    grain, wares = edition.harvest.grain, family.wares
    if count_of(wares, PLOW):
        grain = max(grain, edition.harvest.with_horse * int(count_of(wares, HORSE) > 0))
        grain = max(grain, edition.harvest.with_ox * int(count_of(wares, OX) > 0))
    room = edition.grain_limit - count_of(wares, GRAIN)
    return min(grain, room, count_of(game.supply.wares, GRAIN)) * int(family.people[FARMYARD] > 0)


@jit
def may_use_family(family: Family) -> bool:
    return family.unborn | occupied(family) & EMPLOYED != 0


@jit
def offer_family(family: Family, moves: Moves) -> None:
    offer_if(family.unborn != 0, moves, move_of(Kind.BIRTH))
    for generation in range(GENERATIONS):
        recall = move_of(Kind.RECALL, 0, generation)
        offer_subjects(moves, recall, family.places[generation] & EMPLOYED)


@jit
def give_birth(edition: Packed, family: Family) -> None:
    generation = first_kind(family.unborn)
    family.unborn -= one(generation)
    family.living += one(generation)
    arrive(edition, family, generation, FARMYARD)
