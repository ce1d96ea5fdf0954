"""Lets a kernel add, subtract and multiply whole rows of a table, in the processor's vector registers.

A loop over a row gives the same numbers in about twice the time: it keeps each running sum in memory, and on
so short a row it spends as long starting as working. Each function's body says what its compiled form does.
"""

import operator
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numba.extending
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from webapp.odds.kernels.hands import Floats
from webapp.odds.kernels.jit import helper

LANES = 32
"""The length of a row. It must be a power of two."""
_CACHE_LINE = 64

Row = Floats
Rows = Floats
"""A table whose rows lie end to end, in one dimension."""


@helper
def new_table(rows: int) -> Rows:
    """It starts at a cache line, since a vector that lies across two is slow to load."""
    spare = np.empty(rows * LANES + _CACHE_LINE // 8)
    return spare[-np.int64(spare.ctypes.data) % _CACHE_LINE // 8 :]


def row(table: Rows, number: int) -> Row:
    return table[number * LANES : (number + 1) * LANES].copy()


def put(table: Rows, number: int, values: Row) -> None:
    table[number * LANES : (number + 1) * LANES] = values


def each(value: float) -> Row:
    return np.full(LANES, value)


def whole(values: Row) -> Row:
    return np.floor(values)


def one_in(counts: Row) -> Row:
    """A count below 1 is taken as 1."""
    return 1 / np.maximum(counts, 1)


# numba and llvmlite have no annotations for their extension API.
_numba: Any = numba.extending
_types: Any = types
_proxy: Any = cgutils.create_struct_proxy
_function: Any = cgutils.get_or_insert_function
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_TABLE, _INDEX, _NUMBER = _types.float64[::1], _types.intp, _types.float64


class _RowType(types.Type):
    pass


_ROW = _RowType("Row")
_numba.register_model(_RowType)(partial(_numba.models.PrimitiveModel, be_type=_VECTOR))


def _compile_as(function: Callable[..., object], signature: Any, write: Callable[..., object]) -> None:  # noqa: ANN401
    """`write` takes an LLVM builder and the arguments, with a table as the address of its first number."""

    def typer(context: Any) -> Callable[..., object]:  # noqa: ANN401
        fits = context.can_convert
        return wraps(function)(lambda *given: signature if all(map(fits, given, signature.args)) else None)

    def lower(context: Any, builder: ir.IRBuilder, _: object, values: tuple[ir.Value, ...]) -> object:  # noqa: ANN401
        plain = [
            _proxy(kind)(context, builder, value=value).data if kind == _TABLE else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return write(builder, *plain)

    _numba.type_callable(function)(typer)
    _numba.lower_builtin(function, *signature.args)(lower)


def _address(builder: ir.IRBuilder, table: ir.Value, number: ir.Value) -> ir.Value:
    return builder.gep(builder.bitcast(table, _VECTOR.as_pointer()), [number], source_etype=_VECTOR)


def _row(builder: ir.IRBuilder, table: ir.Value, number: ir.Value) -> ir.Value:
    return builder.load(_address(builder, table, number), align=8, typ=_VECTOR)


def _put(builder: ir.IRBuilder, table: ir.Value, number: ir.Value, values: ir.Value) -> None:
    builder.store(values, _address(builder, table, number), align=8)


def _each(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _whole(builder: ir.IRBuilder, values: ir.Value) -> ir.Value:
    floor = _function(builder.module, ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.floor.v{LANES}f64")
    return builder.call(floor, [values])


def _one_in(builder: ir.IRBuilder, counts: ir.Value) -> ir.Value:
    ones = _VECTOR([1.0] * LANES)
    return builder.fdiv(ones, builder.select(builder.fcmp_ordered(">", counts, ones), counts, ones))


_compile_as(row, _ROW(_TABLE, _INDEX), _row)
_compile_as(put, _types.void(_TABLE, _INDEX, _ROW), _put)
_compile_as(each, _ROW(_NUMBER), _each)
_compile_as(whole, _ROW(_ROW), _whole)
_compile_as(one_in, _ROW(_ROW), _one_in)
for _operation, _instruction in (
    (operator.add, ir.IRBuilder.fadd),
    (operator.sub, ir.IRBuilder.fsub),
    (operator.mul, ir.IRBuilder.fmul),
):
    _compile_as(_operation, _ROW(_ROW, _ROW), partial(_instruction, flags=["contract"]))
