"""The dealer's outcomes for many player hands at once, which is where most of the time goes.

Each player hand leaves the dealer a different shoe and takes one lane, a column of the work table.
"""

from numpy import uint64

from webapp.engine.hand import BEST_TOTAL
from webapp.odds.kernels.dealer_plan import (
    FINISHES,
    FORKS,
    MOST_DEPTHS,
    MOST_STEPS,
    MOST_SUMS,
    OUTCOMES,
    PLANS,
    RUNS_DRY,
    SEVENTEEN,
    STEPS,
    SUMS,
    TERM_MULTIPLES,
    TERM_STEPS,
)
from webapp.odds.kernels.hands import BASE, RANKS, Floats, Ints
from webapp.odds.kernels.jit import helper, kernel
from webapp.odds.kernels.player import cards_in
from webapp.odds.kernels.rows import LANES, Table, each, new_table, one_in, put, row, whole

# The first row of each part of the work table.
HAND = 0
_LEFT = HAND + 1  # by rank: cards in the lane's shoe
_PER_CARD = _LEFT + RANKS  # by depth: the chance that one given card comes next
_SUM = _PER_CARD + MOST_DEPTHS
CHANCE = _SUM + MOST_SUMS  # by outcome
_WEIGHT = CHANCE + OUTCOMES  # by step: the chance of its draws in one order, and then of one given card
WORK_ROWS = _WEIGHT + MOST_STEPS


@helper
def draw_against(work: Table, pool: Ints, plan: int) -> None:
    """Fills the CHANCE rows, for the pool less the hand whose code is in each lane of the HAND row.

    Its stages are in one function, since numba compiles a helper again for each level of its callers.
    """
    code, cards = row(work, HAND), each(0)
    for rank in range(RANKS):
        higher = whole(code * each(1 / BASE))
        left = each(pool[rank]) - (code - higher * each(BASE))
        put(work, _LEFT + rank, left)
        code, cards = higher, cards + left
    for depth in range(PLANS[plan, 4]):
        put(work, _PER_CARD + depth, one_in(cards - each(depth)))

    weight = _WEIGHT
    put(work, weight, row(work, _PER_CARD))
    for fork in range(uint64(PLANS[plan, 0]), uint64(PLANS[plan, 1])):
        before = row(work, _WEIGHT + FORKS[fork, 2]) * row(work, _PER_CARD + FORKS[fork, 3])
        for step in range(uint64(FORKS[fork, 0]), uint64(FORKS[fork, 1])):
            weight += 1
            put(work, weight, before * (row(work, _LEFT + STEPS[step, 0]) - each(STEPS[step, 1])))

    place = _SUM
    for part in range(uint64(PLANS[plan, 2]), uint64(PLANS[plan, 3])):
        total = each(0)
        for term in range(uint64(SUMS[part, 0]), uint64(SUMS[part, 1])):
            total = total + each(TERM_MULTIPLES[term]) * row(work, _WEIGHT + TERM_STEPS[term])
        for finish in range(uint64(SUMS[part, 2]), uint64(SUMS[part, 3])):
            total = total + row(work, _SUM + FINISHES[finish, 0]) * row(work, _LEFT + FINISHES[finish, 1])
        put(work, place, total)
        place += 1

    # The dealer runs dry at a step that has drawn every card. Any step after that has no weight.
    # `whole(one_in(count))` is 1 for a count up to 1, and otherwise 0.
    dry, weight = whole(one_in(cards + each(1))), _WEIGHT
    if cards_in(pool) - BEST_TOTAL < PLANS[plan, 4]:
        for fork in range(uint64(PLANS[plan, 0]), uint64(PLANS[plan, 1])):
            is_last = whole(one_in(cards + each(1) - each(FORKS[fork, 3])))
            for step in range(uint64(FORKS[fork, 0]), uint64(FORKS[fork, 1])):
                weight += 1
                dry = dry + is_last * each(STEPS[step, 2]) * row(work, weight)
    put(work, CHANCE + RUNS_DRY, dry)
    rest = each(1) - dry
    for outcome in range(SEVENTEEN + 1, RUNS_DRY):
        chance = row(work, place - RUNS_DRY + outcome)
        put(work, CHANCE + outcome, chance)
        rest = rest - chance
    put(work, CHANCE + SEVENTEEN, rest)


@kernel
def dealer_chances(unseen: Ints, plan: int) -> Floats:
    """The chance of each outcome, before any peek."""
    work = new_table(WORK_ROWS)
    put(work, HAND, each(0))
    draw_against(work, unseen, plan)
    return work[CHANCE * LANES : (CHANCE + OUTCOMES) * LANES : LANES]
