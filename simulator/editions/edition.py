"""An edition: every value printed on a game's components, and the evidence for each."""

import json
import pickle
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from simulator.declaration.board_game import BoardGame, Cards, Factor, Values
from simulator.declaration.components import as_stored
from simulator.editions.values import built_in_values, changed_values, form_of, validated
from simulator.errors import InputError
from simulator.files.reading import read_shipped, take_format
from simulator.text import keys

# The releases whose built-in values are kept. They exported TOML files of format 1, 2 and so on.
RELEASES = ("0.1.0", "0.2.0")
EDITION_FORMAT = len(RELEASES) + 1
STORED_FORMAT = 1  # the format of a whole stored edition, which depends on no built-in value
MAX_CACHED_EDITIONS = 16
# A game whose reports mostly confirm each other marks the others as SINGLE_SOURCE.
EVIDENCE = ("rulebook", "reported", "single_source", "assumed", "user")
RULEBOOK, REPORTED, SINGLE_SOURCE, ASSUMED, USER = EVIDENCE
SOURCES = (SINGLE_SOURCE, REPORTED, RULEBOOK)  # the strongest last


class Caution(BaseModel, extra="forbid"):
    """Orléans's printings/original.toml explains the fields."""

    text: str
    when: dict[str, bool]
    card: tuple[str, str]  # its kind and name
    assumed: list[str] = []


class Printing(NamedTuple):
    values: dict[str, Any]  # the values that tell it from the other printings, by dotted key
    evidence: dict[str, str]  # by key, where it differs from the built-in edition's
    cautions: list[Caution]


@dataclass(frozen=True)
class Edition:
    """Complete, valid values. Treat them as read-only: `changed` makes another edition."""

    game: BoardGame
    values: Values
    user_keys: frozenset[str] = frozenset()  # the single values that the user gave
    # The edition as it stood after each earlier --edition. A small change to one starts from its
    # players.
    origins: tuple["Edition", ...] = field(default=(), compare=False, repr=False)

    @cached_property
    def flat(self) -> dict[str, Any]:
        """Every single value by its dotted key, in the order of components.toml."""
        return dict(keys.flatten(self.values, self.game.whole_tables))

    @cached_property
    def printing(self) -> str:
        """The name of the printing that it follows, apart from the user's values, or ""."""
        for name, printing in _printings(self.game).items():
            same = {key for key, value in printing.values.items() if self.flat[key] == value}
            if same - self.user_keys or same == printing.values.keys():
                return name
        return ""

    @cached_property
    def cautions(self) -> list[str]:
        """The sentences that every result of this edition must carry."""
        return [
            caution.text
            for printing in _printings(self.game).values()
            for caution in printing.cautions
            if all(self.flat[key] == value for key, value in caution.when.items())
            and caution.card not in self.game.boxed(self.values)
            and all(self.evidence(key) == ASSUMED for key in caution.assumed)
        ]

    @cached_property
    def cards(self) -> Cards:
        """The game's cards, followed by those that this edition adds."""
        return {**self.game.cards, **{k: tuple(self.values[k]) for k in self.game.open_decks}}

    @cached_property
    def factors(self) -> tuple[Factor, ...]:
        return tuple(replace(f, levels=f.levels + self.added(f.name)) for f in self.game.factors)

    @cached_property
    def named_columns(self) -> Mapping[str, tuple[str, ...]]:
        return {name: each + self.added(name) for name, each in self.game.named_columns.items()}

    def added(self, kind: str) -> tuple[str, ...]:
        """The new cards of a kind."""
        return self.cards.get(kind, ())[len(self.game.cards.get(kind, ())) :]

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle an edition without its cached properties."""
        return Edition, (self.game, self.values, self.user_keys)

    def __getitem__(self, key: str) -> Any:
        return keys.look_up(self.values, key)

    def format(self, key: str) -> str:
        """A value as people say it, such as `6 or 8`. `--set` and worksheets read it back."""
        return self.game.words.format(form_of(self.game, key), self[key])

    def evidence(self, key: str) -> str:
        """Where one of the single values comes from: one of `EVIDENCE`."""
        if key in self.user_keys:
            return USER
        printing = _printings(self.game).get(self.printing) or Printing({}, {}, [])
        if printing.values.get(key, built_in_edition(self.game).flat.get(key)) != self.flat[key]:
            return ASSUMED
        return printing.evidence.get(key) or _built_in_evidence(self.game)[key]

    def differences(self, other: Self) -> list[str]:
        """The keys whose values differ, or that only one of the two has."""
        both = self.flat | other.flat
        return [key for key in both if self.flat.get(key) != other.flat.get(key)]

    def plays_like(self, other: Self) -> bool:
        """Whether they differ only in values that no game reads."""
        return all(
            len({self.game.pack(each.values, players, ()).raw.tobytes() for each in (self, other)})
            == 1
            for players in self.game.player_counts
        )

    def changed(self, changes: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> "Edition":
        """This edition with other values, given by dotted keys or as nested tables."""
        pairs = list(changes.items() if isinstance(changes, Mapping) else changes)
        values, given = changed_values(self.game, self.values, pairs, self.user_keys)
        edition = Edition(self.game, values)
        return edition.credited(edition.touched_by([*given, *self.user_keys]))

    def credited(self, user_keys: Iterable[str]) -> "Edition":
        """The same values, with just these as the user's."""
        return Edition(self.game, self.values, frozenset(user_keys).intersection(self.flat))

    def touched_by(self, patterns: list[str]) -> frozenset[str]:
        """The single values that lie under, or contain, any of these keys."""
        exact = frozenset(patterns).intersection(self.flat)
        others = set(patterns) - exact
        return exact.union(key for other in others for key in self.flat if keys.overlap(key, other))

    def with_printing(self, name: str) -> "Edition":
        """This edition with the values of one of the game's `printings`.

        They do not count as the user's.
        """
        values = _printings(self.game)[name].values
        return self.changed(values).credited(self.user_keys.difference(values))

    def with_printing_of(self, release: str) -> "Edition":
        """This edition with the printing that one of `RELEASES` had built in, if any."""
        name = released_edition(self.game, release).printing if release else ""
        return self.with_printing(name) if name else self

    def to_json(self) -> dict[str, Any]:
        """The values as an edition file would hold them."""
        return dict(json.loads(self._stored))

    @cached_property
    def _stored(self) -> str:
        users = [key for key in self.flat if key in self.user_keys]
        values = as_stored(self.game.components, self.values)
        return json.dumps({"format": STORED_FORMAT, **values, "evidence": {USER: users}})

    @staticmethod
    def from_json(game: BoardGame, content: Mapping[str, Any]) -> "Edition":
        """Read what `to_json` wrote.

        The result is cached, since validating is slow and many runs and positions share an edition.
        """
        return _unpickled(game, pickle.dumps(dict(content)))  # a dict cannot be a cache's key

    def listed_in(self, evidence: Any, path: Path) -> dict[str, frozenset[str]]:
        """The single values that a file's [evidence] names, for each source."""
        lists = evidence.items() if isinstance(evidence, dict) else [("", evidence)]
        listed = dict.fromkeys(EVIDENCE, frozenset[str]())
        for source, patterns in lists:
            if keys.clean(source) not in listed or not isinstance(patterns, list):
                names = ", ".join(listed)
                raise InputError(f"{path}: [evidence] may hold only lists named {names}.")
            for pattern in {keys.clean(pattern) for pattern in patterns}:
                if not (named := self.touched_by([pattern])):
                    raise InputError(f"{path}: [evidence] names '{pattern}', which is not a key.")
                listed[keys.clean(source)] |= named
        return listed


