"""A position for people: the whole board, and each legal move with its price."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from analysis.report.footer import stand_ins
from analysis.words import listed
from simulator.declaration.board import Card, Region, card_text, id_of, spelled, things_in
from simulator.declaration.wording import amounts
from simulator.engine.records import copy_of
from simulator.state.state import State

STAND_INS = "Some values are stand-ins, not those of the published game."
OWN_GROUP = "Yours"
IMAGINED_LUCK = 0  # moves are priced on this luck, so that no coming roll or draw shows


class Board(NamedTuple):
    title: str
    status: str  # who decides what, or who won
    turn: str  # what has been decided so far in this turn, if anything
    regions: Sequence[Region]
    seat: int  # who decides, or 0 once the game is over
    caution: str  # that the values are stand-ins, if they are

    @property
    def pinned(self) -> list[Card]:
        """The cards to keep in sight beside a menu: the dice, and what the player can pay."""
        regions = [region for region in self.regions if region.seat in (0, self.seat)]
        return [card for region in regions for card in region.cards if card.is_pinned]


class Option(NamedTuple):
    """A legal move."""

    move: str
    targets: tuple[str, ...]  # the ids of the things that it is about, the main one first
    group: str  # its heading in a menu
    price: str  # such as "3 time, 1 coin"; empty if it is free
    has_ways: bool  # whether the player will choose how to pay, and this is the cheapest way


def describe(state: State, names: Sequence[str] = ()) -> Board:
    """`names` are those of the players, by seat."""
    game, words, scores = state.edition.game, state.to_dict(), state.scores()
    regions = state.notation.regions(state.position, words)
    for index, region in enumerate(regions):
        if seat := region.seat:
            name = f" ({names[seat - 1]})" if names else ""
            points = game.points.removesuffix("s") if scores[seat - 1] == 1 else game.points
            title = f"Seat {seat}{name}: {scores[seat - 1]} {points}"
            regions[index] = region._replace(title=title)
    if state.is_over:
        status = f"The game is over. Seat {listed(list(map(str, state.winners())))} won."
    else:
        status = f"Seat {state.seat} to decide: {words['decision']}."
    turn = [
        _plain(key if value is True else value if key == "action" else f"{key} {_plain(value)}")
        for key, value in words.get("turn", {}).items()
        if value and key not in state.notation.bookkeeping
    ]
    return Board(
        f"{game.title}, round {words['round']}",
        status,
        f"This turn: {'; '.join(turn)}." if turn else "",
        regions,
        0 if state.is_over else state.seat,
        STAND_INS if stand_ins(state.edition) else "",
    )


def options(state: State, board: Board) -> list[Option]:
    """The legal moves, with those of each group together."""
    titles = {
        thing.id: OWN_GROUP if region.seat else region.title
        for region in board.regions
        for thing in (region, *things_in(region))
        if thing.id
    }
    groups: dict[str, list[Option]] = {}
    for text, code in state.move_codes.items():
        move = state.notation.worded(state.position, code)
        targets = targets_of(state, text)
        group = move.format(move.wording.group) or (titles[targets[0]] if targets else "Other")
        group = group[0].upper() + group[1:]
        groups.setdefault(group, []).append(Option(text, targets, group, *price_of(state, text)))
    return [option for group in groups.values() for option in group]


def targets_of(state: State, move: str) -> tuple[str, ...]:
    """The ids of the things that a legal move is about."""
    worded = state.notation.worded(state.position, state.code_of(move))
    return tuple(filter(None, map(id_of, worded.format(worded.wording.targets).split(","))))


def price_of(state: State, move: str, *later: str) -> tuple[str, bool]:
    """What a move takes from its player once it is paid for, and whether there are other ways.

    The rules play it on a copy, with the cheapest answer to each question of how to pay.
    The price includes any `later` moves of the same turn.
    """
    notation, seat = state.notation, state.seat - 1
    trial, code = state.copy(), state.code_of(move)
    trial.luck.key = IMAGINED_LUCK
    had = notation.means(trial.position, seat)
    paid, has_ways = Counter(dict.fromkeys(had, 0)), False
    while True:
        halfway = copy_of(trial.position)
        notation.pay(halfway, code, copy_of(trial.luck))
        trial.apply(trial.text_of(code))
        for position in (halfway, trial.position):
            has = notation.means(position, seat)
            paid.update({noun: had[noun] - has[noun] for noun in has if has[noun] < had[noun]})
            had = has
        if later:
            code, later = trial.code_of(later[0]), later[1:]
            continue
        codes = list(trial.move_codes.values())
        if not codes or (cheapest := notation.cheapest(trial.position, codes)) is None:
            return amounts(paid), has_ways
        code, has_ways = cheapest, has_ways or len(codes) > 1


def cheapest_way(options: Sequence[Option]) -> Option | None:
    """Of the ways to take one card, such as with a 6 or an 8, the one that is cheapest outright."""
    actions = {(each.targets, each.move.rpartition(" ")[0]) for each in options}
    # On a player's own cards, each value does something else.
    if len(actions) != 1 or options[0].group == OWN_GROUP:
        return None
    parts = {each: set(filter(None, each.price.split(", "))) for each in options}
    best = min(options, key=lambda each: len(parts[each]))
    return best if all(parts[best] < parts[each] for each in options if each != best) else None


def board_lines(board: Board, columns: int) -> list[str]:
    """The whole table for a terminal. Its `heading` goes below, where it stays in sight."""
    lines = []
    for region in board.regions:
        lines += [region.title, *packed((f"[{text}]" for text in spelled(region)), columns, "  ")]
    return [*lines, *wrapped(board.caution, columns, "")]


def heading(board: Board, columns: int) -> list[str]:
    return wrapped(f"{board.title}. {board.status} {board.turn}", columns, "")


def pinned_lines(board: Board, columns: int) -> list[str]:
    return packed((f"[{card_text(card)}]" for card in board.pinned), columns)


def packed(texts: Iterable[str], columns: int, indent: str = "") -> list[str]:
    """Texts side by side. Only one that is too long for a line of its own is broken."""
    lines: list[str] = []
    for text in texts:
        if lines and len(lines[-1]) + 2 + len(text) <= columns:
            lines[-1] += f"  {text}"
        else:
            lines += wrapped(indent + text, columns, f"{indent}  ")
    return lines


def wrapped(text: str, columns: int, indent: str) -> list[str]:
    return textwrap.wrap(text, columns, subsequent_indent=indent, break_on_hyphens=False)


def _plain(value: Any) -> str:
    if isinstance(value, Mapping):
        value = [f"{count} {name}" for name, count in value.items()]
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.replace("_", " ")
