"""Which white banners a village can activate, and activating them."""

from simulator.engine.bits import first, has, members, without
from simulator.engine.bundles import MAX_OF_A_KIND, count_of
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.council import hold_council, hold_meeting
from simulator.games.my_village.rules.crafts import harvest, work_craft
from simulator.games.my_village.rules.customers import servable
from simulator.games.my_village.rules.goods import owe
from simulator.games.my_village.rules.life import pay_time
from simulator.games.my_village.rules.moves import Kind, offer_each
from simulator.games.my_village.rules.names import NONE, PLOW, WILD
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import (
    COUNCIL_BANNER,
    FIRST_CRAFT,
    FIRST_CUSTOMER,
    FIRST_FIELD,
    MEETING_BANNER,
    PLAY_BANNER,
    SCHOOL_BANNER,
    Phase,
    Position,
    Village,
)
from simulator.games.my_village.rules.school import open_school

TILE_VALUES = 1 << names.MIN_SUM | 1 << names.MAX_SUM
COUNCIL_AREA = 1 << COUNCIL_BANNER | 1 << MEETING_BANNER
CRAFTS_AREA = first(names.CRAFT_TYPES) << FIRST_CRAFT
HARVEST_AREA = first(names.MAX_FIELDS) << FIRST_FIELD
MARKET_AREA = first(names.MAX_CUSTOMERS) << FIRST_CUSTOMER


@jit
def owned_banners(village: Village) -> int:
    return (
        1 << PLAY_BANNER
        | 1 << SCHOOL_BANNER
        | int(village.council != NONE) << COUNCIL_BANNER
        | int(village.has_meeting_place) << MEETING_BANNER
        | village.crafts << FIRST_CRAFT
        | first(village.fields) << FIRST_FIELD
        | village.market << FIRST_CUSTOMER
    )


@jit
def active_banners(village: Village) -> int:
    """The banners that the village owns and has the villager for."""
    idle = 0 if has(village.villagers, names.COUNCILMAN) else COUNCIL_AREA
    idle |= 0 if has(village.villagers, names.CRAFTSMAN) else CRAFTS_AREA
    idle |= 0 if has(village.villagers, names.MERCHANT) else MARKET_AREA
    return owned_banners(village) & ~idle


@jit
def banners_showing(edition: Packed, village: Village, value: int) -> int:
    """The banners that `value` would activate, if the village owned them."""
    council = edition.councils[max(village.council, 0)]
    banners = (
        int(has(edition.boards[village.board].banner, value)) << PLAY_BANNER
        | int(has(edition.school.banner, value)) << SCHOOL_BANNER
        | int(has(council.banner, value)) << COUNCIL_BANNER
        | int(has(edition.meeting_place.banner, value)) << MEETING_BANNER
        | int(has(edition.field.banner, value)) * HARVEST_AREA
        | edition.customers.showing[value] << FIRST_CUSTOMER
    )
    for craft in range(names.CRAFT_TYPES):
        banners |= int(has(village.craft_banners[craft], value)) << FIRST_CRAFT + craft
    if village.tile != NONE and has(TILE_VALUES, value):
        banners |= 1 << village.tile
    return banners


@jit
def affordable(edition: Packed, village: Village, banners: int) -> int:
    """The banners, without the customers whose goods the village lacks."""
    customers = servable(edition, village, banners >> FIRST_CUSTOMER)
    return banners & ~MARKET_AREA | customers << FIRST_CUSTOMER


@jit
def white_values(edition: Packed, village: Village) -> int:
    """The banner values that would activate at least one white banner."""
    ready = affordable(edition, village, active_banners(village))
    values = edition.boards[village.board].banner | edition.school.banner
    values |= edition.councils[village.council].banner if has(ready, COUNCIL_BANNER) else 0
    values |= edition.meeting_place.banner if has(ready, MEETING_BANNER) else 0
    values |= edition.field.banner if village.fields else 0
    for craft in range(names.CRAFT_TYPES):
        values |= village.craft_banners[craft] * int(has(ready, FIRST_CRAFT + craft))
    for customer in members(ready >> FIRST_CUSTOMER):
        values |= edition.customers.cards[customer].banner
    return values | TILE_VALUES if village.tile != NONE and has(ready, village.tile) else values


