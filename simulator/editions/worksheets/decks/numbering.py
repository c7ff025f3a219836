"""Puts a stack's cards in order, so that each has the number that its row shows.

A card's place in its stack is its number in keys, moves and positions. So a stack has no gaps,
and the cards beyond its end move into them. No other card's number changes.
"""

from typing import Any, NamedTuple

from simulator.editions.worksheets.decks.deck import DeckCard
from simulator.editions.worksheets.decks.rows import DeckRow


class Member(NamedTuple):
    row: DeckRow | None  # None for a card that an earlier file added
    card: DeckCard | None  # as it was exported; None for a new one
    origin: int  # its number after the earlier files, or 0 if they lack it

    @property
    def number(self) -> int:
        """The number that the card should have, or 0 for any."""
        shown = self.row.number if self.row else 0
        is_as_exported = self.card and shown == self.card.number
        return (self.origin or shown) if is_as_exported else (shown or self.origin)


def places_among(exported: list[Any], cards: list[Any]) -> dict[int, int]:
    """The number among `cards` of each exported card that is still there, by its own number."""
    own, there = range(1, len(exported) + 1), range(1, len(cards) + 1)
    pairs = [(n, n) for n in own if n in there]
    # Removing cards has moved others, which are recognised by their values.
    if len(cards) < len(exported):
        alike = [(n, m) for n in own for m in there if exported[n - 1] == cards[m - 1]]
        pairs = sorted(alike, key=lambda pair: (pair[0] != pair[1], -pair[0])) + pairs
    return one_to_one(pairs)


def one_to_one(pairs: list[tuple[int, int]]) -> dict[int, int]:
    """A greedy matching: each pair in turn is kept if both its members are still free."""
    kept: dict[int, int] = {}
    for one, other in pairs:
        if one not in kept and other not in kept.values():
            kept[one] = other
    return kept


def in_order(members: list[Member]) -> list[Member]:
    def precedence(member: Member) -> tuple[bool, bool]:
        """A sort key for cards with one number: the one whose row shows it, then who had it."""
        return not (member.row and member.row.number), member.number != member.origin

    places: dict[int, Member] = {}
    for member in sorted(members, key=precedence):
        if 0 < member.number <= len(members):
            places.setdefault(member.number, member)
    left = (member for member in members if places.get(member.number) is not member)
    return [places.get(number) or next(left) for number in range(1, len(members) + 1)]
