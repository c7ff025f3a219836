"""The way from Python into compiled code.

LLVM is imported when a kernel is first called, so commands that play no games start quickly.
"""

import os
import threading
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from simulator.engine.records import Array, Record, blank

P = ParamSpec("P")
R = TypeVar("R")
Functions = Collection[Callable[..., Any]]

JIT_IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")

_binders: dict[tuple[object, ...], Callable[..., Any]] = {}
_compiling = threading.Lock()


def kernel(function: Callable[P, R], using: Functions = ()) -> Callable[P, R]:
    """Compile an entry point, which is cached on disk and runs without the GIL.

    Of the `on_demand` functions, it may call only those that it is `using`.
    """

    @wraps(function)
    def call(*args: P.args, **named: P.kwargs) -> R:
        return bound(function, args, using=using)(**named)

    return function if JIT_IS_OFF else call


def bound(
    function: Callable[..., R],
    fixed: Sequence[object],
    later: Sequence[type[Record]] = (),
    using: Functions = (),
    compiled: bool = True,
) -> Callable[..., R]:
    """A kernel whose first arguments are `fixed`, so that a call costs well under a microsecond.

    Each call passes a buffer for each of the `later` records: see `buffer_for`. If the kernel has
    a result, only one thread at a time may call it.
    """
    if JIT_IS_OFF or not compiled:
        return lambda *buffers: function(*fixed, *(each.record for each in buffers))
    key = (function, frozenset(using), *map(_type_of, fixed), *later)
    if key not in _binders:
        from simulator.engine.compiler.units import compile_kernel

        with _compiling:
            _binders[key] = compile_kernel(function, [*fixed, *map(blank, later)], using)
    call: Callable[..., R] = _binders[key](fixed)
    return call


def _type_of(argument: object) -> object:
    if isinstance(argument, tuple):
        return tuple(map(_type_of, argument))
    return type(argument), argument.raw.dtype if isinstance(argument, Record | Array) else None
