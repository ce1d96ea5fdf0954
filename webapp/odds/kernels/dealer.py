"""The dealer's outcomes for many player hands at once, which is where most of the time goes.

Each player hand leaves the dealer a different shoe and takes one lane, a column of the work table.
"""

from numpy import uint64

from webapp.odds.kernels.dealer_plan import (
    ENDINGS,
    FINISHES,
    GROUPS,
    MOST_DEPTHS,
    MOST_STEPS,
    MOST_TOTALS,
    OUTCOMES,
    PLANS,
    RUNS_DRY,
    SEVENTEEN,
    TOTALS,
)
from webapp.odds.kernels.hands import BASE, RANKS, Floats, Ints
from webapp.odds.kernels.jit import helper, kernel
from webapp.odds.kernels.player import cards_in
from webapp.odds.kernels.possible_draws import PossibleDraws, possible_draws
from webapp.odds.kernels.removals import MOST_GONE
from webapp.odds.kernels.rows import LANES, Rows, each, new_table, one_in, put, row, whole

# The first row of each part of the work table.
HAND = 0
_LEFT = HAND + 1  # by rank: cards in the lane's shoe
_IN_ORDER = _LEFT + RANKS  # by depth: the chance that so many given cards, and one more, come in order
_TOTAL = _IN_ORDER + MOST_DEPTHS  # by total: the chance of reaching it, and then of one given card
CHANCE = _TOTAL + MOST_TOTALS  # by outcome
_WAYS = CHANCE + OUTCOMES  # by step: how many ways the shoe has to deal its ranks in one order
WORK_ROWS = _WAYS + MOST_STEPS


@helper
def draw_against(work: Rows, pool: Ints, draws: PossibleDraws) -> None:
    """Fills the CHANCE rows, for the pool less the hand whose code is in each lane of the HAND row.

    Its stages are in one function, since numba compiles a helper again for each level of its callers.
    """
    plan, group_ends, steps, step_counts, repeat_steps, repeat_times = draws
    code, cards = row(work, HAND), each(0)
    for rank in range(RANKS):
        higher = whole(code * each(1 / BASE))
        left = each(pool[rank]) - (code - higher * each(BASE))
        put(work, _LEFT + rank, left)
        code, cards = higher, cards + left
    in_order = each(1)
    for depth in range(PLANS[plan, 2]):
        in_order = in_order * one_in(cards - each(depth))
        put(work, _IN_ORDER + depth, in_order)

    # The dealer runs dry at a step that has drawn every card. Any step after that has no ways.
    # `whole(one_in(count))` is 1 for a count up to 1, and otherwise 0.
    may_run_dry = cards_in(pool) - MOST_GONE < PLANS[plan, 2]
    put(work, CHANCE + RUNS_DRY, whole(one_in(cards + each(1))))
    step_row, total_row = _WAYS, _TOTAL
    put(work, step_row, each(1))
    put(work, total_row, row(work, _IN_ORDER))
    for total in range(uint64(PLANS[plan, 0]), uint64(PLANS[plan, 1])):
        reached = each(0)
        for group in range(uint64(TOTALS[total, 0]), uint64(TOTALS[total, 1])):
            summed, drawn = each(0), GROUPS[group, 2]
            for step in range(uint64(GROUPS[group, 0]), uint64(group_ends[group])):
                of_rank = row(work, _LEFT + steps[step, 1]) - each(step_counts[step, 0])
                ways = row(work, _WAYS + steps[step, 0]) * of_rank
                step_row += 1
                put(work, step_row, ways)
                summed = summed + each(step_counts[step, 1]) * ways
            reached = reached + summed * row(work, _IN_ORDER + drawn)
            if may_run_dry:
                dry = whole(one_in(cards + each(1) - each(drawn))) * summed * row(work, _IN_ORDER + drawn)
                put(work, CHANCE + RUNS_DRY, row(work, CHANCE + RUNS_DRY) + dry)
        total_row += 1
        put(work, total_row, reached)

    rest = each(1) - row(work, CHANCE + RUNS_DRY)
    for ending in range(ENDINGS.shape[1]):
        chance = each(0)
        for finish in range(uint64(ENDINGS[plan, ending, 2]), uint64(ENDINGS[plan, ending, 3])):
            chance = chance + row(work, _TOTAL + FINISHES[finish, 0]) * row(work, _LEFT + FINISHES[finish, 1])
        for group in range(uint64(ENDINGS[plan, ending, 0]), uint64(ENDINGS[plan, ending, 1])):
            summed = each(0)
            for repeat in range(uint64(GROUPS[group, 0]), uint64(group_ends[group])):
                summed = summed + each(repeat_times[repeat]) * row(work, _WAYS + repeat_steps[repeat])
            chance = chance - summed * row(work, _IN_ORDER + GROUPS[group, 2])
        put(work, CHANCE + SEVENTEEN + 1 + ending, chance)
        rest = rest - chance
    put(work, CHANCE + SEVENTEEN, rest)


@kernel
def dealer_chances(unseen: Ints, plan: int) -> Floats:
    """The chance of each outcome, before any peek."""
    work = new_table(WORK_ROWS)
    put(work, HAND, each(0))
    draw_against(work, unseen, possible_draws(unseen, plan))
    return work[CHANCE * LANES : (CHANCE + OUTCOMES) * LANES : LANES]
