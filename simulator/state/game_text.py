"""The TOML of a game. It is changed in place, so that the user's comments and layout stay."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT

from simulator.files.reading import tidy_toml
from simulator.state.game import Game, LoggedMove, Outcomes
from simulator.state.text import entries, plain_key
from simulator.text.inline import inline

GAME_FORMAT = 1


class GameText:
    def __init__(self, game: Game, text: str | None = None) -> None:
        """`text` must describe exactly that game."""
        self._game, self._text = game.copy(), text
        self._document: Any = None  # parsing is slow, and most commands only read
        if text is None:
            self._game.take_back_to(0)

    def tells(self, game: Game) -> bool:
        told = self._game
        return (told.seats, told.start, told.entries) == (game.seats, game.start, game.entries)

    def brought_up_to(self, game: Game) -> str:
        if self._document is None:
            # Without a last line break, tomlkit would append to a last comment.
            self._document = tomlkit.parse(tidy_toml(self._text or _heading(game)).rstrip() + "\n")
        document, told = self._document, self._game
        for place, (old, new) in enumerate(zip(told.seats, game.seats, strict=True)):
            if old != new:
                _item(document, "seats")[place] = new
        if game.start != told.start:
            _add(_item(document, "start", tomlkit.inline_table()), game.start, told.start)
        moves, kept = _item(document, "moves", tomlkit.array("[\n]")), 0
        for old_entry, entry in zip(told.entries, game.entries, strict=False):
            if not _is_part_of(old_entry, entry):
                break
            if old_entry != entry and isinstance(moves[kept], str):
                moves[kept] = _written(entry)
            elif old_entry != entry:
                _add(moves[kept], entry.outcomes, old_entry.outcomes)
            kept += 1
        while len(moves) > kept:
            del moves[len(moves) - 1]
        for state, entry in zip(game.states[kept:], game.entries[kept:], strict=False):
            if isinstance(moves, AoT):  # each move under its own [[moves]]
                moves.append(_table(entry))
            else:
                comment = f"round {state.position.round}, seat {state.seat}"
                moves.add_line(_written(entry), indent="  ", comment=comment)
        self._game = game.copy()
        text, has_edition = str(document.as_string()), "edition" in map(plain_key, document)
        return text if has_edition else f"{text.rstrip()}\n\n{game.state.rules.edition_text}"


def _heading(game: Game) -> str:
    head = {"format": GAME_FORMAT, "game": game.state.edition.game.name, "seats": game.seats}
    head |= {"seed": game.seed, "table": game.is_at_table}
    lines = entries(head | ({"start": game.start} if game.start else {}))
    return "\n".join([*lines, "", "moves = [", "]", ""])


def _item(document: Any, key: str, default: Any = None) -> Any:
    typed = next((each for each in document if plain_key(each) == key), key)
    if typed not in document:
        document[typed] = default
    return document[typed]


def _add(table: Any, outcomes: Outcomes, known: Outcomes) -> None:
    for name, given in outcomes.items():
        if name not in known:
            table[name] = given


def _is_part_of(old: LoggedMove, new: LoggedMove) -> bool:
    return old.move == new.move and old.outcomes.items() <= new.outcomes.items()


def _table(entry: LoggedMove) -> Mapping[str, Any]:
    return {"move": entry.move, **entry.outcomes} | ({"note": entry.note} if entry.note else {})


def _written(entry: LoggedMove) -> Any:
    return tomlkit.value(inline(_table(entry) if entry.outcomes or entry.note else entry.move))
