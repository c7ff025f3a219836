"""Plain machine indexing. numba would test every index for counting from the end.

So no compiled code may use a negative index, and bounds checks refuse one. A record is copied with
`memcpy`, where numba would go byte by byte.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, lower_setattr_generic
from numba.np import arrayobj


class _Forward(ir.GEPInstr):  # type: ignore[misc]
    """An address marked as never lying before its array.

    LLVM then knows that writing there cannot change an earlier field, such as a count.
    """

    def descr(self, text: list[str]) -> None:
        super().descr(text)
        text[-1] = text[-1].replace("inbounds", "inbounds nuw", 1)


def forward(builder: Any, start: Any, index: Any) -> Any:
    builder._insert(address := _Forward(builder.block, start, [index], True, ""))
    return address


def check_bounds(context: Any, builder: Any, index: Any, length: Any) -> None:
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))


def _is_ours(context: Any, kind: Any) -> bool:
    """Whether this is our own code's array.

    A user's compiled code, in the same process, keeps numba's indexing.
    """
    return not context.enable_nrt and kind.ndim == 1 and kind.layout == "C"


def _address(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    array = context.make_array(kinds[0])(context, builder, values[0])
    index = context.cast(builder, values[1], kinds[1], types.intp)
    check_bounds(context, builder, index, array.nitems)
    return forward(builder, array.data, index)


@lower_builtin(operator.getitem, types.Array, types.Integer)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not _is_ours(context, kind := signature.args[0]):
        return arrayobj.getitem_arraynd_intp(context, builder, signature, values)
    address = _address(context, builder, signature.args, values)
    return arrayobj.load_item(context, builder, kind, address)


@lower_builtin(operator.setitem, types.Array, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not _is_ours(context, kind := signature.args[0]):
        return arrayobj.setitem_array(context, builder, signature, values)
    value = context.cast(builder, values[2], signature.args[2], kind.dtype)
    address = _address(context, builder, signature.args, values)
    if isinstance(kind.dtype, types.Record):
        return copy_record(builder, address, value, kind.dtype)
    return arrayobj.store_item(context, builder, kind, value, address)


@lower_setattr_generic(types.Record)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    owner, given = signature.args
    if context.enable_nrt or not isinstance(given, types.Record) or given != owner.typeof(name):
        arrayobj.record_setattr(context, builder, signature, values, name)
    else:
        field = cgutils.get_record_member(builder, values[0], owner.offset(name), ir.IntType(8))
        copy_record(builder, field, values[1], given)


def copy_record(builder: Any, target: Any, source: Any, kind: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, cgutils.intp_t(kind.size), 1)
