"""Reads an experiment's options into arms, and refuses what cannot be played."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from pathlib import Path
from typing import Literal

from analysis.studies.record import Focus
from simulator.declaration.board_game import AREA, NONE, Factor, Restriction, Variant
from simulator.editions.edition import Edition
from simulator.editions.loading import with_printing_or
from simulator.editions.worksheets.reading import read_edition
from simulator.errors import InputError, unknown
from simulator.text import keys

Verb = Literal["reserve", "force", "ban", "grant"]
VERBS: tuple[Verb, ...] = ("reserve", "force", "ban", "grant")
AREA_VERBS = ("force", "ban")
MAX_ARMS = 256
MAX_FILE_NAME_LENGTH = 255
_RANGE = re.compile(r"([+-]?\d{1,18})\s*\.\.\s*([+-]?\d{1,18})")


@dataclass(frozen=True)
class Treatment:
    """What an arm plays: a restriction on the tested player, or else only another edition."""

    name: str
    edition: Edition
    restriction: Restriction | None = None
    setting: Mapping[str, str] = field(default_factory=dict)  # the swept values, as typed


def make_arms(
    edition: Edition,
    restrictions: Sequence[Restriction],
    variants: Mapping[str, Edition],
    sweeps: Sequence[str],
) -> list[Treatment]:
    """An experiment's arms. A sweep repeats any restrictions at each of its values."""
    grid = _grid(sweeps)
    swept = math.prod(map(len, grid.values())) * (len(restrictions) or bool(grid))
    if not (count := swept + len(variants)):
        kind = next(iter(edition.game.cards), None)
        example = f'--reserve "{kind}=*"' if kind else f'--ban "{AREA}=*"'
        raise InputError(
            "There is nothing to compare. Give --reserve, --force, --ban, --grant, --variant "
            f"or --sweep, as in {example}."
        )
    _check_size(count, "These options make")
    arms = []
    for values in product(*grid.values()):
        setting = dict(zip(grid, values, strict=True))
        changes = [keys.parse_setting(f"{key}={value}") for key, value in setting.items()]
        changed, at = edition.changed(changes) if changes else edition, setting_text(setting)
        if restrictions and changed.cards != edition.cards:
            raise InputError(
                f"The sweep {at} adds a card, which the other arms would lack. "
                "Add it with --set or --edition, and then sweep it."
            )
        for each in restrictions:
            arms.append(Treatment(f"{each} at {at}" if at else str(each), changed, each, setting))
        if at and not restrictions:
            arms.append(Treatment(at, changed, setting=setting))
    names = {arm.name for arm in arms}
    return arms + [Treatment(name, each) for name, each in variants.items() if name not in names]


