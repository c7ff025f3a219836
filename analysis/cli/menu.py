"""The legal moves as a numbered menu, and finding a move by a part of its words."""

import re
import textwrap
from collections.abc import Sequence
from itertools import groupby

from analysis.report.board import Option, packed, wrapped
from simulator.text.phrases import as_name

MIN_LETTERS = 3  # of a word's beginning, so that a slip of one key plays nothing
Entry = tuple[int, Option]  # with its number in the whole menu


def menu_lines(entries: Sequence[Entry], columns: int, rows: float) -> list[str]:
    """A line for each move if `rows` allow; or else several on a line; or else groups folded."""
    groups = {name: list(own) for name, own in groupby(entries, lambda entry: entry[1].group)}
    indent = 2 + max(map(len, groups)) if len(groups) > 1 else 0
    room = max(columns - indent, 20)
    blocks = {
        name: [line for entry in own for line in wrapped(_text(entry), room, "    ")]
        for name, own in groups.items()
    }
    if sum(map(len, blocks.values())) > rows:
        blocks = {name: packed(map(_text, own, [None, *own]), room) for name, own in groups.items()}
    for name in sorted(blocks, key=lambda name: -len(blocks[name])):
        if sum(map(len, blocks.values())) > rows and len(blocks[name]) > 1:
            blocks[name] = [_folded(name, groups[name], room)]
    return [
        f"{name if indent and not number else '':{indent}}{line}"
        for name, block in blocks.items()
        for number, line in enumerate(block)
    ]


def matches(typed: str, moves: Sequence[str]) -> list[str]:
    """The move that has just these words; or else all that have them in this order."""
    wanted = _words(typed)
    same = [move for move in moves if "".join(_words(move)) == "".join(wanted)]
    return same or [move for move in moves if wanted and _has_in_order(_words(move), wanted)]


def _has_in_order(words: list[str], wanted: list[str]) -> bool:
    left = iter(words)
    return all(
        any(word == part or (len(part) >= MIN_LETTERS and word.startswith(part)) for word in left)
        for part in wanted
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", as_name(text, " "))


def _text(entry: Entry, previous: Entry | None = None) -> str:
    """Beside a `previous` entry that differs only in its last word, the beginning is left out."""
    (number, option), move = entry, entry[1].move
    words = move.split()
    if previous and len(words) > 2 and previous[1].move.split()[:-1] == words[:-1]:
        move = " ".join(words[-2:])
    return f"{number}. {move}" + (f" ({option.price})" if option.price else "")


def _folded(name: str, entries: Sequence[Entry], room: int) -> str:
    moves = "; ".join(option.move for _, option in entries)
    text = f"{entries[0][0]}-{entries[-1][0]}: type '{name.lower()}' for {moves}"
    return textwrap.shorten(text, room, placeholder="...")
