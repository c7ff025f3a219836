"""The look of the workbook."""

import io
import re
import textwrap
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from simulator.declaration.components import ABILITY
from simulator.editions.edition import RULEBOOK, Edition, built_in_edition
from simulator.editions.worksheets.decks.choices import choices, declared
from simulator.editions.worksheets.decks.deck import (
    CHECKED,
    EXAMPLE,
    EXAMPLE_NOTE,
    HINTS,
    NOTES,
    Deck,
    DeckCard,
    DeckColumn,
    Value,
    to_rows,
)
from simulator.editions.worksheets.decks.layout import decks, values_of, whole_key
from simulator.editions.worksheets.layout import WORKBOOK_FORMAT, matter_most, stamp

HINT_ROW, HEADING_ROW = 2, 3
# For new cards: how many empty rows are drawn, and how many have drop-downs.
SPARE_ROWS, DROP_DOWN_ROWS = 4, 50
MIN_WIDTH, MAX_WIDTH, LIST_WIDTH, HELP_WIDTH = 13, 34, 76, 84
LINE_HEIGHT = 15  # points
TEXT = "@"  # the number format in which 6/8 stays as it was typed
FIRST, UNSURE, STATED, YOURS, UNUSED = "Matters most", "Unconfirmed", "Stated", "Yours", "Unused"
ORANGE, GREEN = "FFD08A", "D5EDD0"
STYLES: dict[str, tuple[str, dict[str, Any]]] = {  # the fill, and the font
    FIRST: (ORANGE, {}),
    UNSURE: ("FFF9E0", {}),
    STATED: ("FFFFFF", {}),
    YOURS: (GREEN, {}),
    UNUSED: ("E4E4E4", {"color": "666666", "italic": True}),
    "Label": ("FFFFFF", {"bold": True}),
    "Hint": ("EEF2F6", {"color": "44546A", "size": 9}),
    "Column": ("27435B", {"color": "FFFFFF", "bold": True}),
}
STEPS = (
    "Go through the sheets from left to right. Each has a row for each card or value.",
    "Type over whatever differs from your copy. The drop-down lists offer the usual values, and "
    "you may type others, as in each sheet's gray example. For nothing, type 0 or none.",
    f"When a row matches your copy, choose yes under '{CHECKED}'. Without that, only the cells "
    "that you changed count as yours.",
    "Save the file, and run: villagesim cards check {options}FILE",
    "Play with your values: villagesim balance {options}--edition FILE --out out",
)
LEGEND = {
    FIRST: "Not confirmed, and matters most. Short of time? Do only these.",
    UNSURE: "Not confirmed: a stand-in, which is not the published value, or someone's report.",
    STATED: "The rulebook states it.",
    YOURS: "You have entered or checked it.",
    UNUSED: "An example, or a value that this card does not have.",
}


def workbook(edition: Edition) -> bytes:
    return _Writer(edition).write()


