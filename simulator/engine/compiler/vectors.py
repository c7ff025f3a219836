"""Machine code for `engine.vectors`. numba would widen every element to 64 bits."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from simulator.engine import vectors

LANES = 64  # every length is a multiple of it; LLVM splits a vector to fit the processor
INT32 = ir.IntType(32)

type_callable(vectors.dot)(lambda context: lambda one, other: types.int64)
type_callable(vectors.add_scaled)(lambda context: lambda target, source, factor: types.none)


def _pieces(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[tuple[Any, ...]]:
    """Pointers to the arrays' first `LANES` elements, to their next, and so on."""
    count, rest = divmod(min(kind.shape[0] for kind in kinds), LANES)
    assert not rest
    starts = []
    for kind, array in zip(kinds, arrays, strict=True):
        piece = ir.VectorType(context.get_data_type(kind.dtype), LANES).as_pointer()
        data = context.make_array(kind)(context, builder, array).data
        starts.append(builder.bitcast(data, piece))
    return [tuple(builder.gep(start, [INT32(n)]) for start in starts) for n in range(count)]


@lower_builtin(vectors.dot, types.NestedArray, types.NestedArray)  # type: ignore[untyped-decorator]
def _dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wide, pairs = ir.VectorType(INT32, LANES), ir.VectorType(INT32, LANES // 2)
    total = pairs(None)
    for piece in _pieces(context, builder, signature.args, values):
        products = builder.mul(*(builder.sext(builder.load(at, align=2), wide) for at in piece))
        # x86 multiplies and adds neighbours in one instruction.
        even, odd = (
            builder.shuffle_vector(products, products, pairs(list(range(start, LANES, 2))))
            for start in (0, 1)
        )
        total = builder.add(total, builder.add(even, odd))
    name = f"llvm.vector.reduce.add.v{pairs.count}i32"
    reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(INT32, [pairs]), name)
    return builder.sext(builder.call(reduce, [total]), ir.IntType(64))


@lower_builtin(vectors.add_scaled, types.NestedArray, types.NestedArray, types.Number)  # type: ignore[untyped-decorator]
def _add_scaled(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    target, source, given = signature.args
    kind = ir.VectorType(context.get_data_type(target.dtype), LANES)
    factor = context.cast(builder, values[2], given, target.dtype)
    alone = builder.insert_element(kind(None), factor, INT32(0))
    factors = builder.shuffle_vector(alone, alone, ir.VectorType(INT32, LANES)(None))
    is_float = isinstance(target.dtype, types.Float)
    add, times = (builder.fadd, builder.fmul) if is_float else (builder.add, builder.mul)
    for into, at in _pieces(context, builder, (target, source), values[:2]):
        piece = builder.load(at, align=2)
        piece = piece if source.dtype == target.dtype else builder.sitofp(piece, kind)
        builder.store(add(builder.load(into, align=2), times(piece, factors)), into, align=2)
    return context.get_dummy_value()
