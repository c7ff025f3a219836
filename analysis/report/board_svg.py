"""Draws a board as SVG. Each thing with an id is a group with that `data-id`.

Lengths are in pixels. Text is measured in our own font and stretched to that width, so it keeps to
its room where a browser takes another font.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple, TypeVar, cast

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

from analysis.report.board import Board
from analysis.report.board_icons import COLOURS, ICONS, INK, PIPS, SOFT, TINTS, Icon
from simulator.declaration.board import (
    FULL_WIDTH,
    Card,
    Item,
    Map,
    Region,
    Route,
    Space,
    Token,
    card_text,
    item_text,
    pawn,
    things_in,
)

T = TypeVar("T")
WIDTH = 600
MARGIN, GAP, PAD = 6, 4, 3
TITLE, HEADING, TEXT = 19, 12.5, 10.5  # sizes of type
ICON, DIE = 14, 17
MAX_TOWN_WIDTH = 96
FONTS = {False: font_files_ttf["SourceSansPro"], True: font_files_ttf["SourceSansProBold"]}
STYLE = "font-family=\"'Source Sans Pro', 'Segoe UI', Arial, sans-serif\""
WAYS = {  # told apart without colour by their width and dashes
    "road": 'stroke="#7a5c3a" stroke-width="1.6" stroke-dasharray="5 3"',
    "water": 'stroke="#8cc0e6" stroke-width="5"',
}


class Drawn(NamedTuple):
    """Some SVG, whose top left corner is at 0, 0."""

    svg: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.svg}</g>'


def board_svg(board: Board, footer: str = "") -> str:
    """The whole table, `WIDTH` wide."""
    room = WIDTH - 2 * MARGIN
    parts = [
        _flow([_text(board.title, TITLE, True), _text(board.status, HEADING)], room, 10),
        _row([board.turn], room),
        _side_by_side(board.regions, board.seat),
        _key(board, room),
        _row([f"{board.caution} {footer}"], room),
    ]
    page = _stack(parts, GAP)
    height = math.ceil(page.height) + 2 * MARGIN
    paper = f'<rect width="{WIDTH}" height="{height}" fill="white"/>'
    title = f"<title>{_escaped(board.title)}</title>"
    return _document(Drawn(title + paper + page.at(MARGIN, MARGIN), WIDTH, height))


def regions_svg(board: Board, regions: Sequence[Region]) -> str:
    """Some regions, as they lie on the table."""
    return _document(_side_by_side(regions, board.seat))


def region_svg(board: Board, region: Region, width: float) -> str:
    """One region, with its cards laid out anew for a width. A map keeps its own, and is scaled."""
    inside = _inside(region, _usual_width(region) if region.map else width)
    return _document(_frame(region, inside, inside.height, board.seat))


def key_svg(board: Board, width: float = WIDTH) -> str:
    """What the icons mean."""
    return _document(_key(board, width))


def _document(drawn: Drawn) -> str:
    width, height = math.ceil(drawn.width), math.ceil(drawn.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {STYLE}>{drawn.svg}</svg>'
    )


def _side_by_side(regions: Sequence[Region], deciding: int) -> Drawn:
    rows = []
    for row in _shelves(regions, [each.share for each in regions], FULL_WIDTH):
        insides = [_inside(region, _usual_width(region)) for region in row]
        height = max(each.height for each in insides)
        framed = [_frame(*each, height, deciding) for each in zip(row, insides, strict=True)]
        rows.append(_flow(framed, math.inf, GAP))
    return _stack(rows, GAP)


def _usual_width(region: Region) -> float:
    return (WIDTH - 2 * MARGIN + GAP) * region.share / FULL_WIDTH - GAP


def _inside(region: Region, width: float) -> Drawn:
    """A region's title, its cards in a grid, and its map."""
    room, columns = width - 2 * GAP, max(round(region.columns * width / _usual_width(region)), 1)
    heading = [_token(pawn(region.seat, ""))] if region.seat else []
    parts = [_flow([*heading, *_lines(region.title, room - 2 * ICON, HEADING, True)], room)]
    spans = [min(card.span, columns) for card in region.cards]
    shelves = _shelves(region.cards, spans, columns)
    for cards in shelves:
        # Cards stretch over a gap, but those of the last row keep their size.
        filled = max(columns if cards is shelves[-1] else 0, sum(card.span for card in cards))
        widths = [(room + PAD) * card.span / filled - PAD for card in cards]
        faces = [_face(card, own - 2 * PAD) for card, own in zip(cards, widths, strict=True)]
        height = max(face.height for face in faces)
        boxes = [_card(*each, height) for each in zip(cards, faces, widths, strict=True)]
        parts.append(_flow(boxes, math.inf, PAD))
    parts += [_map(region.map, room)] if region.map else []
    inside = _stack(parts, PAD)
    return Drawn(inside.at(GAP, PAD), width, inside.height + PAD + GAP)


