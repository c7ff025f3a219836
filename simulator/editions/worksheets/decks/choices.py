"""The likely texts of a column, for its drop-down list and its worked example."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from statistics import mode
from typing import Any

from pydantic import TypeAdapter, ValidationError

from simulator.declaration.board_game import BoardGame
from simulator.declaration.components import Declaration, declarations
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.values import form_of
from simulator.text.phrases import Form

MAX_OFFERED = 15  # the highest number in a list


def choices(edition: Edition, column: Sequence[str]) -> list[str]:
    """The texts to offer for a column of built-in keys. A cell takes other texts too."""
    game, form = edition.game, form_of(edition.game, column[0])
    seen = [edition[key] for key in column]
    likely: list[Any] = []
    match form:
        case Form.YES_NO:
            likely = [True, False]
        case Form.NUMBER:
            likely = sorted({*_allowed(game, column[0], range(MAX_OFFERED + 1)), *seen})
        case Form.WORD:
            likely = _limits(game, column[0]).json_schema().get("enum", [])
        case Form.EITHER:
            same = [value for key, value in edition.flat.items() if form_of(game, key) == form]
            sums = sorted(each for each in [*same, *seen] if isinstance(each, list))
            singles = [[number] for number in sorted({n for each in sums for n in each})]
            likely = [*singles, *(each for each in sums if len(each) > 1), "any"]
        case Form.BUNDLE:
            amounts = [{thing: count} for count in (1, 2) for thing in game.words.nouns]
            likely = _allowed(game, column[0], [{}, *amounts]) + seen
        case Form.WORD_LIST:
            likely = sorted(seen, key=lambda words: (len(words), words))
    return list(dict.fromkeys(game.words.format(form, value) for value in likely))


def example(edition: Edition, column: Sequence[str]) -> str:
    """A text that shows how to type the column's values."""
    game, form = edition.game, form_of(edition.game, column[0])
    if form == Form.EITHER:
        return next(text for text in choices(edition, column) if " or " in text)
    if form == Form.BUNDLE:
        things = _allowed(game, column[0], [{thing: 1} for thing in game.words.nouns])
        return game.words.format(form, dict.fromkeys(things[0], 2) | things[1])
    return mode(edition.format(key) for key in column)


@cache
def declared(game: BoardGame) -> dict[str, Declaration]:
    return declarations(game.components, built_in_edition(game).values)


def _allowed(game: BoardGame, key: str, values: Sequence[Any]) -> list[Any]:
    limits, allowed = _limits(game, key), []
    for value in values:
        with suppress(ValidationError):
            limits.validate_python(value)
            allowed.append(value)
    return allowed


@cache
def _limits(game: BoardGame, key: str) -> TypeAdapter[Any]:
    limits = declared(game)[key].limits
    return TypeAdapter(limits() if limits else Any)
