"""Council chambers and the meeting place."""

from simulator.engine.bits import first, has, size, without
from simulator.engine.jit import jit
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.goods import produce
from simulator.games.my_village.rules.names import COUNCILMAN, GUILD, MONETARY, NONE, WILD
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village


@jit
def councils_on_offer(game: Position, village: Village) -> int:
    if village.council != NONE or not has(village.villagers, COUNCILMAN):
        return 0
    return game.councils & ~village.banned.councils


@jit
def take_council(game: Position, edition: Packed, village: Village, council: int) -> None:
    game.councils = without(game.councils, council)
    village.council, village.council_ability = council, edition.councils[council].ability


@jit
def hold_council(game: Position, edition: Packed, village: Village) -> None:
    """Carry out the chamber's action, which is the same when it is bought and when it is used."""
    game.phase = Phase.BANNER_DONE
    if village.council_ability == MONETARY:
        village.coins += edition.councils[village.council].coins_gained
    elif village.council_ability == GUILD:
        produce(village, WILD, edition.councils[village.council].spaces)
    elif unmarked(village):
        game.phase = Phase.MARKER


@jit
def unmarked(village: Village) -> int:
    return first(names.AREA_COUNT) & ~village.marks  # as many areas as professions


@jit
def place_marker(game: Position, village: Village, space: int) -> None:
    village.marks |= 1 << space
    game.phase = Phase.BANNER_DONE


@jit
def cards_in(village: Village, area: int) -> int:
    if area == names.TRAVEL_AREA:
        return village.journeys
    if area == names.CRAFTS_AREA:
        return size(village.crafts)
    if area == names.CUSTOMERS_AREA:
        return size(village.served)
    if area == names.CHURCH_AREA:
        return int(village.church != NONE) + village.monks
    return village.fields


@jit
def marked_prestige(edition: Packed, village: Village) -> int:
    if village.council_ability == names.POPULATION:
        return (
            size(village.marks & village.villagers)
            * edition.councils[village.council].prestige_per_villager
        )
    cards = 0
    for area in range(names.AREA_COUNT if village.marks else 0):
        cards += cards_in(village, area) * int(has(village.marks, area))
    return cards * edition.councils[village.council].prestige_per_card


@jit
def may_buy_meeting_place(village: Village) -> bool:
    return has(village.villagers, COUNCILMAN) and not village.has_meeting_place


@jit
def hold_meeting(game: Position, edition: Packed, village: Village) -> None:
    village.has_meeting_place = True
    village.tree += 1
    village.markers = min(village.markers + 1, edition.meeting_place.spaces)
    game.phase = Phase.TILE
