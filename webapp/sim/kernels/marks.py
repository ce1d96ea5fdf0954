"""A mark is a moment in the shoe as one integer, so that a card moves it on with one addition.

From the top down it holds the running count, the cards dealt, and the state in which a round ended.
"""

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import STATE_BYTES

_BITS = 16
_FIELD = (1 << _BITS) - 1
ONE_DEALT, ONE_COUNTED = 1 << _BITS, 1 << 2 * _BITS


@helper
def result_at(mark: int) -> int:
    return (mark & _FIELD) // STATE_BYTES


@helper
def dealt_at(mark: int) -> int:
    return (mark >> _BITS) & _FIELD


@helper
def running_at(mark: int) -> int:
    return mark >> 2 * _BITS
