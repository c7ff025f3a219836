"""The TOML that holds a position: a heading, the game's own fields, and the whole edition."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from simulator.declaration.board_game import AT_LEISURE, BoardGame, Restriction
from simulator.declaration.notation import require
from simulator.editions.edition import USER, Edition, built_in_edition
from simulator.engine.luck import MAX_SEED
from simulator.errors import InputError
from simulator.files.reading import MAX_FILE_BYTES, parse_toml, take_format
from simulator.games import find_game
from simulator.text.fields import expect, whole
from simulator.text.inline import bare, inline
from simulator.text.phrases import as_name

POSITION_FORMAT = 1
LINE_WIDTH = 100
EDITION_NOTE = "# The values in play. Without this table, the built-in ones are used."


class Heading(NamedTuple):
    edition: Edition
    players: int
    luck: int
    restrictions: tuple[Restriction, ...]
    tested: int


def write_position(heading: Heading, words: Mapping[str, Any]) -> str:
    """The text of a position, which `write_edition` must follow."""
    lines = [
        f"format = {POSITION_FORMAT}",
        f'game = "{heading.edition.game.name}"',
        f"players = {heading.players}",
        f"luck = {heading.luck}  # decides the rolls and draws to come",
    ]
    if heading.restrictions:
        lines += _lines("tested_seat", heading.tested + 1)
        lines += _lines("restrictions", [each.in_full for each in heading.restrictions])
    lines.append("")
    for key, item in words.items():  # the turn and the players come last
        if key == "turn":
            lines += ["", "[turn]", *entries(item)]
        elif isinstance(item, list) and item and isinstance(item[0], dict):
            for seat, player in enumerate(item, start=1):
                lines += ["", f"[[{key}]]  # seat {seat}", *entries(player)]
        else:
            lines += _lines(key, item)
    return "\n".join([*lines, "", ""])


def write_edition(edition: Edition) -> str:
    """The values in play, so that a position or a game means the same in a later release."""
    return "\n".join([EDITION_NOTE, "[edition]", *entries(edition.to_json()), ""])


def read_position(text: str) -> tuple[Heading, dict[str, Any]]:
    """The heading, and the rest for the game to read."""
    is_short = len(expect(text, str, "text")) <= MAX_FILE_BYTES
    require(is_short, f"It is too long: the limit is {MAX_FILE_BYTES // 10**6} MB.")
    words = with_plain_keys(parse_toml(text, "It"))
    take_format(words, POSITION_FORMAT, "It")
    require("game" in words, "It does not name its game.")
    game = find_game(str(words.pop("game"))[:60])
    players = _take(words, "players", min(game.player_counts), max(game.player_counts))
    restrictions = words.pop("restrictions", [])
    require(isinstance(restrictions, list), "restrictions: should be a list.")
    edition = stored_edition(game, words.pop("edition", None))
    heading = Heading(
        edition,
        players,
        _take(words, "luck", 0, MAX_SEED, default=0),
        tuple(_restriction(str(each)) for each in restrictions),
        _take(words, "tested_seat", 1, players, default=None if restrictions else 1) - 1,
    )
    return heading, words


def stored_edition(game: BoardGame, values: Any) -> Edition:
    """The edition in the table [edition] of a position or a game, if it has one."""
    if values is None:
        return built_in_edition(game)
    require(isinstance(values, dict), "edition: should be a table.")
    evidence = values.get("evidence", {})
    users = evidence.get(USER, []) if isinstance(evidence, dict) else None
    require(
        isinstance(users, list) and all(isinstance(key, str) for key in users),
        f'edition.evidence: should list keys, as in {{ {USER} = ["KEY"] }}, or be left out.',
    )
    return Edition.from_json(game, values)


def with_plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """The same table, however its keys were typed."""
    plain: dict[str, Any] = {}
    for typed, value in table.items():
        require((key := plain_key(typed)) not in plain, f"{key} is given twice.")
        plain[key] = value
    return plain


def plain_key(typed: str) -> str:
    return as_name(typed[:60], "_")


def entries(table: Mapping[str, Any]) -> list[str]:
    return [line for key, item in table.items() for line in _lines(key, item)]


def _lines(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {inline(value)}"
    if len(line) > LINE_WIDTH and isinstance(value, dict):
        for name, item in value.items():
            yield from _lines(f"{key}.{bare(name)}", item)
    elif len(line) > LINE_WIDTH and isinstance(value, list) and isinstance(value[0], dict):
        yield from [f"{key} = [", *(f"  {inline(item)}," for item in value), "]"]
    else:
        yield line


def _take(words: dict[str, Any], key: str, least: int, most: int, default: Any = None) -> int:
    require(key in words or default is not None, f"{key}: is missing.")
    try:
        return whole(words.pop(key, default), least, most)
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _restriction(text: str) -> Restriction:
    """Parse a restriction. Whether the game has it is checked as the edition is packed."""
    if not (found := re.fullmatch(rf"(\w+) (\w+)=(\w+)({AT_LEISURE})?", text)):
        raise InputError(f"restrictions: '{text[:60]}' is not of the form 'ban KIND=NAME'.")
    return Restriction(cast(Any, found[1]), found[2], found[3], bool(found[4]))
