"""An edition: every value printed on a game's components, and the evidence for each."""

import copy
import datetime
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from simulator.declaration.board_game import BoardGame, Cards, Factor, Values
from simulator.declaration.components import ABILITY, as_stored
from simulator.editions import new_cards
from simulator.editions.printing import Caution, Printing
from simulator.errors import InputError
from simulator.files.reading import read_toml, take_format
from simulator.text import keys
from simulator.text.phrases import Form, as_name

# The releases whose built-in values are kept. They exported TOML files of format 1, 2 and so on.
RELEASES = ("0.1.0", "0.2.0")
EDITION_FORMAT = len(RELEASES) + 1
STORED_FORMAT = 1  # the format of a whole stored edition, which depends on no built-in value
# A game whose reports mostly confirm each other marks the others as SINGLE_SOURCE.
EVIDENCE = ("rulebook", "reported", "single_source", "assumed", "user")
RULEBOOK, REPORTED, SINGLE_SOURCE, ASSUMED, USER = EVIDENCE
SOURCES = (SINGLE_SOURCE, REPORTED, RULEBOOK)  # the strongest last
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
        values, whole = copy.deepcopy(self.values), self.game.whole_tables
        given, problems = list[str](), list[tuple[str, str]]()
        changes, copies = list(changes.items() if isinstance(changes, Mapping) else changes), {}
        # New cards are added first, wherever they stand among the changes.
        for card, ability in new_cards.abilities_in(self.game, changes):
            try:
                if new_cards.add_card(self.game, values, card, ability):
                    copies[card] = ability
            except InputError as error:
                raise EditionError([(f"{card}.{ABILITY}", str(error))]) from None
        for typed, new in changes:
            for key, value in keys.split(values, typed, new, whole):
                try:
                    holder, index = keys.place_of(values, key, whole)
                    meant = parse_typed(self.game, key, value)
                    if meant and not isinstance(value, list | tuple):
                        Edition(self.game, values).check_size(key, meant)
                    holder[index] = meant
                    given.append(key)
                except InputError as error:
                    problems.append((key, str(error) + _how_to_add(self.game, values, key)))
                if len(problems) >= MAX_PROBLEMS:
                    raise EditionError(problems)
        given += self.user_keys
        for card, ability in copies.items() if not problems else ():
            new_cards.fill_in(values, card, ability, given)
        edition = Edition(self.game, _validated(self.game, values, problems))
        return edition._credited(edition._touched_by(given))

    def check_size(self, key: str, new: Any) -> None:
        """Refuse a list that would add or remove the cards of a stack or the steps of a track."""
        is_new_card = _lacks_card(self.game, self.values, key)
        if is_new_card or not isinstance(new, list) or not isinstance(old := self[key], list):
            return
        is_stack = any(isinstance(each, dict) for each in [*old, *new])
        is_sized = is_stack or any(keys.is_named(key, each) for each in self.game.words.sized)
        if is_sized and len(new) != len(old):
            needed = COUNTS[len(old)] if len(old) < len(COUNTS) else len(old)
            raise InputError(
                f"{key} has an entry for each card or space: {needed} are needed, not {len(new)}. "
                "To change how many there are, give a list in [ ] in a TOML edition or with --set."
            )

    def with_printing(self, name: str) -> "Edition":
        """This edition with the values of one of the game's `printings`.

        They do not count as the user's.
        """
        values = _printings(self.game)[name].values
        return self.changed(values)._credited(self.user_keys.difference(values))

    def with_printing_of(self, release: str) -> "Edition":
        """This edition with the printing that one of `RELEASES` had built in, if any."""
        name = released_edition(self.game, release).printing
        return self.with_printing(name) if name else self

    def with_tables(self, given: Mapping[str, Any], path: Path, is_layer: bool) -> "Edition":
        """This edition with the values that a TOML file names.

        In a layer, the built-in values that an exported file merely repeats do not undo earlier
        changes.
        """
        keys.check_distinct(given, str(path))
        tables, release = dict(given), exporting_release(given, path)
        own = [key for key in tables if keys.clean(key) in ("format", "game", "evidence")]
        content = {keys.clean(key): tables.pop(key) for key in own}
        game = content.get("game", self.game.name)
        if as_name(str(game), "-") != self.game.name:
            raise InputError(f"The edition {path} is for {game}, not {self.game.name}.")
        base = self.with_printing_of(release) if release and not is_layer else self
        try:
            edition = base.changed(tables)
        except EditionError as error:
            problems = [(key, f"{path}: {message}") for key, message in error.problems]
            raise EditionError(problems) from None
        if "evidence" not in content:
            return edition
        # A file with [evidence] may repeat the stand-ins without vouching for them.
        listed = edition._listed_in(content["evidence"], path)
        sourced = {key for source in SOURCES for key in listed[source] if base._is_stand_in(key)}
        built_in, vouched = built_in_edition(self.game), listed[USER] | sourced
        if release:
            old, built_in = released_edition(self.game, release), built_in.with_printing_of(release)
            outdated = edition._outdated(old, built_in) - vouched - listed[ASSUMED]
            listed[ASSUMED] |= (kept := edition._on_changed_cards(old, outdated))
            edition = edition.changed({key: built_in.flat[key] for key in outdated - kept})
        if is_layer:
            edition, usual = edition._with_sizes_of(base, built_in, vouched), built_in.flat
            undone = [k for k in edition.differences(base) if k in base.flat and k not in vouched]
            undone = [k for k in undone if k in usual and edition.flat.get(k) == usual[k]]
            edition = edition.changed({key: base.flat[key] for key in undone})
        altered = edition.user_keys.intersection(edition.differences(base)) - listed[ASSUMED]
        return edition._credited(base.user_keys | vouched | altered)

    def to_json(self) -> dict[str, Any]:
        """The values as an edition file would hold them."""
        return dict(json.loads(self._stored))

    @cached_property
    def _stored(self) -> str:
        users = [key for key in self.flat if key in self.user_keys]
        values = as_stored(self.game.components, self.values)
        return json.dumps({"format": STORED_FORMAT, **values, "evidence": {USER: users}})

    @classmethod
    def from_json(cls, game: BoardGame, content: Mapping[str, Any]) -> Self:
        values = dict(content)
        take_format(values, EDITION_FORMAT, "The edition")
        users = values.pop("evidence", {}).get(USER, [])
        return cls(game, _validated(game, values, []), frozenset(users))

    def _credited(self, user_keys: frozenset[str]) -> "Edition":
        return Edition(self.game, self.values, user_keys.intersection(self.flat))

    def _outdated(self, old: "Edition", new: "Edition") -> frozenset[str]:
        """The user's keys that merely repeat a stand-in of `old` which has since changed."""
        both = self.user_keys.intersection(old.flat, new.flat)
        return frozenset(key for key in both if self.flat[key] == old.flat[key] != new.flat[key])

    def _on_changed_cards(self, old: "Edition", outdated: frozenset[str]) -> frozenset[str]:
        """The outdated keys on cards that the user changed.

        Whoever changed a card has seen it, so they may well be right.
        """
        changed = self.user_keys.intersection(self.differences(old))
        cards = {key.rpartition(".")[0] for key in changed}
        return frozenset(key for key in outdated if key.rpartition(".")[0] in cards)

    def _with_sizes_of(
        self, earlier: "Edition", built_in: "Edition", vouched: frozenset[str]
    ) -> "Edition":
        """This edition with the cards that `earlier` added or removed.

        A stack that this edition resizes itself is left alone.
        """
        changes = {}
        for key in _stacks(built_in.values):
            cards, usual, size = self[key], built_in[key], len(earlier[key])
            if len(cards) == len(usual) != size:
                own = [
                    card
                    for n, card in enumerate(cards[size:], start=size + 1)
                    if card != usual[n - 1] or any(keys.matches(k, f"{key}.{n}") for k in vouched)
                ]
                changes[key] = cards[:size] + own + earlier[key][len(cards) :]
        return self.changed(changes) if changes else self

    def _is_stand_in(self, key: str) -> bool:
        return key in self.flat and self.evidence(key) == ASSUMED

    def _touched_by(self, patterns: list[str]) -> frozenset[str]:
        """The single values that lie under, or contain, any of these keys."""
        exact = frozenset(patterns).intersection(self.flat)
        others = set(patterns) - exact
        return exact.union(key for other in others for key in self.flat if keys.overlap(key, other))

    def _listed_in(self, evidence: Any, path: Path) -> dict[str, frozenset[str]]:
        """The single values that a file's [evidence] names, for each source."""
        lists = evidence.items() if isinstance(evidence, dict) else [("", evidence)]
        listed = dict.fromkeys(EVIDENCE, frozenset[str]())
        for source, patterns in lists:
            if keys.clean(source) not in listed or not isinstance(patterns, list):
                names = ", ".join(listed)
                raise InputError(f"{path}: [evidence] may hold only lists named {names}.")
            for pattern in {keys.clean(pattern) for pattern in patterns}:
                if not (named := self._touched_by([pattern])):
                    raise InputError(f"{path}: [evidence] names '{pattern}', which is not a key.")
                listed[keys.clean(source)] |= named
        return listed


