"""A moment in the shoe is one integer, so that a card moves it on with one addition.

From the top down it holds the running count, the cards dealt, and the state in which a round ended.
"""

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import STATE_BYTES

_BITS = 16
_FIELD = (1 << _BITS) - 1
ONE_DEALT, ONE_COUNTED = 1 << _BITS, 1 << 2 * _BITS


@helper
def result_at(moment: int) -> int:
    return (moment & _FIELD) // STATE_BYTES


@helper
def dealt_at(moment: int) -> int:
    return (moment >> _BITS) & _FIELD


@helper
def running_at(moment: int) -> int:
    return moment >> 2 * _BITS