class _Writer:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.game = edition, edition.game
        self.built_in = built_in_edition(edition.game)
        self.book = Workbook()
        self.lists: dict[tuple[str, ...], str] = {}  # where each drop-down's choices stand
        for name, (fill, font) in STYLES.items():
            self.book.add_named_style(_style(name, fill, font))

    def write(self) -> bytes:
        found = decks(self.edition)
        self._start(self.book.worksheets[0], found)
        for deck in found:
            self._deck(self.book.create_sheet(deck.sheet), deck)
        lists, record = self.book.create_sheet("Lists"), self.book.create_sheet("As exported")
        for column, texts in enumerate(self.lists, start=1):
            for row, text in enumerate(texts, start=1):
                lists.cell(row, column, _typed(text))
        for cells in [[stamp(self.game, WORKBOOK_FORMAT)], *to_rows(found)]:
            record.append([cell or None for cell in cells])
        lists.sheet_state, record.sheet_state = "hidden", "veryHidden"
        file = io.BytesIO()
        self.book.save(file)
        return file.getvalue()

    def _start(self, sheet: Worksheet, found: list[Deck]) -> None:
        sheet.title, sheet.sheet_view.showGridLines = "Start here", False
        sheet.append([f"Your copy of {self.game.title}"])
        sheet["A1"].font = _font(bold=True, size=16)
        widths, options = [24, HELP_WIDTH], f"--game {self.game.name} "
        rows = [
            (f"Step {number}", "Label", step.format(options=options))
            for number, step in enumerate(STEPS, start=1)
        ]
        for number, (title, style, text) in [
            *enumerate(rows, start=3),
            *enumerate(((name, name, text) for name, text in LEGEND.items()), len(rows) + 4),
        ]:
            _put(sheet, number, [(title, style), (text, STATED)], widths)
        top = sheet.max_row + 2
        _put(sheet, top, [("Sheet", "Column"), ("What is left to confirm", "Column")], widths)
        for number, deck in enumerate(found, start=top + 1):
            styles = [self._style_of(value) for value in values_of(deck)]
            first, left = styles.count(FIRST), styles.count(FIRST) + styles.count(UNSURE)
            text = f"{left} of {len(styles)} values" + (f"; {first} matter most" if first else "")
            _put(sheet, number, [(deck.sheet, FIRST if first else STATED), (text, STATED)], widths)
            link = Hyperlink(ref=f"A{number}", location=f"'{deck.sheet}'!A1")
            sheet.cell(number, 1).hyperlink = link
            sheet.cell(number, 1).font = _font(color="1F4E9E", underline="single")
        _set_up_page(sheet, widths)

    def _deck(self, sheet: Worksheet, deck: Deck) -> None:
        takes_more = bool(deck.stacks or deck.open_kind(self.game))
        sheet["A1"], sheet["A1"].font = f"{deck.sheet}. {self._advice(deck)}", _font(bold=True)
        headings = [deck.heading, CHECKED, *deck.columns, NOTES]
        rows = [[(heading, "Column") for heading in headings]]
        if deck.under:
            examples = [EXAMPLE, "", *(each.example for each in deck.columns.values())]
            rows.append([(text, UNUSED) for text in [*examples, EXAMPLE_NOTE]])
        top = HEADING_ROW + len(rows)
        rows += [self._row(deck, card) for card in deck.cards]
        rows += [[("", UNSURE)] * len(headings)] * SPARE_ROWS if takes_more else []
        widths = [
            min(max(MIN_WIDTH, *(len(text) + 4 for text, _ in column)), MAX_WIDTH)
            for column in zip(*rows, strict=True)
        ]
        widths[0] = widths[0] if deck.under else LIST_WIDTH
        widths[-1] = MAX_WIDTH
        hints = [self._hint(deck, column) for column in deck.columns.values()]
        hints = [HINTS, "yes, once the row matches your copy", *hints, "Anything; it is not read"]
        _put(sheet, HINT_ROW, [(hint, "Hint") for hint in hints], widths, size=9)
        for number, row in enumerate(rows, start=HEADING_ROW):
            _put(sheet, number, row, widths)
        bottom = sheet.max_row
        last = bottom + DROP_DOWN_ROWS if takes_more else bottom
        self._drop_downs(sheet, deck, top, last)
        sheet.auto_filter.ref = f"A{HEADING_ROW}:{get_column_letter(len(headings))}{bottom}"
        is_done = f'AND($B{top}="yes",A{top}<>"")'
        rule = Rule("expression", dxf=DifferentialStyle(fill=_fill(GREEN)), formula=[is_done])
        sheet.conditional_formatting.add(
            f"A{top}:{get_column_letter(len(headings) - 1)}{last}", rule
        )
        sheet.freeze_panes = f"C{HEADING_ROW + 1}" if deck.under else f"A{top}"
        sheet.print_title_rows = f"1:{HEADING_ROW}"
        if FIRST in map(self._style_of, values_of(deck)):
            sheet.sheet_properties.tabColor = ORANGE
        _set_up_page(sheet, widths)

    def _advice(self, deck: Deck) -> str:
        advice = "Type over whatever differs."
        if deck.stacks:
            order = " within a stack" if len(deck.stacks) > 1 else ""
            numbers = "If you delete one, give its number to the stack's last card."
            return f"{advice} The order{order} is free. Rows may be added. {numbers}"
        if deck.open_kind(self.game):
            return f"{advice} For a new card, give an empty row a name and an ability."
        titles = [each.title for each in self.game.sections if each.sheet == deck.sheet]
        # A title's brackets say such things as where the cards are.
        return " ".join([advice, *re.findall(r"\(.*\)", "".join(titles))])

    def _row(self, deck: Deck, card: DeckCard) -> list[tuple[str, str]]:
        values = [card.values.get(heading) for heading in deck.columns]
        cells = [(each.text, self._style_of(each)) if each else ("", UNUSED) for each in values]
        label = card.label, "Label" if deck.under else STATED
        return [label, ("yes" if card.is_checked else "", STATED), *cells, ("", STATED)]

    def _style_of(self, value: Value) -> str:
        key = whole_key(self.edition, value.key)
        if key in self.edition.user_keys:
            return YOURS
        if self.edition.evidence(key) == RULEBOOK:
            return STATED
        return FIRST if key in matter_most(self.game) else UNSURE

    def _hint(self, deck: Deck, column: DeckColumn) -> str:
        if not deck.under:
            return "A list has commas: 1, 2, 2"
        if column.name == ABILITY:
            return "Only for a new card: the card whose ability it has"
        if not column.name:
            return "What this one card shows"
        return declared(self.game)[column.built_in_keys[0]].description

    def _drop_downs(self, sheet: Worksheet, deck: Deck, top: int, bottom: int) -> None:
        def offer(column: int, texts: Sequence[str], first: int = top, last: int = bottom) -> None:
            if texts:
                own, letter = get_column_letter(len(self.lists) + 1), get_column_letter(column)
                place = self.lists.setdefault(tuple(texts), f"Lists!${own}$1:${own}${len(texts)}")
                rule = DataValidation("list", place, allow_blank=True, showErrorMessage=False)
                rule.add(f"{letter}{first}:{letter}{last}")
                sheet.add_data_validation(rule)

        offer(1, list(deck.stacks), top + len(deck.cards))
        offer(2, ["yes", "no"])
        for number, column in enumerate(deck.columns.values() if deck.under else (), start=3):
            if column.name == ABILITY:
                offer(number, self.game.cards[deck.open_kind(self.game)])
            else:
                offer(number, choices(self.built_in, column.built_in_keys))
        for number, card in enumerate(() if deck.under else deck.cards, start=top):
            offer(3, choices(self.built_in, [card.key]), number, number)


