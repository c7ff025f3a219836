"""One class for each component declares its values, and all else follows from that.

    class Mill(Component):
        time: Int8 = printed(TIME, "Hourglasses")
        grain = printed(FEW, "Bags of grain paid")
        wares: Int64 = derived(lambda mill: bundle_of(mill, WARES))

`printed` gives a value its limits and its description in the worksheet. An annotation makes it a
field of the record that the rules read; without one, it serves only to derive others.
"""

import copy
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    WrapValidator,
    create_model,
    model_validator,
)

from simulator.declaration.limits import Packing, check_new_card, list_of
from simulator.engine.records import Array, Record

Values = dict[str, Any]  # an edition's values, nested as in components.toml
ITSELF = "."  # the key of a value that stands in its component's own place, and not under a name
ABILITY = "ability"  # the key that says which built-in card a new card plays as
NEW_CARD = "*"  # in `only`, stands for any card that an edition adds


class Component(Record):
    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Declaration)}
        for name in own:
            delattr(cls, name)  # an annotated name then becomes the record's field
        _DECLARED[cls] = _DECLARED.get(cls.__mro__[1], {}) | own
        super().__init_subclass__()

    @staticmethod
    def check(values: Values, card: str) -> None:
        """Raise ValueError if the values do not suit each other. A deck gives the card's name."""


@dataclass(frozen=True)
class Declaration:
    limits: Callable[[], Any] | None  # a pydantic type, built on first use
    convert: Callable[[Any], Any] | None = None
    key: str = ""  # the value's key in an edition, if it is not the field's name
    description: str = ""
    default: Any = ...
    only: Collection[str] = ()
    component: type[Component] | None = None
    is_deck: bool = False
    is_by_players: bool = False
    is_added: bool = False
    max_cards: int = 0  # the limit on a deck that an edition may add to


_DECLARED: dict[type, dict[str, Declaration]] = {}  # by name, those of a base class first


def printed(
    limits: Any, description: str, default: Any = ..., only: Collection[str] = (), key: str = ""
) -> Any:
    """A single value. With `only`, just those cards of a deck have it."""
    packings = [each for each in getattr(limits, "__metadata__", ()) if isinstance(each, Packing)]
    convert = packings[-1].convert if packings else None
    return Declaration(lambda: limits, convert, key, description, default, only)


def added(limits: Any, description: str, default: Any, only: Collection[str] = ()) -> Any:
    """A value that the first release lacked, with a default that plays as that release did.

    Stored editions leave the default out, so that older runs keep the stamps on their chunks.
    """
    return replace(printed(limits, description, default, only), is_added=True)


def derived(work_out: Callable[[Any], Any]) -> Any:
    """A field that follows from its component's values."""
    return Declaration(None, work_out, ITSELF)


def part(component: type[Component], held_as: Callable[[Values], Any] | None = None) -> Any:
    """A table of values. Its field is the component's record, or what `held_as` makes of it."""
    return Declaration(partial(schema_of, component), held_as, component=component)


def inline(component: type[Component]) -> Any:
    """Values that stand among the component's own, and that the rules read as one record."""
    return replace(part(component), key=ITSELF)


def deck(
    component: type[Component],
    cards: Sequence[str],
    key: str = "",
    check: Callable[[Values], None] = lambda cards: None,
) -> Any:
    """A table for each of these cards, held in an array in their order."""

    def limits() -> Any:
        return _model({card: (schema_of(component, card), ...) for card in cards}, check)

    return Declaration(limits, key=key, component=component, is_deck=True)


def open_deck(component: type[Component], cards: Sequence[str], key: str, most: int) -> Any:
    """A deck that an edition may add cards to. They follow the others, in order of name."""

    @cache
    def table(card: str, is_new: bool) -> Any:
        return schema_of(component, card, is_new)

    @cache
    def model(*new: tuple[str, str]) -> Any:
        # Aliases, since a card's name may be one that pydantic has a use for.
        more = {f"new {name}": (table(ability, True), Field(alias=name)) for name, ability in new}
        return _model({card: (table(card, False), ...) for card in cards} | more)

    def validate(given: Any, _: Any) -> Any:
        tables = given.items() if isinstance(given, dict) else ()
        new = {n: t.get(ABILITY) for n, t in tables if n not in cards and isinstance(t, dict)}
        for name, ability in new.items():
            check_new_card(name, ability, cards)
        if len(cards) + len(new) > most:
            raise ValueError(f"has {len(cards) + len(new)} cards, and the limit is {most}")
        return model(*sorted(new.items())).model_validate(given)

    def limits() -> Any:
        dump = PlainSerializer(lambda valid: valid.model_dump(by_alias=True))
        return Annotated[model(), WrapValidator(validate), dump]

    return Declaration(limits, key=key, component=component, is_deck=True, max_cards=most)


