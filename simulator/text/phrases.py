"""Values as people say them: `6 or 8`, `1, 2, 2, 3`, `2 horses + 1 beer`, `yes`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from simulator.errors import InputError

ANY = ("any", "?", "all", "any value")
NOTHING = ("none", "nothing", "no", "-", "free")
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "none", "-", "0")
WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2}|\.0*)?")
SEPARATOR = re.compile(r"(?:[\s,;/|&+]|or|and)+")
MONTHS = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
DATE = re.compile(
    rf"(?:\d+[ ./-]*)?(?:{MONTHS})[a-z]*[\d ,./-]*"  # 8-Jun, Jun 8
    r"|(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|[2-9]\d))(?:[ t][\d:]+)?"
    r"|[45]\d{4}"  # a date that lost its format shows as days since 1900
)


class Form(Enum):
    """The shape of a value, and how to tell a user to type it."""

    NUMBER = "a whole number"
    YES_NO = "yes or no"
    WORD = "a word"
    LIST = "whole numbers with commas between them"
    EITHER = "whole numbers with 'or' between them, such as 6 or 8"
    EITHER_LIST = "one entry for each card, with commas between them"
    WORD_LIST = "words with commas between them, or none"
    BUNDLE = "amounts with + between them, or none"


@dataclass(frozen=True)
class Words:
    """How a game's values are worded, for formatting and parsing them."""

    either: tuple[str, ...]  # the names of lists that hold alternatives, or lists of such lists
    nouns: Mapping[str, tuple[str, ...]]  # a bundle's key: singular, plural, any other names
    word_lists: tuple[str, ...] = ()  # the names of lists that hold words, or nothing
    sized: tuple[str, ...] = ()  # the keys of lists with an entry for each card, step or city
    numerals: Mapping[str, str] = field(default_factory=dict)  # as printed, and in digits
    headings: Mapping[str, str] = field(default_factory=dict)  # where a value's name will not do

    def form_of(self, name: str, example: Any) -> Form:
        if name in self.either:
            is_nested = isinstance(example, list) and not isinstance(example[0], int)
            return Form.EITHER_LIST if is_nested else Form.EITHER
        is_list = isinstance(example, list)
        if name in self.word_lists and is_list and all(isinstance(each, str) for each in example):
            return Form.WORD_LIST
        forms = {bool: Form.YES_NO, int: Form.NUMBER, list: Form.LIST, dict: Form.BUNDLE}
        return forms.get(type(example), Form.WORD)

    def format(self, form: Form | None, value: Any) -> str:
        """Text that `parse` reads back, and that no spreadsheet takes for a date."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, dict):
            amounts = [f"{n} {self.nouns[thing][n != 1]}" for thing, n in value.items() if n]
            return " + ".join(amounts) or "none"
        if isinstance(value, list):
            items = [self.format(Form.EITHER, item) for item in value]
            return (" or " if form == Form.EITHER else ", ").join(items) or "none"
        return str(value)

    def parse(self, form: Form, typed: str) -> Any:
        text = tidy(typed)
        if not text.strip(" ,;+&[]()") and text != "[]":
            raise InputError(f"is empty, and should be {form.value}")
        if form in (Form.NUMBER, Form.LIST):
            text = re.sub("[a-z]+", lambda word: self.numerals.get(word[0], word[0]), text)
        is_literal = form in (Form.WORD, Form.WORD_LIST, Form.BUNDLE)
        is_literal |= form == Form.NUMBER and text.isdigit()
        if DATE.fullmatch(text) and not is_literal:  # "2 markers" is no day in March
            raise InputError(f"a spreadsheet seems to have made a date of it. Type {form.value}")
        try:
            return self._read(form, text)
        except InputError:
            raise
        except ValueError:
            raise InputError(f"should be {form.value}") from None

    def _read(self, form: Form, text: str) -> Any:
        if form == Form.YES_NO:
            return (*YES, *NO).index(text) < len(YES)
        if form == Form.NUMBER:
            return _number(text)
        if form == Form.LIST:
            return [] if text in NOTHING else _numbers(text)
        if form == Form.EITHER:
            return _either(text)
        if form == Form.EITHER_LIST:
            return [] if text in NOTHING else _either_list(text)
        if form == Form.WORD_LIST:
            parts = [] if text in NOTHING else re.split(r"[,;+&]|\band\b", text.strip("[]"))
            return [word for part in parts if part.strip() for word in self._words(part)]
        return self._bundle(text) if form == Form.BUNDLE else as_name(text, "_")

    def _words(self, text: str) -> list[str]:
        """One name, or several of a kind, as in `2 scholars`."""
        with suppress(InputError, ValueError):
            if 0 < sum((bundle := Counter(self._bundle(text))).values()) < 100:
                return list(bundle.elements())
        if found := re.fullmatch(r" ?([1-9]) ?[x×]? (\D+)", text):
            return [as_name(found[2], "_")] * int(found[1])
        return [as_name(text, "_")]

    def _bundle(self, text: str) -> dict[str, int]:
        if text in NOTHING or re.fullmatch(r"0([.,]0+)?", text):
            return {}
        things = {name: thing for thing, names in self.nouns.items() for name in (thing, *names)}
        bundle = Counter[str]()
        for part in re.split(r"[+&;]|,(?!0)|\band\b|(?<=[a-z]) (?=\d+\D)", text):
            found = re.fullmatch(
                r"(?:([\d.,]+) ?[x×]? ?|an? )?(\D*?)(?: ?[x×] ?(\d+))?", part.strip()
            )
            if found and found[2] in things and not (found[1] and found[3]):
                bundle[things[found[2]]] += _number(found[1] or found[3] or "1")
            elif part.strip():
                known = ", ".join(names[0] for names in self.nouns.values())
                raise InputError(f"'{part.strip()}' is not an amount of one of: {known}")
        return {thing: count for thing, count in bundle.items() if count}


def tidy(text: str) -> str:
    """The text in lower case, with plain spaces and dashes, and without quotes around it."""
    # NFKC would turn 5² into 52, and the ² may be a letter in another code page besides.
    kept = "".join("\ufffd" if unicodedata.category(each) == "No" else each for each in text)
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", kept))
    visible = "".join(each for each in plain if unicodedata.category(each) != "Cf")
    return " ".join(visible.lower().split()).strip("'\"“”‘’ ")  # noqa: RUF001


def as_name(text: str, joint: str) -> str:
    """A name as it is stored: tidy, without accents, and with `joint` between its words."""
    letters = unicodedata.normalize("NFD", tidy(text))
    return re.sub("[ _-]", joint, "".join(c for c in letters if not unicodedata.combining(c)))


def _number(text: str) -> int:
    found = WHOLE_NUMBER.fullmatch(text.strip())
    if not found:
        raise ValueError(text)
    return int(found[1])


def _numbers(text: str) -> list[int]:
    return [_number(part) for part in SEPARATOR.split(text.strip("[](),; "))]


def _either(text: str) -> list[int] | str:
    if text.strip() in ANY:
        return "any"
    return [_number(text)] if WHOLE_NUMBER.fullmatch(text) else sorted(set(_numbers(text)))


def _either_list(text: str) -> list[list[int] | str]:
    if re.search("[,;]", text):
        return [_either(part) for part in re.split("[,;]", text.strip(",;"))]
    parts = SEPARATOR.split(text)
    if len(parts) <= 2 or "or" in text:  # "5/8" could be one card, two, or a summary of all
        raise ValueError(text)
    return [_either(part) for part in parts]
