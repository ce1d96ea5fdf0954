"""The dealer's outcomes for many player hands at once, which is where nearly all the time goes.

Each player hand leaves the dealer a different shoe and takes one lane, a column of the work array. Lanes are
the inner loop, so that it compiles to vector instructions.
"""

import numpy as np

from webapp.odds.kernels.dealer_plan import (
    BLACKJACK,
    BUST,
    CORRECTIONS,
    FINISHES,
    LOWEST_STAND,
    MAX_DEPTHS,
    MAX_TOTALS,
    OUTCOMES,
    PLANS,
    RUNS_DRY,
    STEPS,
)
from webapp.odds.kernels.hands import EMPTY, HELD, RANKS, SIZE, TOTAL, Floats, Ints, Numbers
from webapp.odds.kernels.jit import helper, kernel

LANES = 264
"""Few enough to stay in the processor's cache, and not a power of two, whose rows would evict each other."""

# The first row of each part of the work array.
_LEFT = 0  # by rank: cards in the lane's shoe
_PER_CARD = _LEFT + RANKS  # by depth: the chance that one given card comes next
_WEIGHT = (
    _PER_CARD + MAX_DEPTHS
)  # by depth: the chance of the current draws in one order, then one given card
_BY_TOTAL = _WEIGHT + MAX_DEPTHS  # by total: weights times orders, summed
_CHANCE = _BY_TOTAL + MAX_TOTALS  # by outcome
_ROWS = _CHANCE + OUTCOMES


@helper
def _load(work: Floats, pool: Ints, cards: int, hands: Numbers, first: int, lanes: int, plan: int) -> int:
    """Gives each lane the pool less one hand. Returns the size of the smallest of those shoes."""
    fewest = cards
    for lane in range(lanes):
        hand = hands[first + lane]
        for rank in range(RANKS):
            work[_LEFT + rank, lane] = pool[rank] - HELD[hand, rank]
        work[_BY_TOTAL, lane] = cards - SIZE[hand]
        fewest = min(fewest, cards - SIZE[hand])
    for depth in range(PLANS[plan, 4]):
        for lane in range(lanes):
            left = work[_BY_TOTAL, lane] - depth
            work[_PER_CARD + depth, lane] = 1.0 / left if left > 0 else 0.0
    for row in range(_BY_TOTAL, _ROWS):
        for lane in range(lanes):
            work[row, lane] = 0.0
    for lane in range(lanes):
        work[_WEIGHT, lane] = work[_BY_TOTAL, lane] = work[_PER_CARD, lane]
        work[_CHANCE + RUNS_DRY, lane] = work[_PER_CARD, lane] == 0
    return fewest


@helper
def _draw(work: Floats, lanes: int, plan: int, fewest: int) -> None:
    """Follows the plan in every lane, and leaves the outcomes in the _CHANCE rows."""
    for step in range(PLANS[plan, 0], PLANS[plan, 1]):
        depth = STEPS[step, 0]
        left, earlier, orders = _LEFT + STEPS[step, 1], float(STEPS[step, 2]), float(STEPS[step, 3])
        weight, per_card, by_total = _WEIGHT + depth, _PER_CARD + depth, _BY_TOTAL + STEPS[step, 4]
        for lane in range(lanes):
            chance = work[weight - 1, lane] * (work[left, lane] - earlier) * work[per_card, lane]
            work[weight, lane] = chance
            work[by_total, lane] += orders * chance
        for correction in range(STEPS[step, 5], STEPS[step, 6]):
            outcome, multiple = _CHANCE + CORRECTIONS[correction, 0], float(CORRECTIONS[correction, 1])
            for lane in range(lanes):
                work[outcome, lane] -= multiple * work[weight, lane]
        if depth >= fewest:
            for lane in range(lanes):
                if work[per_card, lane] == 0:
                    stuck = work[weight - 1, lane] * (work[left, lane] - earlier)
                    work[_CHANCE + RUNS_DRY, lane] += orders * stuck
    for finish in range(PLANS[plan, 2], PLANS[plan, 3]):
        by_total, left = _BY_TOTAL + FINISHES[finish, 0], _LEFT + FINISHES[finish, 1]
        outcome = _CHANCE + FINISHES[finish, 2]
        for lane in range(lanes):
            work[outcome, lane] += work[by_total, lane] * work[left, lane]
    for lane in range(lanes):
        rest = 1.0 - work[_CHANCE + RUNS_DRY, lane]
        for ending in range(BUST):
            rest -= work[_CHANCE + ending, lane]
        work[_CHANCE + BUST, lane] = rest


@helper
def value_standing(
    stand: Floats, pool: Ints, cards: int, hands: Numbers, count: int, plan: int, peek: bool, dry: float
) -> None:
    """Fills in `stand` for the first `count` of `hands`."""
    work = np.empty((_ROWS, LANES))
    for first in range(0, count, LANES):
        lanes = min(LANES, count - first)
        _draw(work, lanes, plan, _load(work, pool, cards, hands, first, lanes, plan))
        for lane in range(lanes):
            hand = hands[first + lane]
            value = work[_CHANCE + BUST, lane] + dry * work[_CHANCE + RUNS_DRY, lane]
            for ending in range(BLACKJACK):
                lead = TOTAL[hand] - LOWEST_STAND - ending
                value += ((lead > 0) - (lead < 0)) * work[_CHANCE + ending, lane]
            stand[hand] = value if peek else value - work[_CHANCE + BLACKJACK, lane]


@kernel
def dealer_chances(unseen: Ints, cards: int, plan: int) -> Floats:
    """The chance of each outcome, before any peek."""
    work, hands, chances = np.empty((_ROWS, 1)), np.empty(1, np.uint16), np.empty(OUTCOMES)
    hands[0] = EMPTY
    lanes = len(hands)
    _draw(work, lanes, plan, _load(work, unseen, cards, hands, lanes - 1, lanes, plan))
    for outcome in range(OUTCOMES):
        chances[outcome] = work[_CHANCE + outcome, 0]
    return chances
