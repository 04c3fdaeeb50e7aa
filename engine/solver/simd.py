"""Vector arithmetic for kernels. A *row* is one value for each of `WIDTH` blocks that are solved side by side.

numba cannot keep sums in vector registers across an inner loop, so these few operations are written as LLVM vectors.
LLVM turns them into whatever the processor has, down to plain scalar code. Nothing here checks bounds.

A *line* is as many rows as fill a cache line, or the widest register: two in float32, and one in float64.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import DTypeLike, NDArray

from knights_trial.engine.solver.layout import WIDTH

Rows: TypeAlias = NDArray[Any]

CACHE_LINE = 64

_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic(prefer_literal=True)


def aligned_rows(*shape: int, dtype: DTypeLike) -> Rows:
    """Zeroed rows that never straddle a cache line."""
    size = int(np.prod(shape)) * WIDTH * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    skip = -memory.ctypes.data % CACHE_LINE
    return memory[skip : skip + size].view(dtype).reshape(*shape, WIDTH)


class _Rows(types.Type):  # type: ignore[misc]
    """A few rows, held in registers, so many `together` in each vector."""

    def __init__(self, dtype: Any, count: int, together: int) -> None:
        self.dtype, self.count, self.together = dtype, count, together
        super().__init__(f"Rows({dtype}, {count}, {together})")


def _lines(dtype: Any, count: int) -> _Rows:
    together = 8 * CACHE_LINE // (WIDTH * dtype.bitwidth)
    return _Rows(dtype, count * together, together)


@register_model(_Rows)
class _RowsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, rows: _Rows) -> None:
        # One vector of 48 would be simpler, but LLVM takes odd sizes apart into single numbers.
        vector = ir.VectorType(manager.lookup(rows.dtype).get_value_type(), rows.together * WIDTH)
        super().__init__(manager, rows, ir.ArrayType(vector, rows.count // rows.together))


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any, rows: _Rows) -> list[Any]:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    number, vectors = context.cast(builder, arguments[1], signature.args[1], types.intp), context.get_value_type(rows)
    first = builder.gep(data, [builder.mul(number, number.type(WIDTH))], inbounds=True)
    first = builder.bitcast(first, vectors.element.as_pointer())
    return [cgutils.gep_inbounds(builder, first, each) for each in range(vectors.count)]


def _loading(rows: _Rows, *kinds: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments, rows)
        return cgutils.pack_array(builder, [builder.load(address, align=4) for address in addresses])

    return rows(*kinds), generate


@_operation
def load(_: Any, array: Any, row: Any, count: Any) -> Any:
    """`count` rows, a constant, from `row` on, counting straight through a contiguous array."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    return _loading(_Rows(array.dtype, count.literal_value, 2 - count.literal_value % 2), array, row, count)


@_operation
def load_lines(_: Any, array: Any, row: Any, count: Any) -> Any:
    if not isinstance(count, types.IntegerLiteral):
        return None
    return _loading(_lines(array.dtype, count.literal_value), array, row, count)


@_operation
def store(_: Any, array: Any, row: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for index, address in enumerate(_addresses(context, builder, signature, arguments, rows)):
            builder.store(builder.extract_value(arguments[2], index), address, align=4)

    return (types.void(array, row, rows), generate) if rows.dtype == array.dtype else None


@_operation
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Begin to fetch the value at `index` into the cache, counting straight through the array, or past its end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 2, 1))])  # to read, into the second cache, as data

    return types.void(array, types.intp), generate