@jit
def offer_white_banners(
    game: Position, edition: Packed, village: Village, value: int, moves: Moves
) -> None:
    unused = banners_showing(edition, village, value) & active_banners(village) & ~game.turn.used
    usable = affordable(edition, village, unused)
    offer_each(moves, Kind.USE, usable)
    if village.fields:
        _offer_plows(village, PLOW, edition.crafts[PLOW].spaces, FIRST_CRAFT + PLOW, usable, moves)
        is_guild = village.council_ability == names.GUILD  # wild goods may also have been gained
        spaces = edition.councils[village.council].spaces if is_guild else MAX_OF_A_KIND
        _offer_plows(village, WILD, spaces, COUNCIL_BANNER, usable, moves)
    offer_if(game.turn.used != 0, moves, move_of(Kind.END))


@jit
def use_time(edition: Packed, village: Village, banner: int) -> int:
    if banner >= FIRST_CUSTOMER:
        return edition.customers.use_time
    if banner >= FIRST_FIELD:
        return edition.field.use_time
    if banner >= FIRST_CRAFT:
        return edition.crafts[banner - FIRST_CRAFT].use_time
    if banner == MEETING_BANNER:
        return edition.meeting_place.use_time
    return edition.councils[village.council].use_time if banner == COUNCIL_BANNER else 0


@jit
def use_banner(game: Position, edition: Packed, village: Village, banner: int) -> None:
    game.turn.used |= 1 << banner
    game.turn.banner = banner
    pay_time(game, edition, village, use_time(edition, village, banner))
    if banner >= FIRST_CUSTOMER:
        owe(game, edition.customers.cards[banner - FIRST_CUSTOMER].goods, 0, 0)
    elif banner >= FIRST_FIELD:
        harvest(game, village, banner - FIRST_FIELD)
    elif banner >= FIRST_CRAFT:
        work_craft(game, edition, village, banner - FIRST_CRAFT)
    elif banner == MEETING_BANNER:
        hold_meeting(game, edition, village)
    elif banner == COUNCIL_BANNER:
        hold_council(game, edition, village)
    elif banner == SCHOOL_BANNER:
        open_school(game, 1)
    else:
        village.tree += 1


@jit
def offer_tile(game: Position, village: Village, moves: Moves) -> None:
    # The tile is laid before the meeting place itself.
    if kind_of(game.turn.action) == Kind.MEETING_PLACE:
        offer_each(moves, Kind.TILE, without(owned_banners(village), MEETING_BANNER))
        return
    lies_at = 0 if village.tile == NONE else 1 << village.tile
    offer_each(moves, Kind.TILE, owned_banners(village) & ~lies_at)
    offer(moves, move_of(Kind.DECLINE))


@jit
def lay_tile(game: Position, village: Village, move: int) -> None:
    if kind_of(move) == Kind.TILE:
        village.tile = subject_of(move)
    game.phase = Phase.TURN_DONE  # the meeting place is always a turn's last banner


@jit
def _offer_plows(
    village: Village, good: int, spaces: int, source: int, usable: int, moves: Moves
) -> None:
    """Offer moving a plow.

    It may move at any time, but that matters only just before a harvest, or to make room.
    """
    stored = count_of(village.store, good)
    if stored:
        makes_room = stored >= spaces and has(usable, source)
        fields = first(village.fields) & (-1 if makes_room else usable >> FIRST_FIELD)
        for field in members(fields & ~village.plowed_fields):
            offer(moves, move_of(Kind.PLOW, good, field))
