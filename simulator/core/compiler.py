"""Hands the marked functions to numba, and compiles kernels or loads them from the cache."""

import hashlib
import inspect
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.extending import overload

from simulator.core import intrinsics, jit
from simulator.core.cache import KernelCache
from simulator.core.records import Array, Record, dtype_of, record_class, unwrap

# Without numba's runtime (_nrt) nothing counts references, and allocating is a compile error.
OPTIONS: Any = {"_nrt": False, "no_cfunc_wrapper": True}
SHARED_FOLDERS = [Path(intrinsics.__file__).parent, Path(__file__).parents[1] / "players"]


def compile_kernel(function: Callable[..., Any], args: Sequence[object]) -> Callable[..., Any]:
    while jit.marked:
        _declare(jit.marked.pop())
    types = tuple(numba.typeof(unwrap(argument)) for argument in args)
    # numba's own cache misses edits to imported files, and the bounds check setting.
    files = _sources(function, args)
    code = sorted(file.read_bytes() for file in files)
    key = _digest(types, code, vars(numba.config)["BOUNDSCHECK"])
    dispatcher = numba.njit(nogil=True, **OPTIONS)(_tagged(function, key))
    # After an edit under a running program, the key describes other code than will be compiled.
    if not any(jit.IMPORTED_AT < file.stat().st_mtime <= time.time() for file in files):
        dispatcher._cache = KernelCache(function.__name__.strip("_"), key)
    dispatcher.compile(types)
    dispatcher.disable_compile()
    return dispatcher  # type: ignore[no-any-return]


def _declare(function: jit.Marked) -> None:
    game = function.game and numba.from_dtype(dtype_of(function.game))

    def choose(*types: Any) -> Callable[..., Any] | None:
        if game and types[0] != game:
            return None
        # numba numbers its symbols afresh in each process, so two cached games could share one.
        return _tagged(function.body, _digest(types))

    options = OPTIONS | {"forceinline": function.inline}
    overload(function.called_as, options, strict=False)(choose)


def _sources(function: Callable[..., Any], args: Sequence[object]) -> set[Path]:
    """All code that a kernel can reach: its file, the shared code and its records' games."""
    views = [argument for argument in args if isinstance(argument, Record | Array)]
    kinds = [kind for view in views if (kind := record_class(view))]
    files = {Path(inspect.getfile(function)), *(Path(inspect.getfile(kind)) for kind in kinds)}
    games = {Path(inspect.getfile(kind)).parent for kind in kinds if kind in jit.games.values()}
    for folder in (*SHARED_FOLDERS, *games):
        files.update(folder.rglob("*.py"))
    return files


def _tagged(function: Callable[..., Any], tag: str) -> Callable[..., Any]:
    copy = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    copy.__qualname__ += "_" + tag
    return copy


def _digest(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]
