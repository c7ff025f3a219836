"""Calls between functions that are compiled separately.

The caller jumps to the address in a slot, which it knows only by name. So its machine code stays
valid, and in the cache, whatever becomes of the function that it calls.
"""

import ctypes
import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

RESULTS = {int: types.int64, float: types.float64, type(None): types.none}


class Link(NamedTuple):
    """A function, for one list of argument types."""

    name: str
    signature: Any

    @property
    def symbol(self) -> str:
        return f"{self.name}.{hashlib.sha256(repr(self.signature).encode()).hexdigest()[:16]}"


_slots: dict[str, tuple[Link, ctypes.c_void_p]] = {}


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def slot_of(link: Link) -> ctypes.c_void_p:
    """It must exist before any caller is loaded, and is filled before the first call."""
    if link.symbol not in _slots:
        _slots[link.symbol] = link, (slot := ctypes.c_void_p())
        binding.add_symbol(link.symbol, ctypes.addressof(slot))
    return _slots[link.symbol][1]


def links_of(library: Any) -> list[Link]:
    """What some newly compiled code calls."""
    symbols = (variable.name for variable in library._final_module.global_variables)
    return [_slots[symbol][0] for symbol in symbols if symbol in _slots]


def caller_of(function: Callable[..., Any], given: tuple[Any, ...]) -> Callable[..., Any]:
    """What numba compiles in place of the function, for arguments of the `given` types."""
    wide = (types.int64 if isinstance(each, types.Integer) else each for each in given)
    link = Link(name_of(function), RESULTS[get_type_hints(function)["return"]](*wide))
    slot_of(link)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result, wanted = link.signature.return_type, link.signature.args
        pointer = context.call_conv.get_function_type(result, wanted).as_pointer()
        slot = ir.GlobalVariable(builder.module, pointer, link.symbol)
        address = builder.load(slot)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, address)):
            message = f"The kernel is not using {link.name}."
            context.call_conv.return_user_exc(builder, RuntimeError, (message,))
        parts = zip(cgutils.unpack_tuple(builder, values[0]), given, wanted, strict=True)
        args = [context.cast(builder, *part) for part in parts]
        status, value = context.call_conv.call_function(builder, address, result, wanted, args)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return value

    jump = intrinsic(lambda context, args: (link.signature.return_type(args), build))
    return lambda *args: jump(args)