def open_decks(component: type[Component]) -> dict[str, int]:
    """The most cards that each open deck may hold, by its key."""
    return {key: each.max_cards for _, key, each in _declarations(component) if each.max_cards}


def stack(component: type[Component], most: int, key: str = "") -> Any:
    """A list of nameless cards."""

    def limits() -> Any:
        return list_of(schema_of(component), most=most)

    return Declaration(limits, key=key, component=component, is_deck=True)


def named(component: type[Component], name: Any, most: int, key: str = "") -> Any:
    """Cards whose names are up to the edition."""

    def limits() -> Any:
        return Annotated[dict[name, schema_of(component)], Field(max_length=most)]  # type: ignore[misc]

    return Declaration(limits, key=key, component=component, is_deck=True)


def by_players(component: type[Component]) -> Any:
    """The tables [players.2] to [players.4]. The record holds the one that is played.

    A value named `extra_*` is a house rule's list by seat, which is all 0 unless given.
    """

    def table(players: int) -> Any:
        return Annotated[
            schema_of(component, str(players)), AfterValidator(partial(_fill_seats, players))
        ]

    def limits() -> Any:
        return _model({str(players): (table(players), ...) for players in (2, 3, 4)})

    return Declaration(limits, None, "players", component=component, is_by_players=True)


def schema_of(component: type[Component], card: str = "", is_new: bool = False) -> Any:
    """The pydantic type of a component's values."""
    fields = _fields(component, {card, NEW_CARD} if is_new else {card})
    if ITSELF in fields:
        return fields[ITSELF][0]
    return _model(fields, lambda values: component.check(values, card))


def declarations(component: type[Component], values: Values) -> dict[str, Declaration]:
    """The declaration of each single value, by its dotted key."""
    return {at + key: each for at, _, key, each in _single_values(component, values)}


def as_stored(component: type[Component], values: Values) -> Values:
    """The values as stored, without the `added` ones that are at their defaults."""
    stored = copy.deepcopy(values)
    for _, table, key, each in list(_single_values(component, stored)):
        if each.is_added and table[key] == each.default:
            del table[key]
    return stored


def write(record: Component, values: Any, players: int = 0) -> None:
    """Pack valid values into their record. The field of a value that a card lacks is left alone."""
    for name, key, each in _declarations(type(record)):
        if not hasattr(type(record), name) or (key != ITSELF and key not in values):
            continue
        value, field = values if key == ITSELF else values[key], getattr(record, name)
        value = each.convert(value) if each.convert else value
        if each.is_deck:
            for index, card in enumerate(value.values() if isinstance(value, dict) else value):
                write(field[index], card, players)
        elif isinstance(field, Component):
            write(field, value[str(players)] if each.is_by_players else value, players)
        elif isinstance(field, Array):
            field.fill(value)
        else:
            setattr(record, name, value)


def _single_values(
    component: type, values: Any, at: str = ""
) -> Iterator[tuple[str, Values, str, Declaration]]:
    """For each single value: its table's key with a dot, that table, its key and declaration."""
    for _, key, each in _declarations(component):
        if not each.limits or (key != ITSELF and key not in values):
            continue
        value, below = (values, at) if key == ITSELF else (values[key], f"{at}{key}.")
        if not each.component:
            yield at, values, key, each
        elif each.is_deck or each.is_by_players:
            for name, card in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from _single_values(each.component, card, f"{below}{name}.")
        else:
            yield from _single_values(each.component, value, below)


def _declarations(component: type) -> list[tuple[str, str, Declaration]]:
    """A component's declarations, each with its name and its key."""
    return [(name, each.key or name, each) for name, each in _DECLARED[component].items()]


def _fields(component: type, cards: set[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for _, key, each in _declarations(component):
        if key == ITSELF and each.component and not each.is_deck:
            fields |= _fields(each.component, cards)
        elif each.limits and (not each.only or cards.intersection(each.only)):
            fields[key] = each.limits(), each.default
    return fields


def _model(fields: dict[str, Any], check: Callable[[Values], None] = lambda values: None) -> Any:
    def validate(model: Any) -> Any:
        check(model.model_dump())
        return model

    checks: Any = {"check": model_validator(mode="after")(validate)}
    config = ConfigDict(extra="forbid")
    return create_model("Table", __config__=config, __validators__=checks, **fields)


def _fill_seats(players: int, table: Any) -> Any:
    for name, extras in table:
        if name.startswith("extra_"):
            if extras and len(extras) != players:
                raise ValueError(f"{name} needs one number for each of the {players} seats")
            setattr(table, name, extras or [0] * players)
    return table
