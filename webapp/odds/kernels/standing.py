"""What standing returns, kept by the cards that are gone, so that hands and splits share the dealer's draws.

A return is the payoff with the stake added, so a bust returns 0. So does a round that a peek ends.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from webapp.odds.kernels.dealer import CHANCE, HAND, WORK_ROWS, draw_against
from webapp.odds.kernels.dealer_plan import BLACKJACK, BUST, LOWEST_STAND, RUNS_DRY
from webapp.odds.kernels.hands import RANKS, TOTAL, Floats, Ints, Numbers
from webapp.odds.kernels.jit import helper
from webapp.odds.kernels.possible_draws import PossibleDraws
from webapp.odds.kernels.rows import LANES, Rows, each, new_table, put, row

_UNKNOWN = 0
_ROWS = 1 + BLACKJACK
"""Of each batch of lanes: for standing on 16 or less, and then on 17 to 21."""
_OFFSET = (LANES * np.maximum(TOTAL.astype(int) - LOWEST_STAND + 1, 0)).astype(np.uint16)
_PART_BATCHES = 1 + 2 * RANKS
"""Each call of `work_out` may leave a batch part empty: one for the hands, and two for each split."""


class KnownReturns(NamedTuple):
    """The returns that are known against one upcard, and room to work out more."""

    pool: Ints
    draws: PossibleDraws
    dry: float
    codes: Floats
    """By removal."""
    slots: NDArray[np.uint32]
    """By removal, where the returns for the pool less those cards begin."""
    batches: Ints
    """Its one number is how many are in use."""
    returns: Rows
    work: Rows
    missing: Numbers


@helper
def no_returns(pool: Ints, draws: PossibleDraws, dry: float, codes: Floats) -> KnownReturns:
    slots, batches = np.empty(len(codes), np.uint32), np.empty(1, np.int64)
    for removal in range(len(codes)):
        slots[removal] = _UNKNOWN
    batches[0] = 0
    returns = new_table(_ROWS * (1 + len(codes) // LANES + _PART_BATCHES))
    missing = np.empty(len(codes) + 1, np.uint16)
    return KnownReturns(pool, draws, dry, codes, slots, batches, returns, new_table(WORK_ROWS), missing)


@helper
def work_out(known: KnownReturns, removals: Numbers, hands: Numbers) -> None:
    """Adds what is missing for these hands. Each row of `removals` has one for every hand."""
    missing, slots, returns, work, wanted = known.missing, known.slots, known.returns, known.work, 0
    for term in range(len(removals)):
        for hand in hands:
            removal = missing[uint64(wanted)] = removals[term, hand]
            wanted += slots[removal] == _UNKNOWN
            # So that another row does not ask for it too.
            slots[removal] = max(slots[removal], 1)
    for first in range(0, wanted, LANES):
        known.batches[0] += 1
        top = known.batches[0] * _ROWS
        put(work, HAND, each(0))
        for lane in range(min(LANES, wanted - first)):
            removal = missing[uint64(first + lane)]
            work[uint64(HAND * LANES + lane)], slots[removal] = known.codes[removal], top * LANES + lane
        draw_against(work, known.pool, known.draws)
        paid = each(2) * row(work, CHANCE + BUST) + each(1 + known.dry) * row(work, CHANCE + RUNS_DRY)
        put(returns, top, paid)
        for ending in range(BLACKJACK):
            tie = row(work, CHANCE + ending)
            put(returns, top + 1 + ending, paid + tie)
            paid = paid + tie + tie


@helper
def look_up(stand: Floats, known: KnownReturns, removals: Numbers, hands: Numbers) -> None:
    """Fills in `stand` for these hands, from one row of what has been worked out."""
    returns, slots = known.returns, known.slots
    for hand in hands:
        stand[hand] = returns[slots[removals[hand]] + _OFFSET[hand]]
