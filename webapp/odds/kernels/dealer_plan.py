"""The dealer's draws from each upcard, worked out once and flattened into tables for `dealer`.

Every order of the same cards is equally likely, so the plan has one step for each set of cards on which the
dealer must still draw, weighted by the number of orders that reach it.

The chance of finishing from a step with a rank is its weight times (cards of that rank - those it has drawn).
Steps with the same total finish alike, so the first term is summed by total and multiplied out once, in
FINISHES. The second is zero for most ranks, and the rest are listed in CORRECTIONS.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from webapp.engine.hand import BEST_TOTAL, HandValue
from webapp.odds.model import VALUES, hand_value

Draws = tuple[int, ...]

LOWEST_STAND = 17
BLACKJACK, BUST, RUNS_DRY = 5, 6, 7
"""Outcomes 0 to 4 are the totals 17 to 21."""
OUTCOMES = 8


def plan_number(up: int, hit_soft_17: bool) -> int:
    return 2 * (up - 1) + hit_soft_17


def _outcome(value: HandValue, cards: int, hit_soft_17: bool) -> int | None:
    """None while the dealer must draw."""
    if value.total < LOWEST_STAND or (value.total == LOWEST_STAND and value.soft and hit_soft_17):
        return None
    if value.bust:
        return BUST
    return BLACKJACK if value.total == BEST_TOTAL and cards == 2 else value.total - LOWEST_STAND


class _Plan:
    def __init__(self, up: int, hit_soft_17: bool) -> None:
        self.up, self.hit_soft_17 = up, hit_soft_17
        self.outcomes: dict[HandValue, dict[int, int | None]] = {}
        """For each total, where each next card leads. Only the upcard alone has the upcard's total."""
        self.totals: dict[Draws, HandValue] = {}
        self.orders: Counter[Draws] = Counter({(): 1})
        self.branches: dict[Draws, list[tuple[int, Draws]]] = {(): []}
        queue: list[Draws] = [()]
        for draws in queue:
            queue.extend(self._branch(draws))

    def _branch(self, draws: Draws) -> Iterator[Draws]:
        """Passes on this set's orders to those one card longer, and yields the ones that are new."""
        total = self.totals[draws] = hand_value((self.up, *draws))
        if total not in self.outcomes:
            self.outcomes[total] = {
                card: _outcome(hand_value((self.up, *draws, card)), len(draws) + 2, self.hit_soft_17)
                for card in VALUES
            }
        for card, outcome in self.outcomes[total].items():
            if outcome is None:
                longer = tuple(sorted((*draws, card)))
                self.orders[longer] += self.orders[draws]
                if longer not in self.branches:
                    self.branches[longer] = []
                    self.branches[draws].append((card, longer))
                    yield longer

    def depth_first(self, draws: Draws = ()) -> Iterator[tuple[int, Draws]]:
        """In this order a step's parent is the latest step with one card fewer."""
        for card, longer in self.branches[draws]:
            yield card, longer
            yield from self.depth_first(longer)

    def finishes(self, total: HandValue) -> list[tuple[int, int]]:
        """Each card that ends the hand without a bust, and its outcome. Bust is whatever is left over."""
        return [(card, end) for card, end in self.outcomes[total].items() if end is not None and end != BUST]


def unfinished_draws(up: int, hit_soft_17: bool) -> list[Draws]:
    """Every set of cards, the empty one too, that leaves the dealer having to draw."""
    return list(_Plan(up, hit_soft_17).totals)


def _flatten() -> tuple[list[tuple[int, ...]], ...]:
    plans: list[tuple[int, ...]] = []
    steps: list[tuple[int, ...]] = []
    corrections: list[tuple[int, ...]] = []
    finishes: list[tuple[int, ...]] = []
    for plan in (_Plan(up, hit_soft_17) for up in VALUES for hit_soft_17 in (False, True)):
        first_step, first_finish = len(steps), len(finishes)
        rows = {total: row for row, total in enumerate(plan.outcomes)}
        ends = {total: plan.finishes(total) for total in rows}
        for card, draws in plan.depth_first():
            total, orders, first = plan.totals[draws], plan.orders[draws], len(corrections)
            corrections += [(end, orders * draws.count(last)) for last, end in ends[total] if last in draws]
            earlier = draws.count(card) - 1
            steps.append((len(draws), card - 1, earlier, orders, rows[total], first, len(corrections)))
        finishes += [(row, card - 1, end) for total, row in rows.items() for card, end in ends[total]]
        depths = 1 + max(map(len, plan.totals))
        plans.append((first_step, len(steps), first_finish, len(finishes), depths, len(rows)))
    return plans, steps, corrections, finishes


# PLANS:       the range of its steps, the range of its finishes, how many depths and totals it uses
# STEPS:       cards drawn, the last one's rank, how many of that rank came before it, orders,
#              the row of its total (0 is the upcard alone), the range of its corrections
# CORRECTIONS: outcome, multiple of the step's weight to take off it
# FINISHES:    the row of a total, rank, outcome
PLANS, STEPS, CORRECTIONS, FINISHES = (np.array(table, np.int32) for table in _flatten())
MAX_DEPTHS, MAX_TOTALS = (int(most) for most in PLANS[:, -2:].max(axis=0))
