"""Machine code for the few Python helpers that numba cannot compile well, or at all."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from simulator.engine import bits, luck, records
from simulator.engine.compiler.indexing import copy_record

INT, INT64 = ir.IntType(64), types.int64  # LLVM's type, and numba's


class Members(types.SimpleIteratorType):  # type: ignore[misc]
    """The type of `members(group)`: a pointer to the members not yet seen."""


MEMBERS = Members("members", types.int64)


@register_model(Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, INT.as_pointer())


def compiles(function: Any, result: Any, *kinds: Any) -> Callable[[Callable[..., Any]], None]:
    """Register the machine code for a function. Without a `result`, it is of its argument's type.

    The arguments are of these `kinds`, and one that is given as int64 is converted to that.
    """

    @wraps(function)
    def signature_for(*given: Any) -> Any:
        pairs = zip(given, kinds, strict=True)
        return (result or given[0])(*(kind if kind is INT64 else each for each, kind in pairs))

    type_callable(function)(lambda context: signature_for)
    return lambda build: lower_builtin(function, *kinds)(build)


@compiles(records.copy_of, None, types.Record)
def _copy_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    twin = cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
    twin.align = records.CACHE_LINE
    copy_record(builder, twin, values[0], signature.return_type)
    return twin


@compiles(bits.size, INT64, INT64)
def _size(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ctpop(*values)


@compiles(bits.lowest, INT64, INT64)
def _lowest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(*values, cgutils.false_bit)


@compiles(bits.highest, INT64, INT64)
def _highest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.sub(INT(63), builder.ctlz(*values, cgutils.false_bit))


@compiles(bits.members, MEMBERS, INT64)
def _members(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, *values)


@lower_builtin("iternext", MEMBERS)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    unseen = builder.load(values[0])
    result.set_valid(builder.icmp_signed("!=", unseen, INT(0)))
    result.yield_(builder.cttz(unseen, cgutils.false_bit))
    builder.store(builder.and_(unseen, builder.sub(unseen, INT(1))), values[0])


@compiles(luck.splitmix, INT64, INT64, INT64)
def _splitmix(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    z = builder.add(values[0], builder.mul(values[1], INT(luck.GOLDEN_GAMMA)))
    z = builder.mul(builder.xor(z, builder.lshr(z, INT(30))), INT(luck.MIX_1))
    z = builder.mul(builder.xor(z, builder.lshr(z, INT(27))), INT(luck.MIX_2))
    return builder.lshr(builder.xor(z, builder.lshr(z, INT(31))), INT(1))