def setting_text(setting: Mapping[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in setting.items())


def parse_range(text: str, option: str) -> range | None:
    """Parse a range such as 1..6. Return None if the text does not look like one."""
    if ends := _RANGE.fullmatch(text):
        first, last = map(int, ends.groups())
        if first > last:
            raise InputError(f"{option} is empty: a range runs upwards, as in {last}..{first}.")
        return range(first, last + 1)
    if ".." in text:
        raise InputError(f"{option}: a range has a whole number at each end, as in 1..6.")
    return None


def cards_in_play(edition: Edition) -> dict[str, list[str]]:
    boxed = edition.game.boxed(edition.values)
    return {
        kind: [card for card in cards if (kind, card) not in boxed]
        for kind, cards in edition.cards.items()
    }


def parse_restrictions(
    edition: Edition, options: Mapping[str, Sequence[str]], at_leisure: bool = True
) -> list[Restriction]:
    """The restrictions of --reserve, --force, --ban and --grant, given by verb.

    With `at_leisure`, a reserved card waits until its player wants it. In version 0.1.0 it did not.
    """
    found: list[Restriction] = []
    named: set[Restriction] = set()  # those named outright, and not through a *
    for verb in VERBS:
        for text in options.get(verb, ()):
            subject, values = _split(text.lower(), f"--{verb}", "KIND=NAME")
            waits = at_leisure and verb == "reserve"
            chosen = _values(edition, verb, subject, values)
            each = [Restriction(verb, subject, value, waits) for value in chosen]
            found += each
            named.update(each if values != "*" else ())
    for wanted in named:
        banned = Restriction("ban", wanted.subject, wanted.value)
        if wanted.verb != "ban" and banned in named:
            raise InputError(
                f"--{wanted} contradicts --{banned}. To measure each, run two commands with "
                "the same --seed."
            )
    return list(dict.fromkeys(found))


def parse_variant(edition: Edition, text: str) -> Edition:
    if is_file_variant(text):
        return with_printing_or(partial(read_edition, is_layer=False), edition, text)
    return edition.changed([keys.parse_setting(text)])


def is_file_variant(text: str) -> bool:
    return "=" not in text or (len(text) < MAX_FILE_NAME_LENGTH and Path(text).is_file())


def parse_focus(
    text: str | None, factors: Mapping[str, Factor], arms: Sequence[Treatment]
) -> Focus:
    """Parse --focus.

    The default is seat 1, or the card whose value is swept while the tested player has it.
    """
    cards = [
        Focus(arm.restriction.subject, arm.restriction.value)
        for arm in arms
        if arm.restriction and arm.setting and arm.restriction.subject in factors
    ]
    if text is None:
        swept = {tuple(key.split(".")[:2]) for arm in arms for key in arm.setting}
        return next((card for card in cards if card in swept), Focus())
    name, equals, level = (part.strip() for part in text.lower().partition("="))
    if name not in factors:
        raise unknown("factor", name, factors)
    if equals and level not in factors[name].levels:
        raise unknown(name, level, factors[name].levels)
    focus = Focus(name, level or None)
    if all(arm.restriction for arm in arms) and focus not in cards:
        raise InputError(
            f"--focus {text} judges a --variant or a --sweep of the whole table, and these arms "
            "bind only the tested player. With a --sweep, it may name one of their cards."
        )
    return focus


def _values(edition: Edition, verb: Verb, subject: str, text: str) -> list[str]:
    game = edition.game
    gifts = game.gifts if verb == "grant" else {}
    if subject in gifts:
        amounts = _items(text, f"--grant {subject}={text}")
        if not all(re.fullmatch(r"\d{1,9}", n) and int(n) <= gifts[subject] for n in amounts):
            raise InputError(
                f"--grant {subject} takes whole numbers from 0 to {gifts[subject]}, not '{text}'."
            )
        return [str(int(amount)) for amount in amounts]
    kinds = cards_in_play(edition)
    if game.areas and verb in AREA_VERBS:
        kinds[AREA] = list(game.areas)
    if verb == "force":
        kinds |= {habit.name: list(habit.deeds) for habit in game.habits}
    if not kinds and not gifts:
        raise InputError(f'{game.title} has nothing to {verb}. Try --force or --ban "{AREA}=*".')
    if subject not in kinds:
        raise unknown(f"thing to {verb}", subject, [*kinds, *gifts])
    cards = kinds[subject]
    if text == "*":
        return [*cards, NONE] if verb == "reserve" else cards
    known = [*cards, NONE] if verb in ("reserve", "force") and subject in game.cards else cards
    wanted = _items(text, f"--{verb} {subject}={text}")
    for card in wanted:
        if (subject, card) in game.boxed(edition.values):
            raise InputError(f"--{verb} {subject}={card} names what this edition leaves out.")
        if card not in known:
            raise unknown(subject, card, known)
    return wanted


def _grid(sweeps: Iterable[str]) -> dict[str, list[str]]:
    parsed = [(_split(text, "--sweep", "KEY=1..6 or KEY=a,b,c"), text) for text in sweeps]
    grid = [(key.lower(), _items(values, f"--sweep {text}")) for (key, values), text in parsed]
    for (first, _), (second, _) in combinations(grid, 2):
        if keys.matches(first, second) or keys.matches(second, first):
            raise InputError(f"The sweeps of {first} and {second} contradict each other.")
    return dict(grid)


def _split(text: str, option: str, form: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"{option} takes {form}, not '{text}'.")
    return key, value


def _items(text: str, option: str) -> list[str]:
    """The values between commas, each once, with ranges spelled out."""
    items: list[str] = []
    for item in filter(None, _split_outside_brackets(text)):
        if span := parse_range(item, option):
            _check_size(len(items) + len(span), f"{option} makes")
            items += map(str, span)
        else:
            items.append(item)
    if not items:
        raise InputError(f"{option} is empty: it has no values.")
    return list(dict.fromkeys(items))


def _split_outside_brackets(text: str) -> list[str]:
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def _check_size(count: int, subject: str) -> None:
    if count > MAX_ARMS:
        raise InputError(f"{subject} {count:,} arms, and the limit is {MAX_ARMS}.")


def version_arms(edition: Edition, variant: Variant, at_leisure: bool) -> list[Treatment]:
    """The usual version's arm and then the variant's; none if there is nothing to compare."""
    changed = edition.changed(map(keys.parse_setting, variant.changes))
    if changed.plays_like(edition) or variant.card not in cards_in_play(edition)[variant.kind]:
        return []
    rule = Restriction("reserve", variant.kind, variant.card, at_leisure)
    setting = {key: value for key, _, value in (each.partition("=") for each in variant.changes)}
    return [
        Treatment(str(rule), edition, rule),
        Treatment(f"{rule} {variant.name}", changed, rule, setting),
    ]
