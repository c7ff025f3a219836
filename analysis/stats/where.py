"""Filters such as `seat == 1 and church in (cloister, travel)`. They are parsed, never run."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from simulator.errors import InputError, unknown

MAX_FILTER_LENGTH = 500  # characters
MAX_NESTING = 20
# For each column, its levels by every name that they go by. A number column has none.
# Where a row can have several levels, each level is a bit, and `==` asks whether the row has it.
Vocabulary = Mapping[str, Mapping[str, str | int]]

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[<>=!]=|<>|&&|\|\||[^\s<>=!(),&|\[\]]+|\S""")
_SYNONYMS = {"=": "==", "<>": "!=", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not"}
_SYNONYMS |= {"[": "(", "]": ")", "≥": ">=", "≤": "<=", "≠": "!="}
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")  # as word processors type them
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARE = {"==": operator.eq, "!=": operator.ne, **_ORDER}
_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


@dataclass(frozen=True)
class Condition:
    columns: frozenset[str]
    test: Callable[[pd.DataFrame], Any]


def parse(text: str, vocabulary: Vocabulary) -> list[Condition]:
    """The conditions that must all hold."""
    if len(text) > MAX_FILTER_LENGTH:
        raise InputError(f"A filter may be at most {MAX_FILTER_LENGTH} characters long.")
    parser = _Parser(text, vocabulary)
    conditions = parser.any_of(0)
    if parser.tokens:
        raise parser.expected("'and' or 'or'")
    return conditions


def matching(conditions: Sequence[Condition], rows: pd.DataFrame) -> np.ndarray:
    """Which rows meet all the conditions."""
    tests = (np.asarray(condition.test(rows)) for condition in conditions)
    return reduce(operator.and_, tests, np.ones(len(rows), bool))


def _joined(parts: Sequence[Condition], join: Callable[[Any, Any], Any]) -> Condition:
    columns = frozenset[str]().union(*(part.columns for part in parts))
    return Condition(columns, lambda rows: reduce(join, (part.test(rows) for part in parts)))


def _negated(condition: Condition) -> Condition:
    return Condition(condition.columns, lambda rows: ~condition.test(rows))


def _among(column: str, values: Sequence[str | float]) -> Condition:
    if bits := sum({value for value in values if isinstance(value, int)}):
        return Condition(frozenset([column]), lambda rows: rows[column] & bits != 0)
    return Condition(frozenset([column]), lambda rows: rows[column].isin(values))


class _Parser:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text, self.vocabulary = text, vocabulary
        self.tokens = [
            _SYNONYMS.get(token, token) for token in _TOKEN.findall(text.translate(_QUOTES))
        ]

    def expected(self, what: str) -> InputError:
        found = f"found '{self.tokens[0]}'" if self.tokens else "it ends"
        return InputError(
            f"Cannot read the filter '{self.text}': expected {what}, but {found}. "
            'A filter looks like "seat == 1 and score >= 50".'
        )

    def any_of(self, depth: int) -> list[Condition]:
        options = [self._all_of(depth)]
        while self._take("or"):
            options.append(self._all_of(depth))
        if len(options) == 1:
            return options[0]
        return [_joined([_joined(option, operator.and_) for option in options], operator.or_)]

    def _all_of(self, depth: int) -> list[Condition]:
        parts = self._part(depth)
        while self._take("and", ","):
            parts += self._part(depth)
        return parts

    def _part(self, depth: int) -> list[Condition]:
        if depth > MAX_NESTING:
            raise InputError(f"A filter may be nested at most {MAX_NESTING} deep.")
        if self._take("not"):
            return [_negated(_joined(self._part(depth + 1), operator.and_))]
        if self._take("("):
            inner = self.any_of(depth + 1)
            self._need(")")
            return inner
        column = self._word("a column").lower()
        if column not in self.vocabulary:
            raise unknown("column", column, self.vocabulary)
        if self._take("not"):
            self._need("in")
            return [_negated(self._membership(column))]
        return [self._membership(column) if self._take("in") else self._comparison(column)]

    def _membership(self, column: str) -> Condition:
        self._need("(")
        values = [self._value(column)]
        while self._take(","):
            values.append(self._value(column))
        self._need(")")
        return _among(column, values)

    def _comparison(self, column: str) -> Condition:
        sign, is_named = self._take(*_COMPARE), bool(self.vocabulary[column])
        if not sign:
            raise self.expected(f"one of {', '.join(_COMPARE)} or 'in' after {column}")
        if is_named and sign in _ORDER:
            raise InputError(f"The column {column} holds names, so use == or != and not {sign}.")
        other, compare = "".join(self.tokens[:1]).lower(), _COMPARE[sign]
        if not is_named and self.vocabulary.get(other) == {}:
            self.tokens.pop(0)
            both = frozenset([column, other])
            return Condition(both, lambda rows: compare(rows[column], rows[other]))
        value = self._value(column)
        if is_named:
            return _among(column, [value]) if sign == "==" else _negated(_among(column, [value]))
        return Condition(frozenset([column]), lambda rows: compare(rows[column], value))

    def _value(self, column: str) -> str | float:
        word, levels = self._word("a value"), self.vocabulary[column]
        if levels:
            known = {name.lower(): level for name, level in levels.items()}
            if word.lower() not in known:
                raise unknown(column, word, levels)
            return levels.get(word, known[word.lower()])
        try:
            number = float(_TRUTH.get(word.lower(), word))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"The column {column} holds numbers, and '{word}' is not one.")
        return number

    def _word(self, what: str) -> str:
        if not self.tokens or self.tokens[0] in ("(", ")", ",", *_COMPARE):
            raise self.expected(what)
        word = self.tokens.pop(0)
        return word[1:-1] if word[0] == word[-1] in "\"'" else word

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop(0).lower() if "".join(self.tokens[:1]).lower() in wanted else ""

    def _need(self, token: str) -> None:
        if not self._take(token):
            raise self.expected(f"'{token}'")
