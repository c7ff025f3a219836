"""Machine code for `engine.vectors`. numba would widen every element to 64 bits."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simulator.engine import vectors
from simulator.engine.bits import members
from simulator.engine.compiler.indexing import check_bounds, forward
from simulator.engine.compiler.intrinsics import INT, INT64, compiles

LANES = 64  # every length is a multiple of it; LLVM splits a vector to fit the processor
ARRAY = types.NestedArray
INT8, INT32 = ir.IntType(8), ir.IntType(32)
PAIRS, EIGHT = ir.VectorType(INT32, LANES // 2), ir.VectorType(INT32, 8)
BYTE_MEMBERS = bytearray(b"".join(bytes(members(byte)).ljust(8, b"\0") for byte in range(256)))


def _spread(builder: Any, value: Any, kind: Any) -> Any:
    """A vector with this value in every lane."""
    alone = builder.insert_element(kind(None), value, INT32(0))
    return builder.shuffle_vector(alone, alone, ir.VectorType(INT32, kind.count)(None))


def _at(context: Any, builder: Any, kind: Any, array: Any, index: Any, seen_as: Any) -> Any:
    """A pointer to an array's memory, `index` 32-bit steps in."""
    data = builder.bitcast(
        context.make_array(kind)(context, builder, array).data, INT32.as_pointer()
    )
    return builder.bitcast(forward(builder, data, index), seen_as.as_pointer())


def _pair_products(builder: Any, one: Any, other: Any) -> Any:
    """Multiply 16-bit numbers and add neighbouring products, which is one instruction on x86."""
    products = builder.mul(
        *(builder.sext(each, ir.VectorType(INT32, LANES)) for each in (one, other))
    )
    even, odd = (
        builder.shuffle_vector(products, products, PAIRS(list(range(start, LANES, 2))))
        for start in (0, 1)
    )
    return builder.add(even, odd)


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


@compiles(vectors.dot, INT64, ARRAY, ARRAY)
def _dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    total = PAIRS(None)
    for piece in _pieces(context, builder, signature.args, values):
        both = (builder.load(at, align=2) for at in piece)
        total = builder.add(total, _pair_products(builder, *both))
    name = f"llvm.vector.reduce.add.v{PAIRS.count}i32"
    reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(INT32, [PAIRS]), name)
    return builder.sext(builder.call(reduce, [total]), INT)


@compiles(vectors.add_scaled, types.none, ARRAY, ARRAY, types.Number)
def _add_scaled(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    target, source, given = signature.args
    kind = ir.VectorType(context.get_data_type(target.dtype), LANES)
    factor = context.cast(builder, values[2], given, target.dtype)
    factors = _spread(builder, factor, kind)
    is_float = isinstance(target.dtype, types.Float)
    add, times = (builder.fadd, builder.fmul) if is_float else (builder.add, builder.mul)
    for into, at in _pieces(context, builder, (target, source), values[:2]):
        piece = builder.load(at, align=2)
        piece = piece if source.dtype == target.dtype else builder.sitofp(piece, kind)
        builder.store(add(builder.load(into, align=2), times(piece, factors)), into, align=2)
    return context.get_dummy_value()


@compiles(vectors.list_members, types.none, ARRAY, INT64, INT64, INT64, INT64)
def _list_members(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, (target, start, base, shift, group) = signature.args[0], values
    check_bounds(context, builder, start, INT(kind.shape[0] - vectors.SPARE + 1))
    table = ir.Constant(ir.ArrayType(INT8, len(BYTE_MEMBERS)), BYTE_MEMBERS)
    table = context.insert_unique_const(builder.module, "byte_members", table)
    rows = builder.bitcast(table, ir.VectorType(INT8, 8).as_pointer())
    row = builder.load(builder.gep(rows, [builder.and_(group, group.type(255))]), align=1)
    base, shift = (_spread(builder, builder.trunc(each, INT32), EIGHT) for each in (base, shift))
    listed = builder.or_(base, builder.shl(builder.zext(row, EIGHT), shift))
    builder.store(listed, _at(context, builder, kind, target, start, EIGHT), align=4)
    return context.get_dummy_value()


@compiles(vectors.nonzero, INT64, ARRAY, INT64)
def _nonzero(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    at = _at(context, builder, signature.args[0], values[0], values[1], PAIRS)
    return _differences(builder, builder.load(at, align=2), PAIRS(None))


@compiles(vectors.unequal, INT64, ARRAY, ARRAY)
def _unequal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    words = ir.VectorType(INT, min(kind.shape[0] for kind in signature.args))
    both = (
        builder.load(_at(context, builder, *array, INT32(0), words), align=8)
        for array in zip(signature.args, values, strict=True)
    )
    return _differences(builder, *both)


def _differences(builder: Any, one: Any, other: Any) -> Any:
    flags = builder.icmp_signed("!=", one, other)
    return builder.zext(builder.bitcast(flags, ir.IntType(one.type.count)), INT)


@compiles(vectors.add_pair, types.none, ARRAY, ARRAY, ARRAY, INT64)
def _add_pair(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    totals, weights, numbers, _ = signature.args
    pair = builder.load(_at(context, builder, numbers, values[2], values[3], INT32), align=2)
    pairs = builder.bitcast(_spread(builder, pair, PAIRS), ir.VectorType(ir.IntType(16), LANES))
    for number, (at,) in enumerate(_pieces(context, builder, [weights], values[1:2])):
        into = _at(context, builder, totals, values[0], INT(number * PAIRS.count), PAIRS)
        products = _pair_products(builder, builder.load(at, align=2), pairs)
        builder.store(builder.add(builder.load(into, align=4), products), into, align=4)
    return context.get_dummy_value()
