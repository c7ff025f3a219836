"""Hands the marked functions to numba, and has it compile one unit to an object file."""

import pickle
from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.extending import overload
from numba.np.numpy_support import as_dtype

from simulator.engine import jit
from simulator.engine.compiler import indexing, intrinsics, links, vectors
from simulator.engine.compiler.fingerprint import digest
from simulator.engine.compiler.libraries import PartCompiler, RuleCompiler, UnitCompiler
from simulator.engine.compiler.machine_code import Link, Unit
from simulator.engine.jit import Linkage, Marked
from simulator.engine.records import Array, Record, dtype_of

# Importing these modules registers them with numba.
__all__ = ["build_called", "build_kernel", "indexing", "intrinsics", "vectors"]

# Without numba's runtime (_nrt) nothing counts references, and allocating is a compile error.
OPTIONS: Any = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}

_declared: list[Marked] = []
_record_type = cache(numba.from_dtype)


def build_kernel(function: Callable[..., Any], args: Sequence[object]) -> Unit:
    return _build(function, tuple(map(_type_of, args)), UnitCompiler)


def build_called(callee: Marked, link: Link) -> Unit:
    compiler = RuleCompiler if callee.linkage == Linkage.SEPARATE else UnitCompiler
    return _build(callee.body, pickle.loads(link.signature), compiler)


def _build(function: Callable[..., Any], signature: Any, compiler: type) -> Unit:
    for each in jit.marked[len(_declared) :]:
        _declare(each)
    dispatcher = numba.njit(pipeline_class=compiler, **OPTIONS)(function)
    dispatcher.compile(signature)
    [built] = dispatcher.overloads.values()
    result = types.unliteral(built.signature.return_type)
    dtype = "" if result == types.none else as_dtype(result).str
    library = built.library
    code = library.object_file(vectorises_loops=compiler is not RuleCompiler)  # a rule's are short
    return Unit(code, built.fndesc.llvm_func_name, dtype, links.links_of(library))


def _type_of(argument: Any) -> Any:
    if isinstance(argument, Array):
        return types.Array(_record_type(argument.raw.dtype), 1, "C")
    if isinstance(argument, Record):
        return _record_type(argument.raw.dtype)
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types([*map(_type_of, argument)], type(argument))
    return numba.typeof(argument if isinstance(argument, bool | float) else int(argument))


def _declare(function: Marked) -> None:
    _declared.append(function)

    def choose(*given: Any) -> Callable[..., Any] | None:
        if function.game and given[0] != _record_type(dtype_of(function.game)):
            return None
        body = function.body
        if function.linkage.is_separate:
            body = links.caller_of(function.called_as, given)
        return _tagged(body, digest(given))

    is_inline = function.linkage != Linkage.SUBROUTINE
    options = OPTIONS | {"forceinline": is_inline, "pipeline_class": PartCompiler}
    overload(function.called_as, options, strict=False)(choose)


def _tagged(function: Callable[..., Any], tag: str) -> Callable[..., Any]:
    """A renamed copy of the function, so that each list of argument types has its own symbol."""
    code, scope = function.__code__, function.__globals__
    copy = FunctionType(code, scope, None, function.__defaults__, function.__closure__)
    copy.__qualname__ += "_" + tag
    return copy
