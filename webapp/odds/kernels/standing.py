"""What standing returns, kept by the cards that are gone, so that hands and splits share the dealer's draws.

A return is the payoff with the stake added, so a bust returns 0. So does a round that a peek ends.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from webapp.odds.kernels.dealer import CHANCE, HAND, WORK_ROWS, draw_against
from webapp.odds.kernels.dealer_plan import BLACKJACK, BUST, LOWEST_STAND, RUNS_DRY
from webapp.odds.kernels.hands import BUSTED, CODE, HAND_COUNT, TOTAL, Floats, Ints, Numbers
from webapp.odds.kernels.jit import helper
from webapp.odds.kernels.rows import LANES, Rows, each, new_table, put, row

Slots = NDArray[np.uint32]
"""By hand, where the returns for the pool less that hand begin."""
UNKNOWN = 0

_ROWS = 1 + BLACKJACK
"""Of each batch of lanes: for standing on 16 or less, and then on 17 to 21."""
_OFFSET = (LANES * np.maximum(TOTAL.astype(int) - LOWEST_STAND + 1, 0)).astype(np.uint16)
_BATCHES_A_POOL = HAND_COUNT // LANES + 1


class KnownReturns(NamedTuple):
    """The returns that are known against one upcard, and room to work out more."""

    plan: int
    dry: float
    returns: Rows
    work: Rows
    missing: Numbers


@helper
def no_returns(plan: int, dry: float, pools: int) -> KnownReturns:
    returns = new_table(_ROWS * (1 + pools * _BATCHES_A_POOL))
    return KnownReturns(plan, dry, returns, new_table(WORK_ROWS), np.empty(HAND_COUNT, np.uint16))


@helper
def no_slots() -> Slots:
    slots = np.empty(BUSTED + 1, np.uint32)
    for hand in range(BUSTED + 1):
        slots[hand] = UNKNOWN
    return slots


@helper
def value_standing(
    stand: Floats, known: KnownReturns, batches: int, slots: Slots, pool: Ints, hands: Numbers
) -> int:
    """Fills in `stand` for these hands. Any without a slot get one after `batches`. Gives the new count."""
    missing, returns, work, wanted = known.missing, known.returns, known.work, 0
    for hand in hands:
        missing[uint64(wanted)] = hand
        wanted += slots[hand] == UNKNOWN
    for first in range(0, wanted, LANES):
        batches += 1
        top = batches * _ROWS
        put(work, HAND, each(0))
        for lane in range(min(LANES, wanted - first)):
            hand = missing[uint64(first + lane)]
            work[uint64(HAND * LANES + lane)], slots[hand] = CODE[hand], top * LANES + lane
        draw_against(work, pool, known.plan)
        paid = each(2) * row(work, CHANCE + BUST) + each(1 + known.dry) * row(work, CHANCE + RUNS_DRY)
        put(returns, top, paid)
        for ending in range(BLACKJACK):
            tie = row(work, CHANCE + ending)
            put(returns, top + 1 + ending, paid + tie)
            paid = paid + tie + tie
    for hand in hands:
        stand[hand] = returns[slots[hand] + _OFFSET[hand]]
    return batches
