"""The compiled rules of one edition and table size, as a `State` calls them."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, cast

from simulator.declaration.board_game import Restriction
from simulator.editions.edition import MAX_CACHED_EDITIONS, Edition
from simulator.engine.interface import (
    MAX_SEATS,
    Moves,
    Position,
    Shares,
    apply,
    legal_moves,
    offer,
    score,
    set_up,
    share_the_win,
    text_key,
)
from simulator.engine.kernels import bound
from simulator.engine.luck import Luck
from simulator.engine.records import Array, Int64, Record, blank, buffer_for, specialised
from simulator.state.text import write_edition


class Snapshot(Record):
    """All that changes in a game."""

    position: Position
    luck: Luck


class Scratch(Record):
    """What the kernels are given besides a snapshot, and what they find."""

    details: Annotated[Array[Int64], 2]  # a move; or the rotation and the tested seat
    scores: Annotated[Array[Int64], MAX_SEATS]
    shares: Shares
    moves: Moves


def _start_state(edition: Any, scratch: Scratch, game: Snapshot) -> None:
    set_up(game.position, edition, scratch.details[0], scratch.details[1], game.luck)


def _step_state(edition: Any, scratch: Scratch, game: Snapshot) -> None:
    apply(game.position, edition, scratch.details[0], game.luck)


def _list_moves(edition: Any, scratch: Scratch, game: Snapshot) -> int:
    """List the legal moves and then their `text_key`. Return the length of that list."""
    scratch.moves.count = 0
    if not game.position.over:
        legal_moves(game.position, edition, scratch.moves)
    offer(scratch.moves, text_key(game.position))
    return scratch.moves.count


def _score_seats(edition: Any, scratch: Scratch, game: Snapshot) -> None:
    share_the_win(game.position, edition, scratch.shares)
    for seat in range(game.position.players):
        scratch.scores[seat] = score(game.position, edition, seat)


class Kernels(threading.local):
    """Each takes a snapshot's buffer. Every thread gets its own, with its own scratch memory."""

    def __init__(self, packed: Record, players: int, kind: type[Snapshot], compiled: bool) -> None:
        scratch = blank(Scratch)

        def bind(function: Callable[..., Any]) -> Callable[..., Any]:
            return bound(function, (packed, scratch), [kind], compiled=compiled)

        self.set_up, self.apply = bind(_start_state), bind(_step_state)
        self.list_moves, self.score = bind(_list_moves), bind(_score_seats)
        # A memoryview is read and written several times faster than a record.
        self.details, self.moves = scratch.details.raw.data, scratch.moves.items.raw.data
        self.scores, self.shares = scratch.scores.raw.data[:players], scratch.shares.raw.data


class Rules:
    """What all the states of one table share."""

    def __init__(
        self, edition: Edition, players: int, restrictions: Sequence[Restriction], compiled: bool
    ) -> None:
        game = edition.game
        self.edition, self.restrictions = edition, tuple(restrictions)
        self.packed = game.pack(edition.values, players, restrictions)
        self.notation = game.notation(edition.values, self.packed)
        self.narrator = game.narrator(edition.values, self.packed)
        self.snapshot = specialised(Snapshot, position=game.position)
        self.buffer = buffer_for(cast(type, self.snapshot))
        self.kernels = Kernels(self.packed, players, self.snapshot, compiled)
        self._texts: dict[int, dict[int, str]] = defaultdict(dict)  # by text key and code

    @cached_property
    def edition_text(self) -> str:
        return write_edition(self.edition)

    def move_codes(self, game: Any) -> dict[str, int]:
        """The legal moves in a snapshot's buffer, by their text."""
        kernels = self.kernels
        codes = kernels.moves[: kernels.list_moves(game)].tolist()
        texts = self._texts[codes.pop()]
        try:
            return {texts[code]: code for code in codes}
        except KeyError:  # some move is new
            position = game.record.position
            for code in set(codes) - texts.keys():
                texts[code] = self.notation.worded(position, code).text
            return {texts[code]: code for code in codes}


def rules_for(
    edition: Edition, players: int, restrictions: Sequence[Restriction], compiled: bool
) -> Rules:
    """A table's rules, which are kept, since packing an edition takes longer than a whole game."""
    tables, key = _tables_of(id(edition)), (players, tuple(restrictions), compiled)
    if key not in tables:
        tables[key] = Rules(edition, *key)
    return tables[key]


@lru_cache(MAX_CACHED_EDITIONS)
def _tables_of(edition_id: int) -> dict[object, Rules]:
    """An edition cannot be hashed. Its rules refer to it, so that no other can take its id."""
    return {}
