"""A player's places: who may go on a space, and putting pieces on and taking them off."""

from simulator.engine.bits import has, members, size, without
from simulator.engine.jit import jit
from simulator.games.orleans.rules.crowds import one, tally
from simulator.games.orleans.rules.names import (
    HALLS,
    HERB_GARDEN,
    MAX_SPACES,
    NO_FOLLOWER,
    SCHOOL,
    TECHNOLOGY,
)
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player


@jit
def add_place(edition: Packed, player: Player, place: int) -> None:
    player.places |= 1 << place
    player.sites[place].empty = edition.places[place].spaces
    for space in members(edition.places[place].spaces):
        player.sites[place].holds[space] = NO_FOLLOWER


@jit
def takers(edition: Packed, player: Player, place: int, space: int) -> int:
    """The mask of those who may go on a space. It is 0 unless the space is empty."""
    case = int(has(player.places, HERB_GARDEN)) + 2 * int(has(player.places, SCHOOL))
    mask = edition.places[place].takers[case * MAX_SPACES + space]
    return mask * int(has(player.sites[place].empty, space))


@jit
def can_staff(crowd: int, a: int, b: int, c: int) -> bool:
    """Whether there is someone for each mask that is not 0: Hall's condition for a matching."""
    marks = tally(crowd)
    # A space that needs nobody has a stand-in of its own, beyond all followers.
    a, b, c = marks & a if a else 1 << 60, marks & b if b else 1 << 61, marks & c if c else 1 << 62
    fewest_for_two = min(size(a | b), size(a | c), size(b | c))
    return (min(a, b, c) > 0) & (fewest_for_two >= 2) & (size(a | b | c) >= 3)


@jit
def lowest_twins(edition: Packed, place: int, spaces: int) -> int:
    """The spaces in a set that have no earlier twin in it."""
    kept = 0
    for space in members(spaces):
        kept |= int(edition.places[place].twins[space] & kept == 0) << space
    return kept


@jit
def manned_spaces(edition: Packed, player: Player, place: int) -> int:
    site, spaces = player.sites[place], 0
    for space in range(MAX_SPACES):
        spaces |= int(site.holds[space] < NO_FOLLOWER) << space
    return spaces & edition.places[place].spaces


@jit
def crowd_at(edition: Packed, player: Player, place: int) -> int:
    crowd = 0
    for space in members(manned_spaces(edition, player, place)):
        crowd += one(player.sites[place].holds[space])
    return crowd


@jit
def put(player: Player, place: int, space: int, piece: int) -> None:
    """Put a piece, which is a follower or TECHNOLOGY, on a space."""
    site = player.sites[place]
    site.holds[space], site.empty = piece, without(site.empty, space)
    player.active |= int((site.empty == 0) | has(HALLS, place)) << place
    player.staffed |= int(piece != TECHNOLOGY) << place
    player.mechanised |= int(piece == TECHNOLOGY) << place


@jit
def lift(edition: Packed, player: Player, place: int, space: int) -> int:
    """Empty a space, and return what it held."""
    site = player.sites[place]
    piece = site.holds[space]
    site.holds[space], site.empty = NO_FOLLOWER, site.empty | 1 << space
    is_staffed = manned_spaces(edition, player, place) != 0
    player.staffed = without(player.staffed, place) | int(is_staffed) << place
    player.active = without(player.active, place) | int(is_staffed & has(HALLS, place)) << place
    player.mechanised &= ~(int(piece == TECHNOLOGY) << place)
    return piece


@jit
def vacate(edition: Packed, player: Player, place: int) -> int:
    """Take all followers off a place, and return them as a crowd."""
    site, crowd = player.sites[place], 0
    for space in members(manned_spaces(edition, player, place)):
        crowd += one(site.holds[space])
        site.holds[space], site.empty = NO_FOLLOWER, site.empty | 1 << space
    player.staffed, player.active = without(player.staffed, place), without(player.active, place)
    return crowd