@cache
def built_in_edition(game: BoardGame) -> Edition:
    values = {key: value for key, value in _components(game).items() if key != "evidence"}
    take_format(values, EDITION_FORMAT, "The built-in edition")
    return Edition(game, _validated(game, values, []))


@cache
def released_edition(game: BoardGame, release: str) -> Edition:
    """The built-in edition of one of `RELEASES`.

    A release without a file had the next one's values.
    """
    for each in RELEASES[RELEASES.index(release) :]:
        if (file := game.folder / f"components-{each}.toml").exists():
            return Edition.from_json(game, tomllib.loads(file.read_text(encoding="utf-8")))
    return built_in_edition(game)


def first_released(game: BoardGame) -> Edition:
    """The built-in edition of the first release, whose stand-ins were first guesses."""
    return released_edition(game, RELEASES[0])


def exporting_release(tables: Mapping[str, Any], path: Path) -> str:
    """The one of `RELEASES` that exported a TOML file, or "" if it is today's or was typed."""
    content = {keys.clean(key): value for key, value in tables.items()}
    is_export = "format" in content and "evidence" in content
    version = take_format(content, EDITION_FORMAT, f"The edition {path}")
    return RELEASES[version - 1] if is_export and version < EDITION_FORMAT else ""


def printings(game: BoardGame) -> list[str]:
    """The names that --edition takes in place of a file."""
    return list(_printings(game))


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
    examples = built_in_edition(game).flat.items()
    forms = {_shape(game, k): game.words.form_of(k.split(".")[-1], value) for k, value in examples}
    return forms | {f"{kind}.*.{ABILITY}": Form.WORD for kind in game.open_decks}


