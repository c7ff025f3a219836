"""A position of any game, which can be stepped, printed, saved and edited."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Self

from simulator.declaration.board_game import BoardGame, Restriction
from simulator.declaration.notation import require
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.engine.interface import Position, apply, set_up
from simulator.engine.luck import Luck, check_seed, seed_luck
from simulator.engine.records import blank, dtype_of
from simulator.errors import InputError
from simulator.games import find_game
from simulator.state.chance import Supplied, SuppliedLuck
from simulator.state.rules import rules_for
from simulator.state.text import Heading, read_position, write_position
from simulator.text.phrases import as_name

SEAT_BYTE, OVER_BYTE = (dtype_of(Position).fields[name][1] for name in ("seat", "over"))  # type: ignore[index]


class State:
    """A game under way. Seats count from 1, and a move is its text.

    `memory` is the buffer of its `Snapshot`, which the compiled rules step.
    """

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
        compiled: bool = True,
    ) -> None:
        """Set a game up as the engine would. `new` and `from_text` are the stable ways in."""
        edition.game.check_players(players)
        self.rules = rules = rules_for(edition, players, restrictions, compiled)
        self.edition, self.players, self._tested = edition, players, tested
        self.packed, self.notation = rules.packed, rules.notation
        # The legal moves, and the memory as it was when they were listed.
        self._listed: tuple[bytes, dict[str, int]] = b"", {}
        self.memory = rules.buffer()
        self.memory.record.luck = luck
        if chance is None:
            rules.kernels.details[0], rules.kernels.details[1] = rotation, tested
            rules.kernels.set_up(self.memory)
        else:
            self._step_at_table(set_up, rotation, tested, chance=chance)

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
            state.notation.read(state.position, words)
            require(state.is_over or state.legal_moves(), "The player to move has no legal move.")
        except InputError as error:
            raise InputError(f"This position cannot be used. {error}") from None
        return state

    @property
    def position(self) -> Position:
        """A view of the engine's record. Writing to it edits the game, with no check."""
        position: Position = self.memory.record.position
        return position

    @property
    def luck(self) -> Luck:
        luck: Luck = self.memory.record.luck
        return luck

    @property
    def seat(self) -> int:
        """Who decides now."""
        return ord(self.memory[SEAT_BYTE]) + 1

    @property
    def is_over(self) -> bool:
        return ord(self.memory[OVER_BYTE]) != 0

    @property
    def move_codes(self) -> dict[str, int]:
        """The engine's number for each legal move. Copies share it, so only read it."""
        if (now := self.memory.raw) != self._listed[0]:
            self._listed = now, self.rules.move_codes(self.memory)
        return self._listed[1]

    def legal_moves(self) -> list[str]:
        """The legal moves: at least one until the game is over, and none after."""
        return list(self.move_codes)

    def apply(self, move: str, *, chance: Supplied | None = None) -> None:
        """Play a move, with any rolls and draws that it sets off. An error changes nothing."""
        code, kernels = self.code_of(move), self.rules.kernels
        if chance is None:
            kernels.details[0] = code
            kernels.apply(self.memory)
        else:
            self._step_at_table(apply, code, chance=chance)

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
        return self.notation.worded(self.position, code).text

    def scores(self) -> list[int]:
        """Each seat's score if the game ended now, with seat 1's first."""
        kernels = self.rules.kernels
        kernels.score(self.memory)
        return kernels.scores.tolist()

    def winners(self) -> list[int]:
        """The seats that would win, after the tie-break, if the game ended now."""
        kernels = self.rules.kernels
        kernels.score(self.memory)
        return [seat + 1 for seat in range(self.players) if kernels.shares[seat]]

    def copy(self) -> Self:
        """An independent game, which will meet the same rolls and draws."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.memory = self.rules.buffer.from_buffer_copy(self.memory)
        return twin

    def at(self, position: Position | bytes, luck: int, tested: int | None = None) -> Self:
        """The same table in another position."""
        twin = self.copy()
        twin.memory = self.rules.buffer()
        twin.memory.raw = position if isinstance(position, bytes) else position.raw.tobytes()
        twin.luck.key = luck
        twin._tested = self._tested if tested is None else tested
        return twin

    def told_turn(self) -> Hashable:
        """A key that stays the same through one turn, in which other seats may decide too."""
        return self.rules.narrator.turn_of(self.position)

    def turn(self) -> Hashable:
        """A key that stays the same while one seat makes the decisions of one turn."""
        return self.seat, self.is_over, self.told_turn()

    def to_dict(self) -> dict[str, Any]:
        """The position as `to_text` describes it."""
        return self.notation.words(self.position)

    def to_text(self) -> str:
        """The position, its luck and its edition, as TOML."""
        terms = self.rules.restrictions, self._tested
        heading = Heading(self.edition, self.players, self.luck.key, *terms)
        return write_position(heading, self.to_dict()) + self.rules.edition_text

    def __str__(self) -> str:
        game, position, narrator = self.edition.game, self.position, self.rules.narrator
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

    def _step_at_table(self, rule: Any, *details: int, chance: Supplied) -> None:
        """Run a rule as plain Python, where supplied outcomes can replace the seed's."""
        twin = self.copy()
        luck = SuppliedLuck(twin.luck, chance, self.notation, twin.position)
        rule(twin.position, self.packed, *details, luck)
        luck.check_all_used()
        self.memory = twin.memory


def _plain(move: object) -> str:
    """A move in one normal form, however it was typed."""
    return "".join(filter(str.isalnum, as_name(str(move), "")))