def _frame(region: Region, inside: Drawn, height: float, deciding: int) -> Drawn:
    is_deciding = region.seat and region.seat == deciding
    edge, line = (INK, 2) if is_deciding else ("#b9b4a6", 0.8)
    frame = _box(inside.width, height, "#f6f3ea", edge, line, rounding=5)
    return Drawn(_named(region.id, region.title, frame + inside.svg), inside.width, height)


def _face(card: Card, room: float) -> Drawn:
    title = _stack(_lines(card.title, room, TEXT, True), 0)
    return _stack([title, *(_row(row, room) for row in card.rows)], 1.5)


def _card(card: Card, face: Drawn, width: float, height: float) -> Drawn:
    edge = (INK, 1.6) if card.is_bold else (SOFT, 0.7)
    svg = _box(width, height + 2 * PAD, TINTS[card.colour], *edge) + face.at(PAD, PAD)
    return Drawn(_named(card.id, card_text(card) if card.id else "", svg), width, height + 2 * PAD)


def _map(plan: Map, width: float) -> Drawn:
    height, spots, towns = width * plan.shape, {}, []
    for town, across, down in plan.towns:
        face = _face(town, MAX_TOWN_WIDTH)
        box = _card(town, face, face.width + 2 * PAD, face.height)
        x = min(max(width * across / 100 - box.width / 2, 0), width - box.width)
        y = min(max(height * down / 100 - box.height / 2, 0), height - box.height)
        spots[town.id] = complex(x + box.width / 2, y + box.height / 2), box
        towns.append(box.at(x, y))
    routes, ends = [], [set(route.ends) for route in plan.routes]
    for number, route in enumerate(plan.routes):
        start, end = route.ends
        routes.append(_route(route, spots[start], spots[end], ends[:number].count(ends[number])))
    return Drawn("".join(routes + towns), width, height)


def _route(
    route: Route, start: tuple[complex, Drawn], end: tuple[complex, Drawn], twins: int
) -> str:
    """A route between the centres of two towns. It bends to pass its earlier `twins`."""
    (a, first), (b, last) = start, end
    way = (b - a) / (abs(b - a) or 1)
    # Its goods lie halfway along the part that the towns do not cover.
    covered = [
        1 / max(abs(2 * way.real) / box.width, abs(2 * way.imag) / box.height, 1e-6)
        for box in (first, last)
    ]
    middle = (a + b + way * (covered[0] - covered[1])) / 2 + 20j * way * twins
    bend = 2 * middle - (a + b) / 2
    path = f"M{a.real:.0f} {a.imag:.0f}Q{bend.real:.0f} {bend.imag:.0f} {b.real:.0f} {b.imag:.0f}"
    svg = f'<path d="{path}" fill="none" {WAYS[route.way]}/>'
    # An unseen, wider line is easier to click on.
    svg += f'<path d="{path}" fill="none" stroke="white" stroke-opacity="0" stroke-width="16"/>'
    if route.items:
        goods = _flow(
            [drawn for item in route.items for drawn in _item(item, math.inf)], math.inf, 0
        )
        backed = goods._replace(
            svg=_box(goods.width, goods.height, "#f6f3ea", "none", rounding=6) + goods.svg
        )
        svg += backed.at(middle.real - goods.width / 2, middle.imag - goods.height / 2)
    return _named(route.id, card_text(Card(route.way, [route.items])), svg)


