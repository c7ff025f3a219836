"""The decorators that mark code for compiling.

They only take notes. numba is imported when a kernel is first called, so that commands which
play no games start quickly, and every marked function still runs as plain Python.
"""

import os
import threading
from collections.abc import Callable
from functools import singledispatch, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_type_hints

import numpy as np

from simulator.core.records import Record, dtype_of, unwrap

P = ParamSpec("P")
R = TypeVar("R")
G = TypeVar("G", bound=Record)
Rule = Callable[Concatenate[G, P], R]

JIT_IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


class Marked(NamedTuple):
    """A function that compiled code may call."""

    called_as: Callable[..., Any]
    body: Callable[..., Any]
    inline: bool
    game: type[Record] | None = None  # the only first argument that it accepts


marked: list[Marked] = []
games: dict[np.dtype, type[Record]] = {}
_compiling = threading.Lock()


def jit(function: Callable[P, R]) -> Callable[P, R]:
    """Compile into each caller. Called from Python, it stays Python."""
    marked.append(Marked(function, function, inline=True))
    return function


def subroutine(function: Callable[P, R]) -> Callable[P, R]:
    """Like `jit`, but not inlined: for a large function with several callers."""
    marked.append(Marked(function, function, inline=False))
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile an entry point, which is cached on disk and runs without the GIL."""
    if JIT_IS_OFF:
        return function
    compiled: dict[tuple[object, ...], Callable[..., R]] = {}

    @wraps(function)
    def call(*args: P.args, **named: P.kwargs) -> R:
        signature = tuple(_type_of(argument) for argument in args)
        if signature not in compiled:
            from simulator.core.compiler import compile_kernel

            with _compiling:
                if signature not in compiled:
                    compiled[signature] = compile_kernel(function, args)
        return compiled[signature](*map(unwrap, args), **named)

    return call


def generic(stub: Callable[P, R]) -> Callable[P, R]:
    """Declare a function that each game implements. Compiled calls pick theirs at compile time."""
    return singledispatch(stub)


def implements(stub: Rule[Any, P, R]) -> Callable[[Rule[G, P, R]], None]:
    """Bind a rule to the game that its `game` annotation names."""

    def register(rule: Callable[..., R]) -> None:
        game = get_type_hints(rule)["game"]
        twin = games.setdefault(dtype_of(game), game)
        if twin is not game:
            raise TypeError(
                f"{game.__name__} and {twin.__name__} have identical fields, so compiled code "
                "cannot tell them apart. Rename a field."
            )
        vars(stub)["register"](game, rule)
        marked.append(Marked(stub, rule, inline=False, game=game))

    return register


def _type_of(argument: object) -> object:
    raw = unwrap(argument)
    return type(argument), getattr(raw, "dtype", None)
