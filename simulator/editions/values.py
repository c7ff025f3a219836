"""Parses, changes and validates an edition's values, whatever their evidence."""

import copy
import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import ValidationError

from simulator.declaration.board_game import BoardGame, Values
from simulator.declaration.components import ABILITY
from simulator.editions import new_cards
from simulator.errors import InputError
from simulator.files.reading import read_shipped
from simulator.text import keys
from simulator.text.phrases import Form

MAX_PROBLEMS_SHOWN = 20
MAX_PROBLEMS = 500  # limits the slow searches for the nearest key
COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class EditionError(InputError):
    """Everything that is wrong with an edition, as (key, message) pairs."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        lines = [message for _, message in problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > MAX_PROBLEMS_SHOWN:
            lines.append(f"... and {len(problems) - MAX_PROBLEMS_SHOWN} more.")
        super().__init__("\n".join(lines))
        self.problems = problems


@cache
def built_in_values(game: BoardGame) -> tuple[Values, Any]:
    """The values in components.toml, and its [evidence]."""
    values = read_shipped(game.folder / "components.toml")
    evidence = values.pop("evidence")
    return validated(game, values), evidence


def changed_values(
    game: BoardGame, values: Values, changes: Sequence[tuple[str, Any]], kept: Collection[str]
) -> tuple[Values, list[str]]:
    """A copy of the values with the changes, and the keys that those replaced.

    A new card copies no value from its model that is among the keys to be `kept`.
    """
    values, whole = copy.deepcopy(values), game.whole_tables
    given, problems, copies = list[str](), list[tuple[str, str]](), {}
    # New cards are added first, wherever they stand among the changes.
    for card, ability in new_cards.abilities_in(game, changes):
        try:
            if new_cards.add_card(game, values, card, ability):
                copies[card] = ability
        except InputError as error:
            raise EditionError([(f"{card}.{ABILITY}", str(error))]) from None
    for typed, new in changes:
        for key, value in keys.split(values, typed, new, whole):
            try:
                holder, index = keys.place_of(values, key, whole)
                meant = parse_typed(game, key, value)
                if meant and not isinstance(value, list | tuple):
                    check_size(game, values, key, meant)
                holder[index] = meant
                given.append(key)
            except InputError as error:
                problems.append((key, str(error) + new_cards.how_to_add(game, values, key)))
            if len(problems) >= MAX_PROBLEMS:
                raise EditionError(problems)
    for card, ability in copies.items() if not problems else ():
        new_cards.fill_in(values, card, ability, [*given, *kept])
    return validated(game, values, problems), given


def check_size(game: BoardGame, values: Values, key: str, new: Any) -> None:
    """Refuse a list that would add or remove the cards of a stack or the steps of a track."""
    if not isinstance(new, list) or not isinstance(old := keys.find(values, key), list):
        return
    is_stack = any(isinstance(each, dict) for each in [*old, *new])
    is_sized = is_stack or any(keys.is_named(key, each) for each in game.words.sized)
    if is_sized and len(new) != len(old):
        needed = COUNTS[len(old)] if len(old) < len(COUNTS) else len(old)
        raise InputError(
            f"{key} has an entry for each card or space: {needed} are needed, not {len(new)}. "
            "To change how many there are, give a list in [ ] in a TOML edition or with --set."
        )


def parse_typed(game: BoardGame, key: str, value: Any) -> Any:
    """A value as editions hold it, however it was typed. The schema has yet to check it."""
    form = form_of(game, key)
    if isinstance(value, dict):
        items = ((keys.clean(name), item) for name, item in value.items())
        return {name: parse_typed(game, f"{key}.{name}", item) for name, item in items}
    if isinstance(value, list | tuple):
        return [parse_typed(game, f"{key}.{n}", item) for n, item in enumerate(value, start=1)]
    if form is None or not isinstance(value, str | int | float | datetime.date):
        return value
    try:
        return game.words.parse(form, str(value))
    except InputError as error:
        raise InputError(f"{key} = {str(value)[:60] or repr('')}: {error}.") from None


def form_of(game: BoardGame, key: str) -> Form | None:
    """The form of a single value or of a part of one; None for a table or a deck."""
    if form := _forms(game).get(_shape(game, key)):
        return form
    above = form_of(game, key.rpartition(".")[0]) if "." in key else None
    parts = {Form.EITHER_LIST: Form.EITHER, Form.WORD_LIST: Form.WORD}
    return above and parts.get(above, Form.NUMBER)


@cache
def _forms(game: BoardGame) -> dict[str, Form]:
    examples = keys.flatten(built_in_values(game)[0], game.whole_tables)
    forms = {_shape(game, k): game.words.form_of(k.split(".")[-1], value) for k, value in examples}
    return forms | {f"{kind}.*.{ABILITY}": Form.WORD for kind in game.open_decks}


def _shape(game: BoardGame, key: str) -> str:
    """What the keys of all cards of a deck have in common."""
    if key.partition(".")[0] in game.open_decks:
        key = re.sub(r"\.[^.]*", ".*", key, count=1)
    return re.sub(r"\.\d+\b", ".*", key)


def validated(game: BoardGame, values: Values, problems: Sequence[tuple[str, str]] = ()) -> Values:
    """The values with their defaults. The schema's complaints are raised with `problems`."""
    try:
        complete: Values = game.schema.model_validate(values).model_dump()
    except ValidationError as error:
        raise EditionError([*problems, *map(_describe, error.errors())]) from None
    if problems:
        raise EditionError(list(problems))
    return complete


def _describe(error: Mapping[str, Any]) -> tuple[str, str]:
    parts = [str(part + 1 if isinstance(part, int) else part) for part in error["loc"]]
    key = ".".join(part for part in parts if part != "[key]")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if error["type"] == "extra_forbidden":
        return key, f"Unknown key '{key}'."
    if error["type"] == "missing":
        return key, f"{key} is missing."
    if error["type"] == "model_type":
        return key, f"{key} holds several values. Name one: `villagesim cards show` lists them."
    if isinstance(error["input"], dict):
        return key, f"{key}: {message}." if key else f"{message}."
    return key, f"{key} = {str(error['input'])[:60]}: {message}."