def _key(board: Board, room: float) -> Drawn:
    things = [thing for region in board.regions for thing in things_in(region)]
    tokens = {each.name: each for each in things if isinstance(each, Token) and each.name}
    entries = []
    for name, token in sorted(tokens.items(), key=lambda pair: (pair[1].shape, pair[0])):
        label = (
            "" if token.shape.startswith(("seat", "station")) or "banner" in name else token.label
        )
        entries.append(
            _flow([_token(Token(token.shape, "", label, token.colour)), _text(name)], room)
        )
    for way in dict.fromkeys(each.way for each in things if isinstance(each, Route)):
        entries.append(
            _flow([Drawn(f'<path d="M0 7h21" {WAYS[way]}/>', 21, ICON), _text(way)], room)
        )
    if any(isinstance(each, Token) and each.is_absent for each in things):
        entries.append(
            _flow([_token(Token("follower", "", is_absent=True)), _text("missing")], room)
        )
    return _flow(entries, room, 9)


def _row(items: Sequence[Item], room: float) -> Drawn:
    if items and all(isinstance(item, Space) for item in items):  # a track, which fills its line
        widths = [_item(item, room)[0].width for item in items]
        spare = (room - sum(widths)) / len(items)
        if spare >= 0:
            spaces = zip(cast(Sequence[Space], items), widths, strict=True)
            return _flow(
                [_space(space, room, width + spare) for space, width in spaces], math.inf, 0
            )
    parts: list[Drawn] = []
    for before, item in zip([None, *items], items, strict=False):
        drawn = _item(item, room)
        if before and isinstance(before, str) and isinstance(item, Token):  # they read as one
            drawn = [_flow([parts.pop(), *drawn], room)]
        parts += drawn
    return _flow(parts, room)


def _item(item: Item, room: float) -> Sequence[Drawn]:
    if isinstance(item, str):
        return _lines(item, room)
    return [_token(item) if isinstance(item, Token) else _space(item, room)]


def _space(space: Space, room: float, min_width: float = 8) -> Drawn:
    inside = _row(space.items, room - 4)
    width, height = max(inside.width + 4, min_width), max(inside.height, ICON) + 3
    svg = _box(width, height, "white", "#8a919d", 0.6)
    svg += inside.at((width - inside.width) / 2, (height - inside.height) / 2)
    return Drawn(_named(space.id, item_text(space), svg), width, height)


@lru_cache(maxsize=4096)
def _token(token: Token) -> Drawn:
    drawn = _banner(token) if token.shape.endswith("banner") else _icon(token, ICONS[token.shape])
    if token.number is not None:
        drawn = _flow([_text(str(token.number), bold=True), drawn], math.inf, 0.5)
        drawn = drawn._replace(width=drawn.width + 1.5)  # keeps the icon off the next number
    return drawn._replace(svg=_named(token.id, item_text(token), drawn.svg))


def _icon(token: Token, icon: Icon) -> Drawn:
    colour = token.colour or icon.colour
    is_dark = colour == "black" or colour not in COLOURS
    fill, ink, edge = COLOURS.get(colour, colour), "white" if is_dark else INK, f'stroke="{INK}"'
    if token.is_absent:
        fill, ink, edge = "white", INK, f'stroke="{SOFT}" stroke-dasharray="1.6 1.8"'
    svg = f'<path d="{icon.path}" fill="{fill}" {edge} stroke-linejoin="round"/>'
    if token.shape == "die":
        for pip in PIPS[token.label]:
            row, column = divmod(ord(pip) - ord("a"), 3)
            svg += f'<circle cx="{4 + 4 * column}" cy="{4 + 4 * row}" r="1.5" fill="{ink}"/>'
    elif label := token.label or icon.label:
        text = _text(label, 11, not token.is_absent, ink)
        svg += text.at(8 - text.width / 2, (2.8 if token.shape == "station" else 1.3))
    side = DIE if token.shape == "die" else ICON
    return Drawn(f'<g transform="scale({side / 16})">{svg}</g>', side, side)


