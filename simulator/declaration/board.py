"""A position as things on a table: regions hold cards, which hold text, tokens and spaces.

The picture, the terminal and the browser all show this one description. An `id` names a thing that
a move can be about. It is the same in every position, and things that are alike, such as two white
threes, share it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from simulator.declaration.wording import amount

FULL_WIDTH = 12  # of the table, in a region's `share`
MAX_TRACK = 30  # the longest track whose every space is shown


class Token(NamedTuple):
    shape: str  # an icon, such as "coin", or a shape that bears the label, such as "cube"
    name: str  # what the picture's key calls it
    label: str = ""
    colour: str = ""  # a common name for one; by default, the shape's own
    number: int | None = None  # how many, written before it
    id: str = ""
    is_absent: bool = False  # only its outline is there, as for a dead villager
    words: str | None = None  # for the terminal, if its number and name will not do


class Space(NamedTuple):
    """A box on a card, such as a step of a track."""

    items: Sequence[Token | str]
    name: str | None = ""  # for the terminal, which leaves it out if this is None
    id: str = ""


Item = Token | Space | str


class Card(NamedTuple):
    """A card, a tile, or a part of a board."""

    title: str
    rows: Sequence[Sequence[Item]] = ()
    id: str = ""
    colour: str = "white"
    span: int = 1  # columns of its region
    is_pinned: bool = False  # needed for most decisions, so it is repeated beside a menu
    is_bold: bool = False  # has a heavy outline


class Route(NamedTuple):
    ends: tuple[str, str]  # the ids of two towns
    way: str  # "road" or "water"
    items: Sequence[Item]
    id: str = ""


class Map(NamedTuple):
    towns: Sequence[tuple[Card, float, float]]  # with x and y, in percent from the top left
    routes: Sequence[Route]
    shape: float  # its height over its width


class Region(NamedTuple):
    id: str
    title: str
    cards: Sequence[Card]
    share: int = FULL_WIDTH  # regions lie side by side until their shares fill the width
    columns: int = 6  # of cards, at that share
    seat: int = 0  # its owner, from 1
    map: Map | None = None  # lies below the cards


def id_of(*parts: object) -> str:
    return "-".join(" ".join(map(str, parts)).replace("_", " ").split())


def counted(noun: str, count: int, owner: str = "") -> Token:
    """So many of the icon that the noun names. With an owner, it has an id."""
    return Token(noun, noun, number=count, id=id_of(owner, noun) if owner else "")


def stock(counts: Mapping[str, int], owner: str = "") -> list[Token]:
    return [counted(noun, count, owner) for noun, count in counts.items() if count]


def pawn(seat: int, label: object = None, id: str = "", words: str | None = None) -> Token:
    """A piece in a player's own shape, by default with the seat's number. Seats count from 1."""
    return Token(
        f"seat {seat}", f"seat {seat}", str(seat if label is None else label), id=id, words=words
    )


def track(marker: Token, at: int, length: int) -> list[Item]:
    """Spaces from 0 to `length` - 1. Text must go with it, since the terminal leaves it out."""
    steps = range(length) if length <= MAX_TRACK else [at]
    return [Space([marker] if step == at else [], None) for step in steps]


def things_in(region: Region) -> Iterator[Card | Route | Token | Space]:
    towns = [town for town, _, _ in region.map.towns] if region.map else []
    routes = region.map.routes if region.map else ()
    cards = [*region.cards, *towns]
    yield from cards
    yield from routes
    for row in [*(row for card in cards for row in card.rows), *(each.items for each in routes)]:
        for item in row:
            inner = item.items if isinstance(item, Space) else ()
            yield from (each for each in (item, *inner) if not isinstance(each, str))


def spelled(region: Region) -> list[str]:
    """The words for each of a region's cards, and for what lies on its map."""
    texts = [card_text(card) for card in region.cards]
    if region.map:
        towns = {town.id: town for town, _, _ in region.map.towns}
        texts += [card_text(town) for town in towns.values() if any(town.rows)]
        for route in region.map.routes:
            title = " to ".join(towns[end].title for end in route.ends)
            texts.append(card_text(Card(f"{title} by {route.way}", [route.items])))
    return texts


def card_text(card: Card) -> str:
    rows = "; ".join(filter(None, map(_row_text, card.rows)))
    return ": ".join(filter(None, [card.title, rows]))


def _row_text(items: Sequence[Item]) -> str:
    """Items with commas between them, except after text, which leads in to what follows."""
    text, previous = "", None
    for item in filter(item_text, items):
        if isinstance(item, Token) and isinstance(previous, Token) and _runs_on(previous, item):
            text += f" {item.label}"
        elif isinstance(item, Space) and isinstance(previous, Space):
            text += f" | {item_text(item)}"
        else:
            text += (" " if isinstance(previous, str) else ", ") + item_text(item)
        previous = item
    return text.removeprefix(", ")


def _runs_on(first: Token, second: Token) -> bool:
    """Whether the second's label is enough, as in "white 2 3 3"."""
    stem = item_text(first).removesuffix(first.label)
    return bool(first.label and second.label) and item_text(second) == stem + second.label


def item_text(item: Item) -> str:
    if isinstance(item, str):
        return item
    if isinstance(item, Space):
        return "" if item.name is None else f"{item.name} {_row_text(item.items)}".strip()
    if item.words is not None:
        return item.words
    return item.name if item.number is None else amount(item.number, item.name)
