"""The decorators that mark code for compiling.

They only take notes, so every marked function still runs as plain Python. See `kernels` for the
way into compiled code.
"""

from collections.abc import Callable
from enum import Enum
from functools import singledispatch
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_type_hints

import numpy as np

from simulator.engine.records import Record, dtype_of

P = ParamSpec("P")
R = TypeVar("R")
G = TypeVar("G", bound=Record)
Rule = Callable[Concatenate[G, P], R]


class Linkage(Enum):
    INLINE = "compiled into each caller"
    SUBROUTINE = "compiled with its callers, and called"
    SEPARATE = "compiled and cached by itself"
    ON_DEMAND = "the same, but only for a kernel that asks for it"

    @property
    def is_separate(self) -> bool:
        return self in (Linkage.SEPARATE, Linkage.ON_DEMAND)


class Marked(NamedTuple):
    """A function that compiled code may call."""

    called_as: Callable[..., Any]
    body: Callable[..., Any]
    linkage: Linkage
    game: type[Record] | None = None  # the only first argument that it accepts


marked: list[Marked] = []
games: dict[np.dtype, type[Record]] = {}


def jit(function: Callable[P, R]) -> Callable[P, R]:
    """Compile into each caller. Called from Python, it stays Python."""
    marked.append(Marked(function, function, Linkage.INLINE))
    return function


def subroutine(function: Callable[P, R]) -> Callable[P, R]:
    """Like `jit`, but not inlined: for a large function with several callers."""
    marked.append(Marked(function, function, Linkage.SUBROUTINE))
    return function


def on_demand(function: Callable[P, R]) -> Callable[P, R]:
    """Compile and cache by itself, and only for a kernel that is `using` it."""
    marked.append(Marked(function, function, Linkage.ON_DEMAND))
    return function


def generic(stub: Callable[P, R]) -> Callable[P, R]:
    """Declare a function that each game implements. Compiled calls pick theirs at compile time."""
    return singledispatch(stub)


def separate(stub: Callable[P, R]) -> Callable[P, R]:
    """Have each game's version of a large generic function compiled once, for all its callers."""
    vars(stub)["linkage"] = Linkage.SEPARATE
    return stub


def overridable(function: Callable[P, R]) -> Callable[P, R]:
    """Like `jit`, but plain Python may `register` another version for a first argument's class."""
    called_as = singledispatch(function)
    marked.append(Marked(called_as, function, Linkage.INLINE))
    return called_as


def implements(stub: Rule[Any, P, R]) -> Callable[[Rule[G, P, R]], None]:
    """Bind a rule to the game that its `game` annotation names."""

    def register(rule: Callable[..., R]) -> None:
        game = get_type_hints(rule)["game"]
        twin = games.setdefault(dtype_of(game), game)
        if twin is not game:
            raise TypeError(
                f"The positions in {game.__module__} and {twin.__module__} have identical fields, "
                "so compiled code cannot tell them apart. Rename a field."
            )
        vars(stub)["register"](game, rule)
        marked.append(Marked(stub, rule, vars(stub).get("linkage", Linkage.SUBROUTINE), game))

    return register
