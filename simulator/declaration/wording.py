"""How a game words its moves: one table, with a row for each kind of move.

A row's texts are templates for `str.format`. The fields in their braces are the game's `parts`,
such as "pay {good}", and these: `subject`, `detail` and `extra`, as numbers; `nth_subject` and
`nth_detail`, which count from 1; and `own`, the deciding seat.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of

Part = Callable[["Move"], object]
UNCOUNTED = {"time", "prestige", "status", "development", "technology"}
UNCOUNTED |= {"grain", "cheese", "wine", "wool", "brocade"}
PLURALS = {"ox": "oxen", "plague die": "plague dice"} | {noun: noun for noun in UNCOUNTED}


class Wording:
    def __init__(
        self, text: str, told: str = "", targets: str = "", group: str = "", **columns: str
    ) -> None:
        self.text = text  # the move's own, which game files store
        self.told = told  # in a replay; empty if it needs no telling
        self.targets = targets  # the things on the board that it is about, with commas between
        self.group = group  # its heading in a menu, if not the region where its first target lies
        self.columns = columns  # of `extract`


class MoveTable(NamedTuple):
    # By kind, or by kind and phase if the move answers several questions, as "pass" does.
    rows: Mapping[int | tuple[int, int], Wording]
    parts: Mapping[str, Part]


class Move:
    """A move, with what its parts are read from. Only narration knows the position `after` it."""

    def __init__(
        self,
        table: MoveTable,
        code: int,
        values: Mapping[str, Any],
        edition: Any = None,
        before: Any = None,
        after: Any = None,
    ) -> None:
        self.code, self.values, self.edition = code, values, edition
        self.before, self.after, self._parts = before, after, table.parts
        self.kind, self.subject = kind_of(code), subject_of(code)
        self.detail, self.extra = detail_of(code), extra_of(code)
        in_phase = before is not None and table.rows.get((self.kind, before.phase))
        self.wording = in_phase or table.rows[self.kind]

    def format(self, template: str) -> str:
        return template.format_map(self)

    @property
    def text(self) -> str:
        return self.format(self.wording.text)

    def __getitem__(self, part: str) -> object:
        return (self._parts.get(part) or _PARTS[part])(self)


def amount(count: int, noun: str) -> str:
    plural = PLURALS.get(noun) or (f"{noun[:-2]}en" if noun.endswith("man") else f"{noun}s")
    return f"{count} {noun if count == 1 else plural}"


def amounts(counts: Mapping[str, int]) -> str:
    """The counts that are not 0, as in "3 time, 1 coin"."""
    return ", ".join(amount(count, noun) for noun, count in counts.items() if count)


def by_subject(names: Sequence[object]) -> Part:
    return lambda move: names[move.subject]


def by_detail(names: Sequence[object]) -> Part:
    return lambda move: names[move.detail]


def by_extra(names: Sequence[object]) -> Part:
    return lambda move: names[move.extra]


_PARTS: dict[str, Part] = {
    "subject": lambda move: move.subject,
    "detail": lambda move: move.detail,
    "extra": lambda move: move.extra,
    "nth_subject": lambda move: move.subject + 1,
    "nth_detail": lambda move: move.detail + 1,
    "own": lambda move: f"seat {move.before.seat + 1}",
}