def _put(
    sheet: Worksheet, number: int, cells: list[tuple[str, str]], widths: list[int], size: int = 11
) -> None:
    """Write a row of texts and styles. Not every program fits a row to its wrapped text."""
    most = 1
    for column, ((text, style), width) in enumerate(zip(cells, widths, strict=True), start=1):
        sheet.cell(number, column, _typed(text)).style = style
        most = max(most, len(textwrap.wrap(text, (width - 1) * 11 // size)))
    sheet.row_dimensions[number].height = LINE_HEIGHT * most * size / 11 + 4


def _typed(text: str) -> str | int | None:
    return int(text) if text.removeprefix("-").isdecimal() else text or None


def _set_up_page(sheet: Worksheet, widths: list[int]) -> None:
    for number, width in enumerate(widths, start=1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width, column.number_format = width, TEXT
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_setup.fitToPage = True


def _style(name: str, fill: str, font: dict[str, Any]) -> NamedStyle:
    line = Side("thin", color="C8C8C8")
    alignment = Alignment("left", "center", wrap_text=True)
    return NamedStyle(
        name, _font(**font), _fill(fill), Border(line, line, line, line), alignment, TEXT
    )


def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=colour, bgColor=colour)


def _font(size: int = 11, **traits: Any) -> Font:
    return Font(name="Calibri", size=size, **traits)
