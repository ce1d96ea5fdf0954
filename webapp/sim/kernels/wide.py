"""A product of 128 bits, which takes the processor one instruction or two, but has no spelling in numba."""

from collections.abc import Callable
from typing import Any, cast

import numba.extending
from numpy import uint64

_numba: Any = numba


def _build(context: Any, builder: Any, signature: Any, factors: Any) -> object:  # noqa: ANN401
    word = factors[0].type
    wide = type(word)(128)
    product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
    halves = [builder.trunc(half, word) for half in (builder.lshr(product, wide(64)), product)]
    return context.make_tuple(builder, signature.return_type, halves)


def _wide_product(_context: object, _left: object, _right: object) -> tuple[object, object]:
    word = _numba.uint64
    return _numba.types.UniTuple(word, 2)(word, word), _build


wide_product = cast(Callable[[uint64, int], tuple[uint64, uint64]], _numba.extending.intrinsic(_wide_product))
"""The high word of a product, and the low one."""
