"""The dealer's plan without the steps for which a pool has too few cards, as one deck often has."""

from typing import NamedTuple

import numpy as np

from webapp.odds.kernels.dealer_plan import (
    ENDINGS,
    GROUPS,
    MOST_STEPS,
    PLANS,
    REPEAT_STEPS,
    REPEAT_TIMES,
    STEP_COUNTS,
    STEPS,
    TOTALS,
)
from webapp.odds.kernels.hands import Floats, Ints, Numbers
from webapp.odds.kernels.jit import helper

_IMPOSSIBLE = MOST_STEPS


class PossibleDraws(NamedTuple):
    """The tables of `dealer_plan`, filled in for one plan, and with its steps numbered afresh."""

    plan: int
    group_ends: Numbers
    """A group starts where it does in GROUPS."""
    steps: Numbers
    step_counts: Floats
    repeat_steps: Numbers
    repeat_times: Floats


@helper
def possible_draws(pool: Ints, plan: int) -> PossibleDraws:
    ends, numbers = np.empty(len(GROUPS), np.uint16), np.empty(MOST_STEPS, np.uint16)
    steps, counts = np.empty(STEPS.shape, np.uint16), np.empty(STEP_COUNTS.shape)
    numbers[0] = seen = kept = 0
    for group in range(TOTALS[PLANS[plan, 0], 0], TOTALS[PLANS[plan, 1] - 1, 1]):
        ends[group] = GROUPS[group, 0]
        for step in range(GROUPS[group, 0], GROUPS[group, 1]):
            before, rank, end = numbers[STEPS[step, 0]], STEPS[step, 1], ends[group]
            seen += 1
            numbers[seen] = _IMPOSSIBLE
            if before != _IMPOSSIBLE and STEP_COUNTS[step, 0] < pool[rank]:
                numbers[seen] = kept = kept + 1
                steps[end, 0], steps[end, 1] = before, rank
                counts[end, 0], counts[end, 1] = STEP_COUNTS[step, 0], STEP_COUNTS[step, 1]
                ends[group] += 1

    repeats, times = np.empty(len(REPEAT_STEPS), np.uint16), np.empty(len(REPEAT_TIMES))
    for group in range(ENDINGS[plan, 0, 0], ENDINGS[plan, -1, 1]):
        ends[group] = GROUPS[group, 0]
        for repeat in range(GROUPS[group, 0], GROUPS[group, 1]):
            number, end = numbers[REPEAT_STEPS[repeat]], ends[group]
            repeats[end], times[end] = number, REPEAT_TIMES[repeat]
            ends[group] += number != _IMPOSSIBLE
    return PossibleDraws(plan, ends, steps, counts, repeats, times)