def _shape(game: BoardGame, key: str) -> str:
    """What the keys of all cards of a deck have in common."""
    if key.partition(".")[0] in game.open_decks:
        key = re.sub(r"\.[^.]*", ".*", key, count=1)
    return re.sub(r"\.\d+\b", ".*", key)


def _stacks(values: Values, above: str = "") -> Iterator[str]:
    """The keys of the lists of cards."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _stacks(value, f"{above}{name}.")
        elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
            yield above + name


def _lacks_card(game: BoardGame, values: Values, key: str) -> bool:
    kind, *parts = key.split(".")
    return kind in game.open_decks and bool(parts) and parts[0] not in values[kind]


def _how_to_add(game: BoardGame, values: Values, key: str) -> str:
    card = ".".join(key.split(".")[:2])[:60]
    return f" A new card needs {card}.{ABILITY}." if _lacks_card(game, values, key) else ""


@cache
def _components(game: BoardGame) -> dict[str, Any]:
    return tomllib.loads((game.folder / "components.toml").read_text(encoding="utf-8"))


@cache
def _built_in_evidence(game: BoardGame) -> dict[str, str]:
    edition = built_in_edition(game)
    return dict.fromkeys(edition.flat, ASSUMED) | _sources(edition, _components(game)["evidence"])


@cache
def _printings(game: BoardGame) -> dict[str, Printing]:
    found = {}
    for path in sorted(game.folder.glob("printings/*.toml")):
        values = read_toml(path, "printing")
        take_format(values, EDITION_FORMAT, f"The printing {path.stem}")
        evidence = values.pop("evidence", {})
        cautions = [Caution.model_validate(each) for each in values.pop("caution", [])]
        edition = built_in_edition(game).changed(values)
        switches = {key: edition.flat[key] for key in edition.user_keys}
        found[path.stem] = Printing(switches, _sources(edition, evidence), cautions)
    return found


def _sources(edition: Edition, evidence: Any) -> dict[str, str]:
    listed = edition._listed_in(evidence, edition.game.folder)
    return {key: source for source in (ASSUMED, *SOURCES) for key in listed[source]}


def _validated(game: BoardGame, values: Values, problems: list[tuple[str, str]]) -> Values:
    try:
        complete: Values = game.schema.model_validate(values).model_dump()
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
    if error["type"] == "model_type":
        return key, f"{key} holds several values. Name one: `villagesim cards show` lists them."
    if isinstance(error["input"], dict):
        return key, f"{key}: {message}." if key else f"{message}."
    return key, f"{key} = {str(error['input'])[:60]}: {message}."
