"""A game's file, which people may edit, even while it is being played."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from simulator.declaration.notation import require
from simulator.errors import InputError, unknown
from simulator.files.reading import decoded, parse_toml, read_bytes, take_format
from simulator.files.saving import write_whole
from simulator.games import find_game
from simulator.state.chance import Ask
from simulator.state.game import Game
from simulator.state.game_text import GAME_FORMAT, GameText
from simulator.state.text import plain_key, stored_edition, with_plain_keys
from simulator.text.fields import Label

GAME_KEYS = {"seats", "seed", "table", "start", "moves"}
POSITION_KEYS = {"players", "luck", "round", "seat", "decision"}
# Gets a step's missing rolls and draws from somebody. It is told where in the game that is.
Complete = Callable[[str, Callable[[Ask], Game]], Game]


class _Content(BaseModel):
    game: str
    seats: list[str]
    seed: int = 0
    table: bool | None = None
    start: dict[str, Any] = {}
    moves: list[str | dict[str, Any]] = []
    edition: dict[str, Any] | None = None


class _Missing(Exception):
    """A real table's game lacks a roll or a draw, whose name is the error's text."""


class GameFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: bytes | None = None  # what it held when it was last read or saved
        self._text: GameText | None = None

    @property
    def is_edited(self) -> bool:
        """Whether it holds something that was neither read nor saved here."""
        return self.path.exists() and read_bytes(self.path, "game") != self._seen

    def read(self, complete: Complete | None = None) -> Game:
        """Read the game.

        Without `complete`, a real table's game that lacks a roll or a draw is refused.
        """
        content, source = read_bytes(self.path, "game"), f"The game {self.path}"
        words = parse_toml(text := decoded(content), source)
        if is_position(words):
            raise InputError(f"{self.path} is one position, and not a game.")
        game, stored = _Reading(source, complete).game(words)
        self._seen, self._text = content, GameText(stored, text)
        return game

    def save(self, game: Game, copy: Path | None = None) -> None:
        """Save the game.

        Only what has changed is rewritten, so comments stay. So does a symbolic link.
        """
        if not copy and self.is_edited:
            raise InputError(f"{self.path} has just been changed, so the last move was not saved.")
        self._text = self._text or GameText(game)
        content = self._text.brought_up_to(game).encode()
        parse_toml(content.decode(), f"{self.path} was not saved, as its new text")
        write_whole(Path(os.path.realpath(copy or self.path)), content)
        if not copy:
            self._seen = content

    def holds(self, game: Game) -> bool:
        return self.path.exists() and bool(self._text and self._text.tells(game))


def is_position(words: Mapping[str, Any]) -> bool:
    """Whether a file holds a position and not a game.

    Most of its keys decide, so that a mistyped one is named as such.
    """
    keys = set(map(plain_key, words))
    return len(keys & POSITION_KEYS) > len(keys & GAME_KEYS)


class _Reading:
    def __init__(self, source: str, complete: Complete | None) -> None:
        self._source, self._complete = source, complete
        self._where, self._is_at_table = "its heading", False

    def game(self, words: dict[str, Any]) -> tuple[Game, Game]:
        """The game, and the same with only the outcomes that are written down."""
        try:
            return self._replayed(self._content(words))
        except ValidationError as error:
            cause = error.errors()[0]
            problem = "is missing" if cause["type"] == "missing" else cause["msg"]
            raise InputError(f"{self._source}: {cause['loc'][0]}: {problem}.") from None
        except _Missing as name:
            raise InputError(
                f"{self._source} is from a real table, but {self._where} does not give its {name}. "
                "Add that to the file, or open it with `villagesim play`, which asks."
            ) from None
        except InputError as error:
            raise InputError(f"{self._source} has a mistake in {self._where}. {error}") from None

    def _content(self, words: dict[str, Any]) -> _Content:
        words = with_plain_keys(words)
        take_format(words, GAME_FORMAT, "It")
        for key in words:
            if key not in _Content.model_fields:
                raise unknown("key", key, _Content.model_fields)
        return _Content.model_validate(words)

    def _replayed(self, content: _Content) -> tuple[Game, Game]:
        edition = stored_edition(find_game(content.game[:60]), content.edition)
        edition.game.check_players(len(content.seats))
        self._is_at_table = bool(content.start) if content.table is None else content.table
        self._where = "its start"
        begin = partial(Game.new, edition, content.seats, content.seed, listed=content.start)
        game = self._step(begin, "The start")
        written = [content.start]
        for number, entry in enumerate(content.moves, start=1):
            self._where = f"move {number}"
            told = with_plain_keys({"move": entry} if isinstance(entry, str) else entry)
            require("move" in told, 'It does not name its move, as in { move = "…" }.')
            move, note = str(told.pop("move"))[:200], str(told.pop("note", ""))
            written.append({name.replace("_", " "): given for name, given in told.items()})
            step = partial(_after, game, move, written[-1], note)
            game = self._step(step, f"Move {number}, {move},")
        stored = game.copy()
        stored.start = {name: game.start[name] for name in written[0]}
        stored.entries = [
            entry._replace(outcomes={name: entry.outcomes[name] for name in names})
            for entry, names in zip(game.entries, written[1:], strict=True)
        ]
        return game, stored

    def _step(self, step: Callable[[Ask | None], Game], title: str) -> Game:
        try:
            return step(_refuse if self._is_at_table else None)
        except _Missing:
            if not self._complete:
                raise
        return self._complete(title, step)


def _after(game: Game, move: str, listed: dict[str, Any], note: str, ask: Ask | None) -> Game:
    game = game.copy()
    game.play(move, ask, listed, note)
    return game


def _refuse(name: str, possible: list[Label]) -> None:
    if len(possible) > 1:
        raise _Missing(name)
