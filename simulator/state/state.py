"""A position of any game, which can be stepped, printed, saved and edited. It needs no compile."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from simulator.declaration.board_game import BoardGame, Restriction
from simulator.declaration.notation import require
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.engine.interface import (
    Moves,
    Position,
    apply,
    legal_moves,
    score,
    set_up,
    share_the_win,
)
from simulator.engine.luck import Luck, check_seed, seed_luck
from simulator.engine.records import blank, copy_of, zeros
from simulator.errors import InputError
from simulator.games import find_game
from simulator.state.chance import Supplied, SuppliedLuck
from simulator.state.text import Heading, read_position, write_position
from simulator.text.fields import Table
from simulator.text.phrases import as_name


class State:
    """A game under way. Seats count from 1, and a move is its text."""

    def __init__(
        self,
        edition: Edition,
        players: int,
        luck: Luck,
        *,
        chance: Supplied | None = None,
        restrictions: Sequence[Restriction] = (),
        tested: int = 0,
        rotation: int = 0,
    ) -> None:
        """Set a game up as the engine would. `new` and `from_text` are the stable ways in."""
        game = edition.game
        game.check_players(players)
        self.edition, self.players = edition, players
        self.packed = game.pack(edition.values, players, restrictions)
        self.notation = game.notation(edition.values, self.packed)
        self._narrator = game.narrator(edition.values, self.packed)
        self.position, self.luck = blank(game.position), copy_of(luck)
        self._restrictions, self._tested = tuple(restrictions), tested
        self._listed: tuple[bytes, dict[str, int]] = b"", {}
        self._step(set_up, rotation, tested, chance=chance)

    @classmethod
    def new(
        cls,
        game: BoardGame | str,
        players: int,
        seed: int,
        edition: Edition | Path | str | None = None,
        *,
        chance: Supplied | None = None,
    ) -> Self:
        """The start of a game, with the luck of game 0 of a run on the same seed."""
        game = find_game(game) if isinstance(game, str) else game
        edition = edition if isinstance(edition, Edition) else load_edition(game, edition)
        if edition.game is not game:
            raise InputError(f"The edition is for {edition.game.title}, not {game.title}.")
        luck = blank(Luck)
        seed_luck(luck, check_seed(seed), 0)
        return cls(edition, players, luck, chance=chance)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read what `to_text` wrote. A position that the rules cannot hold is refused."""
        try:
            heading, words = read_position(text)
            luck = blank(Luck)
            luck.key = heading.luck
            terms: Any = {"restrictions": heading.restrictions, "tested": heading.tested}
            state = cls(heading.edition, heading.players, luck, **terms)
            state._fields.read([state.position.raw], 0, words)
            state.notation.complete(state.position)
            state.notation.check(state.position)
            require(state.is_over or state.legal_moves(), "The player to move has no legal move.")
        except InputError as error:
            raise InputError(f"This position cannot be used. {error}") from None
        return state

    @property
    def seat(self) -> int:
        """Who decides now."""
        return self.position.seat + 1

    @property
    def is_over(self) -> bool:
        return self.position.over

    def legal_moves(self) -> list[str]:
        """The legal moves: at least one until the game is over, and none after."""
        return list(self.move_codes)

    def apply(self, move: str, *, chance: Supplied | None = None) -> None:
        """Play a move, with any rolls and draws that it sets off. An error changes nothing."""
        self._step(apply, self.code_of(move), chance=chance)

    def code_of(self, move: str) -> int:
        """The engine's number for a legal move."""
        moves = self.move_codes
        if isinstance(move, str) and move in moves:
            return moves[move]
        plain = {_plain(text): code for text, code in moves.items()}
        if _plain(move) not in plain:
            legal = "; ".join(moves)
            advice = f"Seat {self.seat} may play: {legal}." if legal else "The game is over."
            raise InputError(f"{move!r:.80} is not a legal move. {advice}")
        return plain[_plain(move)]

    def text_of(self, code: int) -> str:
        return self.notation.move(self.position, code)

    def scores(self) -> list[int]:
        """Each seat's score if the game ended now, with seat 1's first."""
        return [score(self.position, self.packed, seat) for seat in range(self.players)]

    def winners(self) -> list[int]:
        """The seats that would win, after the tie-break, if the game ended now."""
        shares = zeros(float, self.players)
        share_the_win(self.position, self.packed, shares)
        return [int(seat) + 1 for seat in np.flatnonzero(shares.raw)]

    def copy(self) -> Self:
        """An independent game, which will meet the same rolls and draws."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.position, twin.luck = copy_of(self.position), copy_of(self.luck)
        return twin

    def at(
        self, position: Position, luck: int, tested: int | None = None, legal: Sequence[int] = ()
    ) -> Self:
        """The same table in another position, whose legal moves may be known already."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.position, twin.luck = copy_of(position), blank(Luck)
        twin.luck.key = luck
        twin._tested = self._tested if tested is None else tested
        if legal:
            moves = {self.notation.move(position, code): code for code in legal}
            twin._listed = twin.position.raw.tobytes(), moves
        return twin

    def told_turn(self) -> Hashable:
        """A key that stays the same through one turn, in which other seats may decide too."""
        return self._narrator.turn_of(self.position)

    def turn(self) -> Hashable:
        """A key that stays the same while one seat makes the decisions of one turn."""
        return self.seat, self.is_over, self.told_turn()

    def to_dict(self) -> dict[str, Any]:
        """The position as `to_text` describes it."""
        return self._fields.write([self.position.raw], 0)

    def to_text(self) -> str:
        """The position, its luck and its edition, as TOML."""
        terms = self._restrictions, self._tested
        heading = Heading(self.edition, self.players, self.luck.key, *terms)
        return write_position(heading, self.to_dict())

    def __str__(self) -> str:
        game, position, narrator = self.edition.game, self.position, self._narrator
        if self.is_over:
            lines = [f"The game is over. Seat {' and '.join(map(str, self.winners()))} won."]
        else:
            pending = self.notation.decisions[int(position.raw["phase"])]
            lines = [f"Seat {self.seat} to decide: {pending}.", *self.notation.summary(position)]
        for seat, points in enumerate(self.scores()):
            lines.append(f"Seat {seat + 1} (score {points}): {narrator.holdings(position, seat)}.")
        return f"{game.title}, round {position.round}. " + "\n".join(lines)

    def __repr__(self) -> str:
        return f"<State: {str(self).splitlines()[0]}>"

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.copy()

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_text, (self.to_text(),)

    @cached_property
    def _fields(self) -> Table:
        return self.notation.fields()

    def _run(self, rule: Any, *arguments: Any) -> None:
        rule(*arguments)

    @property
    def move_codes(self) -> dict[str, int]:
        """The engine's number for each legal move."""
        position = self.position
        if (key := position.raw.tobytes()) != self._listed[0]:
            moves = blank(Moves)
            if not position.over:
                self._run(legal_moves, position, self.packed, moves)
            codes = moves.items.raw[: moves.count].tolist()
            self._listed = key, {self.notation.move(position, code): code for code in codes}
        return self._listed[1]

    def _step(self, rule: Any, *details: int, chance: Supplied | None) -> None:
        if chance is None:
            self._run(rule, self.position, self.packed, *details, self.luck)
            return
        position = copy_of(self.position)
        luck = SuppliedLuck(self.luck, chance, self.notation, position)
        rule(position, self.packed, *details, luck)
        luck.check_all_used()
        self.position, self.luck = position, Luck(luck.raw)


def _plain(move: object) -> str:
    """A move in one normal form, however it was typed."""
    return "".join(filter(str.isalnum, as_name(str(move), "")))
