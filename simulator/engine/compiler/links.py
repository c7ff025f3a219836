"""Calls between functions that are compiled separately.

The caller jumps to the address in a slot, which it knows only by name. So its machine code stays
valid, and in the cache, whatever becomes of the function that it calls.
"""

from collections.abc import Callable
from typing import Any, get_type_hints

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.serialize import dumps
from numba.extending import intrinsic

from simulator.engine.compiler.fingerprint import digest
from simulator.engine.compiler.machine_code import Link, name_of

RESULTS = {int: types.int64, float: types.float64, type(None): types.none}


_links: dict[str, Link] = {}  # by their symbols


def links_of(library: Any) -> tuple[Link, ...]:
    """The separate functions that some newly compiled code calls."""
    symbols = (variable.name for variable in library._final_module.global_variables)
    return tuple(_links[symbol] for symbol in symbols if symbol in _links)


def caller_of(function: Callable[..., Any], given: tuple[Any, ...]) -> Callable[..., Any]:
    """What numba compiles in place of the function, for arguments of the `given` types."""
    wide = (types.int64 if isinstance(each, types.Integer) else each for each in given)
    name, declared = name_of(function), RESULTS[get_type_hints(function)["return"]](*wide)
    link = Link(name, f"{name}.{digest(declared)}", dumps(declared))
    _links[link.symbol] = link

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result, wanted = declared.return_type, declared.args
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

    jump = intrinsic(lambda context, args: (declared.return_type(args), build))
    return lambda *args: jump(args)
