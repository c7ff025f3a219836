"""Machine code for the few Python helpers that numba cannot compile well, or at all."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from simulator.engine import bits, luck, records
from simulator.engine.compiler.indexing import copy_record

INT = ir.IntType(64)

type_callable(records.copy_of)(lambda context: lambda record: record)


@lower_builtin(records.copy_of, types.Record)  # type: ignore[untyped-decorator]
def _copy_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    twin = cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
    twin.align = records.CACHE_LINE
    copy_record(builder, twin, values[0], signature.return_type)
    return twin


class Members(types.SimpleIteratorType):  # type: ignore[misc]
    """The type of `members(group)`: a pointer to the members not yet seen."""


MEMBERS = Members("members", types.int64)


@register_model(Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, INT.as_pointer())


def _compiles(function: Any, arguments: int, result: Any = types.int64) -> Callable[[Any], None]:
    """Register the code that `build(builder, *values)` writes, for int64 arguments."""
    signature = result(*[types.int64] * arguments)
    typer = (lambda a: signature) if arguments == 1 else (lambda a, b: signature)
    type_callable(function)(lambda context: typer)

    def register(build: Any) -> None:
        lower_builtin(function, *signature.args)(
            lambda context, builder, signature, values: build(builder, *values)
        )

    return register


@_compiles(bits.size, 1)
def _size(builder: Any, group: Any) -> Any:
    return builder.ctpop(group)


@_compiles(bits.lowest, 1)
def _lowest(builder: Any, group: Any) -> Any:
    return builder.cttz(group, cgutils.false_bit)


@_compiles(bits.highest, 1)
def _highest(builder: Any, group: Any) -> Any:
    return builder.sub(INT(63), builder.ctlz(group, cgutils.false_bit))


@_compiles(bits.members, 1, MEMBERS)
def _members(builder: Any, group: Any) -> Any:
    return cgutils.alloca_once_value(builder, group)


@lower_builtin("iternext", MEMBERS)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    unseen = builder.load(values[0])
    result.set_valid(builder.icmp_signed("!=", unseen, INT(0)))
    result.yield_(builder.cttz(unseen, cgutils.false_bit))
    builder.store(builder.and_(unseen, builder.sub(unseen, INT(1))), values[0])


@_compiles(luck.splitmix, 2)
def _splitmix(builder: Any, key: Any, index: Any) -> Any:
    z = builder.add(key, builder.mul(index, INT(luck.GOLDEN_GAMMA)))
    z = builder.mul(builder.xor(z, builder.lshr(z, INT(30))), INT(luck.MIX_1))
    z = builder.mul(builder.xor(z, builder.lshr(z, INT(27))), INT(luck.MIX_2))
    return builder.lshr(builder.xor(z, builder.lshr(z, INT(31))), INT(1))
