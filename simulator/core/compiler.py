"""Hands the marked functions to numba, and compiles kernels or loads them from the cache."""

import ast
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.extending import overload

from simulator.core import intrinsics, jit
from simulator.core.cache import KernelCache
from simulator.core.fingerprint import fingerprint
from simulator.core.records import Array, Record, dtype_of, record_class, unwrap

# Without numba's runtime (_nrt) nothing counts references, and allocating is a compile error.
OPTIONS: Any = {"_nrt": False, "no_cfunc_wrapper": True}
SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")
# Machine code is also made by these two files, which hold no marked functions.
MAKERS = [
    ast.unparse(ast.parse(Path(file).read_bytes())) for file in (__file__, intrinsics.__file__)
]

_declared: set[jit.Marked] = set()


def compile_kernel(function: Callable[..., Any], args: Sequence[object]) -> Callable[..., Any]:
    for each in jit.marked:
        if each not in _declared:
            _declare(each)
    types = tuple(numba.typeof(unwrap(argument)) for argument in args)
    views = [argument for argument in args if isinstance(argument, Record | Array)]
    games = [record_class(view) for view in views]
    # numba's own cache misses edits to imported files, and these settings.
    settings = [vars(numba.config)[name] for name in SETTINGS]
    key = _digest(types, fingerprint(function, games), MAKERS, settings)
    dispatcher = numba.njit(nogil=True, **OPTIONS)(_tagged(function, key))
    cache = dispatcher._cache = KernelCache(function.__name__.strip("_"), key)
    with cache.taking_turns():
        dispatcher.compile(types)
    dispatcher.disable_compile()
    return dispatcher  # type: ignore[no-any-return]


def _declare(function: jit.Marked) -> None:
    _declared.add(function)
    game = function.game and numba.from_dtype(dtype_of(function.game))

    def choose(*types: Any) -> Callable[..., Any] | None:
        if game and types[0] != game:
            return None
        # numba numbers its symbols afresh in each process, so two cached games could share one.
        return _tagged(function.body, _digest(types))

    options = OPTIONS | {"forceinline": function.inline}
    overload(function.called_as, options, strict=False)(choose)


def _tagged(function: Callable[..., Any], tag: str) -> Callable[..., Any]:
    copy = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    copy.__qualname__ += "_" + tag
    return copy


def _digest(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]
