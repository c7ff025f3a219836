"""An edition: every value printed on a game's components, and the evidence for each."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from simulator.core import keys
from simulator.core.board_game import BoardGame, Values
from simulator.core.errors import InputError
from simulator.core.files import read_toml, take_format

EDITION_FORMAT = 1
RULEBOOK, REPORTED, ASSUMED, USER = EVIDENCE = ("rulebook", "reported", "assumed", "user")
MOST_PROBLEMS_SHOWN = 20


class EditionError(InputError):
    """Everything that is wrong with an edition, as (key, message) pairs."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        lines = [message for _, message in problems[:MOST_PROBLEMS_SHOWN]]
        if len(problems) > MOST_PROBLEMS_SHOWN:
            lines.append(f"... and {len(problems) - MOST_PROBLEMS_SHOWN} more.")
        super().__init__("\n".join(lines))
        self.problems = problems


@dataclass(frozen=True)
class Edition:
    """Complete, valid values. Treat them as read-only: `changed` makes another edition."""

    game: BoardGame
    values: Values
    user_keys: frozenset[str] = frozenset()  # the single values that the user gave

    @cached_property
    def flat(self) -> dict[str, Any]:
        """Every single value by its dotted key, in the order of components.toml."""
        return dict(keys.flatten(self.values, self.game.whole_tables))

    def __getitem__(self, key: str) -> Any:
        return keys.look_up(self.values, key)

    def evidence(self, key: str) -> str:
        """Where one of the single values comes from: one of `EVIDENCE`."""
        original = built_in_edition(self.game).flat
        if key not in original or original[key] != self.flat[key]:
            return USER
        for source, patterns in _built_in_evidence(self.game).items():
            if any(keys.matches(key, pattern) for pattern in patterns):
                return source
        return USER if key in self.user_keys else ASSUMED

    def differences(self, other: Self) -> list[str]:
        """The keys whose values differ, or that only one of the two has."""
        both = self.flat | other.flat
        return [key for key in both if self.flat.get(key) != other.flat.get(key)]

    def changed(self, changes: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> "Edition":
        """This edition with other values, given by dotted keys or as nested tables."""
        values, given, problems = copy.deepcopy(self.values), [], []
        for key, value in changes.items() if isinstance(changes, Mapping) else changes:
            try:
                given += keys.assign(values, key, value, self.game.whole_tables)
            except InputError as error:
                problems.append((key, str(error)))
        edition = Edition(self.game, _validated(self.game, values, problems))
        return Edition(self.game, edition.values, self.user_keys | edition._touched_by(given))

    def with_file(self, path: Path) -> "Edition":
        """This edition with the values that an edition file names."""
        content = {key.lower(): value for key, value in read_toml(path, "edition").items()}
        take_format(content, EDITION_FORMAT, f"The edition {path}")
        if (game := content.pop("game", self.game.name)) != self.game.name:
            raise InputError(f"The edition {path} is for {game}, not {self.game.name}.")
        evidence = content.pop("evidence", None)
        try:
            edition = self.changed(content)
        except EditionError as error:
            problems = [(key, f"{path}: {message}") for key, message in error.problems]
            raise EditionError(problems) from None
        if evidence is None:
            return edition
        # A copy of components.toml names every stand-in without vouching for it.
        vouched = edition._touched_by(_vouched_patterns(evidence, path))
        return Edition(self.game, edition.values, self.user_keys | (edition.user_keys & vouched))

    def to_json(self) -> dict[str, Any]:
        """The values as an edition file would hold them."""
        users = [key for key in self.flat if self.evidence(key) == USER]
        return {"format": EDITION_FORMAT, **self.values, "evidence": {USER: users}}

    @classmethod
    def from_json(cls, game: BoardGame, content: Mapping[str, Any]) -> Self:
        values = dict(content)
        take_format(values, EDITION_FORMAT, "The edition")
        users = values.pop("evidence", {}).get(USER, [])
        return cls(game, _validated(game, values, []), frozenset(users))

    def _touched_by(self, patterns: list[str]) -> frozenset[str]:
        """The single values that lie under, or contain, any of these keys."""
        exact = {pattern for pattern in patterns if pattern in self.flat}
        others = set(patterns) - exact
        return frozenset(exact).union(
            key
            for key in self.flat
            if any(keys.matches(key, other) or other.startswith(f"{key}.") for other in others)
        )


@cache
def built_in_edition(game: BoardGame) -> Edition:
    values = {key: value for key, value in _components(game).items() if key != "evidence"}
    take_format(values, EDITION_FORMAT, "The built-in edition")
    return Edition(game, _validated(game, values, []))


def load_edition(
    game: BoardGame, file: Path | None = None, settings: Iterable[str] = ()
) -> Edition:
    """The built-in values, overridden by a file and then by KEY=VALUE settings."""
    edition = built_in_edition(game)
    if file is not None:
        edition = edition.with_file(file)
    changes = [keys.parse_setting(setting) for setting in settings]
    return edition.changed(changes) if changes else edition


@cache
def _components(game: BoardGame) -> dict[str, Any]:
    return read_toml(game.folder / "components.toml", "built-in edition")


def _built_in_evidence(game: BoardGame) -> dict[str, list[str]]:
    evidence: dict[str, list[str]] = _components(game)["evidence"]
    return evidence


def _vouched_patterns(evidence: Any, path: Path) -> list[str]:
    is_sound = isinstance(evidence, dict) and all(
        source in EVIDENCE and isinstance(patterns, list) for source, patterns in evidence.items()
    )
    if not is_sound:
        raise InputError(f"{path}: [evidence] may hold only lists named {', '.join(EVIDENCE)}.")
    return [
        str(key).lower() for source in evidence if source != ASSUMED for key in evidence[source]
    ]


def _validated(game: BoardGame, values: Values, problems: list[tuple[str, str]]) -> Values:
    try:
        complete = game.schema.model_validate(values).model_dump(by_alias=True)
    except ValidationError as error:
        raise EditionError(problems + [_describe(each) for each in error.errors()]) from None
    if problems:
        raise EditionError(problems)
    return complete


def _describe(error: Mapping[str, Any]) -> tuple[str, str]:
    parts = [str(part + 1 if isinstance(part, int) else part) for part in error["loc"]]
    key = ".".join(part for part in parts if part != "[key]")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if error["type"] == "extra_forbidden":
        return key, f"Unknown key '{key}'."
    if error["type"] == "missing":
        return key, f"{key} is missing."
    if isinstance(error["input"], dict):
        return key, f"{key}: {message}." if key else f"{message}."
    return key, f"{key} = {str(error['input'])[:60]}: {message}."