@_operation
def least(_: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(*(cgutils.unpack_tuple(builder, rows) for rows in arguments), strict=True)
        return cgutils.pack_array(builder, [_least(builder, pair) for pair in pairs])

    return first(first, second), generate


@_operation
def line_of(_: Any, first: Any, second: Any) -> Any:
    """Of two single rows, or of the first if only one fits."""
    line = _lines(first.dtype, 1)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one, other = (builder.extract_value(each, 0) for each in arguments)
        return cgutils.pack_array(builder, [_picked(builder, one, other, range(line.count * WIDTH))])

    return line(first, second), generate


@_operation
def lines_from(_: Any, lines: Any, first: Any, count: Any) -> Any:
    """`count` of them from the `first` on. Both are constants."""
    if not (isinstance(first, types.IntegerLiteral) and isinstance(count, types.IntegerLiteral)):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rest = cgutils.unpack_tuple(builder, arguments[0])[first.literal_value :]
        return cgutils.pack_array(builder, rest[: count.literal_value])

    return _lines(lines.dtype, count.literal_value)(lines, first, count), generate


@_operation
def keep_least(_: Any, array: Any, row: Any, lines: Any) -> Any:
    """Lower one row of the array to the least of each line."""
    rows = _Rows(lines.dtype, lines.count // lines.together, 1)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _addresses(context, builder, signature, arguments, rows)
        # The last line goes first: it is not wanted again, so that frees registers.
        for address, line in reversed([*zip(addresses, cgutils.unpack_tuple(builder, arguments[2]), strict=True)]):
            best = builder.load(address, align=4)
            for first in range(0, line.type.count, WIDTH):
                best = _least(builder, [best, _picked(builder, line, line, range(first, first + WIDTH))])
            builder.store(best, address, align=4)

    return (types.void(array, row, lines), generate) if rows.dtype == array.dtype else None


@_operation
def zeros_like(_: Any, rows: Any, weight: Any) -> Any:
    """As many rows of zeros, in the precision of `weight`."""
    zeros = _Rows(weight, rows.count, rows.together)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_value_type(zeros)(None)

    return zeros(rows, weight), generate


@_operation
def weighted(_: Any, weight: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        terms = cgutils.unpack_tuple(builder, arguments[1])
        return cgutils.pack_array(builder, [builder.fmul(_spread(builder, arguments[0], each), each) for each in terms])

    return (rows(weight, rows), generate) if weight == rows.dtype else None


@_operation
def add_weighted(_: Any, total: Any, weight: Any, rows: Any) -> Any:
    """`total + weight * rows`, in the precision of `total`, which `weight` must share."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        totals, terms = (cgutils.unpack_tuple(builder, arguments[index]) for index in (0, 2))
        sums = [_multiply_add(builder, arguments[1], term, each) for each, term in zip(totals, terms, strict=True)]
        return cgutils.pack_array(builder, sums)

    return (total(total, weight, rows), generate) if weight == total.dtype else None


@_operation
def carry_through(_: Any, lines: Any, weight: Any, before: Any) -> Any:
    """The line `before`, and then each of the lines plus `weight` times the result before it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        results = cgutils.unpack_tuple(builder, arguments[2])
        for line in cgutils.unpack_tuple(builder, arguments[0]):
            results.append(_multiply_add(builder, arguments[1], results[-1], line))
        return cgutils.pack_array(builder, results)

    longer = _lines(lines.dtype, lines.count // lines.together + 1)
    return (longer(lines, weight, before), generate) if weight == lines.dtype else None


def _least(builder: Any, vectors: Sequence[Any]) -> Any:
    # A compare and select would do, but LLVM turns that into a masked store, which is slow on some processors.
    return _call(builder, "minnum", vectors, ("nnan", "nsz"))


def _picked(builder: Any, one: Any, other: Any, places: Sequence[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), len(places))(list(places)))


def _spread(builder: Any, weight: Any, like: Any) -> Any:
    single = builder.insert_element(like.type(ir.Undefined), weight, ir.IntType(32)(0))
    return _picked(builder, single, single, [0] * like.type.count)


def _multiply_add(builder: Any, weight: Any, term: Any, total: Any) -> Any:
    row, weights = total.type, _spread(builder, weight, total)
    return _call(builder, "fmuladd", [weights, term if term.type == row else builder.fpext(term, row), total])


def _call(builder: Any, operation: str, rows: Sequence[Any], assumptions: tuple[str, ...] = ()) -> Any:
    row = rows[0].type
    name = f"llvm.{operation}.v{row.count}{row.element.intrinsic_name}"
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(row, [row] * len(rows)), name)
    return builder.call(function, rows, fastmath=assumptions)
