"""Craft buildings, fields and plows."""

from simulator.engine.bits import first, has
from simulator.engine.bundles import one
from simulator.engine.jit import jit
from simulator.games.my_village.rules.goods import produce
from simulator.games.my_village.rules.names import CRAFT_TYPES, CRAFTSMAN
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village


@jit
def crafts_on_offer(village: Village) -> int:
    return first(CRAFT_TYPES) & ~village.crafts if has(village.villagers, CRAFTSMAN) else 0


@jit
def take_craft(game: Position, edition: Packed, village: Village, craft: int, design: int) -> None:
    game.crafts[craft].copies[design] -= 1
    village.crafts |= 1 << craft
    village.craft_banners[craft] = edition.crafts[craft].banners[design]
    work_craft(game, edition, village, craft)


@jit
def work_craft(game: Position, edition: Packed, village: Village, craft: int) -> None:
    produce(village, craft, edition.crafts[craft].spaces)
    game.phase = Phase.BANNER_DONE


@jit
def take_field(game: Position, village: Village) -> None:
    game.fields -= 1
    village.fields += 1
    harvest(game, village, village.fields - 1)


@jit
def field_coins(village: Village, field: int) -> int:
    return 1 + int(has(village.plowed_fields, field))


@jit
def harvest(game: Position, village: Village, field: int) -> None:
    village.coins += field_coins(village, field)
    game.phase = Phase.BANNER_DONE


@jit
def move_plow(village: Village, good: int, field: int) -> None:
    village.store -= one(good)
    village.plowed_fields |= 1 << field
