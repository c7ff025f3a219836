"""Hands the marked functions to numba, and compiles kernels or loads them from the cache."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from functools import cache
from types import FunctionType
from typing import Any

import numba
from numba.extending import overload

from simulator.engine import jit
from simulator.engine.compiler import indexing, intrinsics, libraries, links, vectors
from simulator.engine.compiler.cache import KernelCache
from simulator.engine.compiler.fingerprint import fingerprint
from simulator.engine.compiler.libraries import PartCompiler, RuleCompiler, UnitCompiler
from simulator.engine.jit import Linkage, Marked
from simulator.engine.records import dtype_of, unwrap

# Without numba's runtime (_nrt) nothing counts references, and allocating is a compile error.
OPTIONS: Any = {"_nrt": False, "no_cfunc_wrapper": True}
# numba's own cache misses these settings, and edits to imported files.
SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")
# These files shape the machine code too, and hold no marked functions.
MAKERS = [
    ast.unparse(ast.parse(inspect.getsource(module)))
    for module in (sys.modules[__name__], indexing, intrinsics, libraries, links, vectors)
]

_declared: list[Marked] = []
_type_of = cache(numba.from_dtype)


def compile_kernel(
    function: Callable[..., Any], args: Sequence[object], using: Collection[Callable[..., Any]]
) -> Callable[..., Any]:
    for each in jit.marked[len(_declared) :]:
        _declare(each)
    types = tuple(numba.typeof(unwrap(argument)) for argument in args)
    dispatcher: Callable[..., Any] = _unit(function, types)
    _link(dispatcher, using)
    return dispatcher


def _link(caller: Any, using: Collection[Callable[..., Any]]) -> None:
    """Fill the slots of all that it calls, and of what those call."""
    for link in caller._cache.links:
        [callee] = (
            each
            for each in jit.marked
            if links.name_of(each.called_as) == link.name and _accepts(each, link.signature.args)
        )
        if callee.linkage == Linkage.SEPARATE or callee.called_as in using:
            compiler = RuleCompiler if callee.linkage == Linkage.SEPARATE else UnitCompiler
            unit = _unit(callee.body, link.signature.args, link.signature.return_type, compiler)
            _link(unit, using)
            [code] = unit.overloads.values()
            address = code.library.get_pointer_to_function(code.fndesc.llvm_func_name)
            links.slot_of(link).value = address


@cache
def _unit(
    function: Callable[..., Any],
    types: tuple[Any, ...],
    result: Any = None,
    compiler: type = UnitCompiler,
) -> Any:
    """A kernel or a separate function: what is compiled and cached as one."""
    described = repr(types)
    games = [game for dtype, game in jit.games.items() if repr(_type_of(dtype)) in described]
    settings = [vars(numba.config)[name] for name in SETTINGS]
    key = _digest(types, result, fingerprint(function, games), MAKERS, settings)
    dispatcher = numba.njit(nogil=True, pipeline_class=compiler, **OPTIONS)(_tagged(function, key))
    dispatcher._cache = KernelCache(function.__name__.strip("_"), key)
    with dispatcher._cache.taking_turns():
        dispatcher.compile(result(*types) if result else types)
    dispatcher.disable_compile()
    return dispatcher


def _declare(function: Marked) -> None:
    _declared.append(function)

    def choose(*types: Any) -> Callable[..., Any] | None:
        if not _accepts(function, types):
            return None
        body = function.body
        if function.linkage.is_separate:
            body = links.caller_of(function.called_as, types)
        # numba numbers its symbols afresh in each process, so two cached games could share one.
        return _tagged(body, _digest(types))

    is_inline = function.linkage != Linkage.SUBROUTINE
    options = OPTIONS | {"forceinline": is_inline, "pipeline_class": PartCompiler}
    overload(function.called_as, options, strict=False)(choose)


def _accepts(function: Marked, types: Sequence[Any]) -> bool:
    return function.game is None or bool(types[0] == _type_of(dtype_of(function.game)))


def _tagged(function: Callable[..., Any], tag: str) -> Callable[..., Any]:
    code, scope = function.__code__, function.__globals__
    copy = FunctionType(code, scope, None, function.__defaults__, function.__closure__)
    copy.__qualname__ += "_" + tag
    return copy


def _digest(*key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]