@cache
def built_in_edition(game: BoardGame) -> Edition:
    return Edition(game, built_in_values(game)[0])


@cache
def released_edition(game: BoardGame, release: str) -> Edition:
    """The built-in edition of one of `RELEASES`.

    A release without a file had the next one's values.
    """
    for each in RELEASES[RELEASES.index(release) :]:
        if values := read_shipped(game.folder / f"components-{each}.toml", optional=True):
            return Edition.from_json(game, values)
    return built_in_edition(game)


def first_released(game: BoardGame) -> Edition:
    """The built-in edition of the first release, whose stand-ins were first guesses."""
    return released_edition(game, RELEASES[0])


def printings(game: BoardGame) -> list[str]:
    """The names that --edition takes in place of a file."""
    return list(_printings(game))


@lru_cache(MAX_CACHED_EDITIONS)
def _unpickled(game: BoardGame, content: bytes) -> Edition:
    values = pickle.loads(content)
    take_format(values, EDITION_FORMAT, "The edition")
    users = values.pop("evidence", {}).get(USER, [])
    return Edition(game, validated(game, values), frozenset(users))


@cache
def _built_in_evidence(game: BoardGame) -> dict[str, str]:
    edition = built_in_edition(game)
    return dict.fromkeys(edition.flat, ASSUMED) | _sources(edition, built_in_values(game)[1])


@cache
def _printings(game: BoardGame) -> dict[str, Printing]:
    found = {}
    for path in sorted(game.folder.glob("printings/*.toml")):
        values = read_shipped(path)
        evidence = values.pop("evidence", {})
        cautions = [Caution.model_validate(each) for each in values.pop("caution", [])]
        edition = built_in_edition(game).changed(values)
        switches = {key: edition.flat[key] for key in edition.user_keys}
        found[path.stem] = Printing(switches, _sources(edition, evidence), cautions)
    return found


def _sources(edition: Edition, evidence: Any) -> dict[str, str]:
    listed = edition.listed_in(evidence, edition.game.folder)
    return {key: source for source in (ASSUMED, *SOURCES) for key in listed[source]}
