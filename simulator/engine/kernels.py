"""The way from Python into compiled code.

LLVM is imported when a kernel is first called, so commands that play no games start quickly.
"""

import os
import threading
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from simulator.engine.records import Array, Record

P = ParamSpec("P")
R = TypeVar("R")

JIT_IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")

_compiled: dict[tuple[object, ...], Callable[..., Any]] = {}
_compiling = threading.Lock()


def kernel(function: Callable[P, R], using: Collection[Callable[..., Any]] = ()) -> Callable[P, R]:
    """Compile an entry point, which is cached on disk and runs without the GIL.

    Of the `on_demand` functions, it may call only those that it is `using`.
    """
    if JIT_IS_OFF:
        return function
    wanted = frozenset(using)

    @wraps(function)
    def call(*args: P.args, **named: P.kwargs) -> R:
        key = (function, wanted, *map(_type_of, args))
        if key not in _compiled:
            from simulator.engine.compiler.units import compile_kernel

            with _compiling:
                _compiled[key] = compile_kernel(function, args, wanted)
        result: R = _compiled[key](*args, **named)
        return result

    return call


def _type_of(argument: object) -> object:
    if isinstance(argument, tuple):
        return tuple(map(_type_of, argument))
    return type(argument), argument.raw.dtype if isinstance(argument, Record | Array) else None
