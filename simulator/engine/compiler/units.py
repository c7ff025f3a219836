"""Finds a kernel and all that it calls in the cache. Only what is missing there needs numba."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from simulator.engine import jit
from simulator.engine.compiler.cache import cached_unit
from simulator.engine.compiler.fingerprint import digest, fingerprint
from simulator.engine.compiler.machine_code import Link, Unit, address_of, bind, name_of, slot_of
from simulator.engine.jit import Linkage, Marked
from simulator.engine.records import Array, Record

Games = tuple[type, ...]


def compile_kernel(
    function: Callable[..., Any], args: Sequence[object], using: Collection[Callable[..., Any]]
) -> Callable[..., Any]:
    """Load the kernel for arguments like these. Return what binds it to its first ones."""

    def build() -> Unit:
        from simulator.engine.compiler.building import build_kernel

        return build_kernel(function, args)

    games = tuple(dict.fromkeys(game for dtype in _dtypes(args) for game in _games_in(dtype)))
    key = digest(_shape(tuple(args)), fingerprint(function, games))
    unit = cached_unit(function.__name__.strip("_"), key, build)
    _link(unit, games, using)
    return partial(bind, unit)


def _link(unit: Unit, games: Games, using: Collection[Callable[..., Any]]) -> None:
    """Fill the slots of all the functions that a unit calls, directly or not."""
    for link in unit.links:
        callee = _callee(link, games)
        if callee.linkage == Linkage.SEPARATE or callee.called_as in using:
            _link(called := _called(link, games), games, using)
            slot_of(link.symbol).value = address_of(called)


def _callee(link: Link, games: Games) -> Marked:
    named = (each for each in jit.marked if name_of(each.called_as) == link.name)
    [callee] = (each for each in named if each.game in (None, *games))
    return callee


@cache
def _called(link: Link, games: Games) -> Unit:
    callee = _callee(link, games)

    def build() -> Unit:
        from simulator.engine.compiler.building import build_called

        return build_called(callee, link)

    key = digest(link.symbol, fingerprint(callee.body, games))
    return cached_unit(callee.body.__name__.strip("_"), key, build)


def _dtypes(args: Sequence[object]) -> Iterator[np.dtype]:
    for each in args:
        if isinstance(each, Record | Array):
            yield each.raw.dtype
        elif isinstance(each, tuple):
            yield from _dtypes(each)


@cache
def _games_in(dtype: np.dtype) -> Games:
    if dtype in jit.games:
        return (jit.games[dtype],)
    return tuple(game for name in dtype.names or () for game in _games_in(dtype[name].base))


def _shape(argument: object) -> object:
    if isinstance(argument, tuple):
        return getattr(argument, "_fields", ()), [*map(_shape, argument)]
    if isinstance(argument, Record | Array):
        return isinstance(argument, Array), _layout(argument.raw.dtype)
    return isinstance(argument, float), isinstance(argument, bool)


@cache
def _layout(dtype: np.dtype) -> str:
    fields = (dtype.base.fields or {}).items()
    parts = [(name, _layout(field[0]), field[1]) for name, field in fields]
    return digest(dtype.base.str, dtype.shape, parts)
