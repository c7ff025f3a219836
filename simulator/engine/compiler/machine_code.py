"""Loads compiled units and calls them. It needs only LLVM, which starts far sooner than numba.

It relies on numba's calling convention, which tests/simulator/engine/test_machine_code.py checks.
"""

import ctypes
import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding

from simulator.engine.records import Array, Record

SUCCESS = (0, -2)  # numba's statuses for a result, and for None


class Link(NamedTuple):
    """A call of a separate function, through the slot named `symbol`."""

    name: str
    symbol: str
    signature: bytes  # numba's, pickled


class Unit(NamedTuple):
    """A kernel or a separate function: what is compiled and cached as one."""

    code: bytes  # an object file
    entry: str
    result: str  # a dtype, or nothing
    links: tuple[Link, ...]


class _Raised(ctypes.Structure):
    """numba's description of an exception."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


_engines: list[Any] = []  # each owns a unit's memory


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


@cache
def slot_of(symbol: str) -> ctypes.c_void_p:
    """The slot for a function's address.

    It must exist before any caller is loaded, and be filled before the first call.
    """
    binding.add_symbol(symbol, ctypes.addressof(slot := ctypes.c_void_p()))
    return slot


@cache
def address_of(unit: Unit) -> int:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    for link in unit.links:
        slot_of(link.symbol)
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        jit=True
    )
    _engines.append(engine := binding.create_mcjit_compiler(binding.parse_assembly(""), machine))
    engine.add_object_file(binding.ObjectFileRef.from_data(unit.code))
    engine.finalize_object()
    return int(engine.get_function_address(unit.entry))


def bind(unit: Unit, fixed: Sequence[object]) -> Callable[..., Any]:
    """A Python function that calls the unit with these arguments, and then with any buffers.

    ctypes releases the GIL during the call.
    """
    result, raised = _result_type(unit.result)(), ctypes.POINTER(_Raised)()
    words = ctypes.byref(result), ctypes.byref(raised), *_words(fixed)
    function = partial(_function(unit), *words)
    vars(function)["arguments"] = fixed  # which must outlive their addresses

    def call(*buffers: object) -> Any:
        if function(*buffers) not in SUCCESS:
            kind, details, _ = pickle.loads(ctypes.string_at(raised[0].pickled, raised[0].size))
            raise kind(*details or ())
        return result.value

    return call


@cache
def _function(unit: Unit) -> Any:
    """It declares no argument types, since checking them would double the time of a short call."""
    return ctypes.CFUNCTYPE(ctypes.c_int32)(address_of(unit))


@cache
def _result_type(dtype: str) -> Any:
    """For no result it is a pointer, which stays null and so reads as None."""
    return np.ctypeslib.as_ctypes_type(dtype) if dtype else ctypes.c_void_p


def _words(args: Sequence[Any]) -> Iterator[object]:
    """The arguments as numba passes them: a record by address, an array or a tuple in parts."""
    for each in args:
        if isinstance(each, Record):
            assert each.raw.base is not None  # or else asarray would copy it
            yield ctypes.c_void_p(np.asarray(each.raw).ctypes.data)
        elif isinstance(each, Array):
            assert each.raw.ndim == 1 and each.raw.flags.c_contiguous
            length, size = len(each.raw), each.raw.itemsize
            # No owner and no parent; the count, an item's size, the data, the shape and the stride.
            yield from map(ctypes.c_int64, (0, 0, length, size, each.raw.ctypes.data, length, size))
        elif isinstance(each, tuple):
            yield from _words(each)
        else:
            yield ctypes.c_double(each) if isinstance(each, float) else ctypes.c_int64(int(each))
