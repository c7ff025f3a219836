"""Describes all the code that a kernel would compile, and nothing else, as its key in the cache.

It reads the loaded functions and not their files, so comments, line numbers and the plain Python
beside them change nothing, and neither does an edit under a running program.
"""

import hashlib
from collections.abc import Callable, Collection, Iterator
from enum import Enum, EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.engine import jit
from simulator.engine.compiler.machine_code import name_of


def digest(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]


def fingerprint(kernel: Callable[..., Any], games: Collection[object]) -> list[object]:
    """Each function that the kernel can reach in these games, with the constants that it names."""
    versions: dict[object, list[jit.Marked]] = {}
    for function in jit.marked:
        if function.game is None or function.game in games:
            versions.setdefault(function.called_as, []).append(function)
    reached = [jit.Marked(kernel, kernel, jit.Linkage.SUBROUTINE)]
    described: list[object] = []
    for function in reached:  # the list grows during the loop
        body = function.body
        if function.linkage.is_separate:  # it has a key of its own
            described.append((name_of(function.called_as), repr(body.__annotations__["return"])))
            continue
        named = dict(_globals_named(body.__code__, body.__globals__))
        for value in named.values():
            if isinstance(value, FunctionType):
                reached += versions.pop(value, [])
        constants = [(name, _constant(value)) for name, value in named.items()]
        code = _code(body.__code__, body.__doc__)
        described.append((function.linkage.name, code, _constant(body.__defaults__), constants))
    return described


def _globals_named(code: CodeType, scope: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """The globals that some code names.

    Code lists them together with attributes, so this may find a few too many.
    """
    for name in filter(scope.__contains__, code.co_names):
        yield name, scope[name]
        if isinstance(scope[name], ModuleType):
            members = vars(scope[name])
            yield from ((f"{name}.{n}", members[n]) for n in code.co_names if n in members)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals_named(inner, scope)


def _code(code: CodeType, docstring: str | None = None) -> object:
    constants = [None if each is docstring else _constant(each) for each in code.co_consts]
    return code.co_name, code.co_argcount, code.co_code, code.co_names, constants


def _constant(value: object) -> object:
    """Describe a constant alike in every process, unlike a `repr` with an address in it."""
    if isinstance(value, CodeType):
        return _code(value)
    if isinstance(value, EnumMeta):
        return repr(dict(value.__members__))
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if isinstance(value, tuple):
        return getattr(value, "_fields", ()), [_constant(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, int | float | str | range | Enum | np.generic | None):
        return repr(value)
    return getattr(value, "__name__", None), getattr(value, "_fields", None)