def _banner(token: Token) -> Drawn:
    colour = token.colour or token.shape.split()[0]
    text = _text(token.label, bold=True, ink="white" if colour == "black" else INK)
    width = max(text.width + 6, 15)
    path = f"M0 0h{width:.1f}v16l{-width / 2:.1f} -3l{-width / 2:.1f} 3z"
    svg = f'<path d="{path}" fill="{COLOURS[colour]}" stroke="{INK}" stroke-width=".9"/>'
    return Drawn(svg + text.at((width - text.width) / 2, 0), width, 16)


@lru_cache(maxsize=4096)
def _lines(text: str, room: float, size: float = TEXT, bold: bool = False) -> Sequence[Drawn]:
    """Text broken between words. A word that is too long for the room is squeezed into it."""
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", bold) * size <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_text(line, size, bold, room=room) for line in lines]


def _text(
    text: str, size: float = TEXT, bold: bool = False, ink: str = INK, room: float = math.inf
) -> Drawn:
    width, weight = min(_width(text, bold) * size, room), "bold" if bold else "normal"
    svg = (
        f'<text y="{0.94 * size:.1f}" font-size="{size}" font-weight="{weight}" fill="{ink}" '
        f'textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs">{_escaped(text)}</text>'
    )
    return Drawn(svg, width, 1.2 * size)


def _width(text: str, bold: bool) -> float:
    """In ems."""
    return sum(_advance(letter, bold) for letter in text)


@cache
def _advance(letter: str, bold: bool) -> float:
    return float(_font(bold).getlength(letter)) / _font(bold).size


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS[bold], 1000)


def _escaped(text: str) -> str:
    """Text that stays text. XML cannot hold control characters at all."""
    return escape(text if text.isprintable() else "".join(filter(str.isprintable, text)))


def _named(id: str, words: str, svg: str) -> str:
    return f'<g data-id="{_escaped(id)}" aria-label="{_escaped(words)}">{svg}</g>' if id else svg


def _box(
    width: float,
    height: float,
    fill: str,
    edge: str = SOFT,
    line: float = 0.7,
    rounding: float = 2.5,
) -> str:
    return (
        f'<rect width="{width:.1f}" height="{height:.1f}" rx="{rounding}" fill="{fill}" '
        f'stroke="{edge}" stroke-width="{line}"/>'
    )


def _shelves(things: Sequence[T], sizes: Sequence[float], room: float) -> list[list[T]]:
    """Things in their order, in as few rows as hold them."""
    rows: list[list[T]] = []
    used = 0.0
    for thing, size in zip(things, sizes, strict=True):
        if not rows or used + size > room:
            rows.append([])
            used = 0
        rows[-1].append(thing)
        used += size
    return rows


def _flow(parts: Sequence[Drawn], room: float, gap: float = 2.5) -> Drawn:
    """From left to right, and on to further lines."""
    lines = []
    for line in _shelves(parts, [part.width + gap for part in parts], room + gap):
        x, height, svg = 0.0, max(part.height for part in line), ""
        for part in line:
            svg += part.at(x, (height - part.height) / 2)
            x += part.width + gap
        lines.append(Drawn(svg, x - gap, height))
    return _stack(lines, 1.5)


def _stack(parts: Sequence[Drawn], gap: float) -> Drawn:
    """From top to bottom."""
    parts = [part for part in parts if part.svg]
    if len(parts) <= 1:
        return parts[0] if parts else Drawn("", 0, 0)
    y, svg = 0.0, ""
    for part in parts:
        svg += part.at(0, y)
        y += part.height + gap
    return Drawn(svg, max(part.width for part in parts), y - gap)
