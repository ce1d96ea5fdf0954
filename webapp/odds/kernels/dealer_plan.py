"""The dealer's draws from each upcard, worked out once and flattened into tables for `dealer`.

Every order of the same cards is equally likely, so the plan has one step for each set of cards on which the
dealer must still draw, weighted by the number of orders that reach it.

The chance of finishing from a step with a rank is its weight times (cards of that rank - those it has drawn).
Steps with the same total finish alike, so the first part is summed by total and multiplied out once, in
FINISHES. The second part is zero for most ranks, and the rest of it is summed by outcome.
Seventeen, which small cards make most often, would have the longest sum, so it is whatever the others leave.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

import numpy as np

from webapp.engine.cards import TEN
from webapp.engine.hand import BEST_TOTAL, HandValue
from webapp.odds.model import VALUES, hand_value

Draws = tuple[int, ...]

LOWEST_STAND = 17
SEVENTEEN, BLACKJACK, BUST, RUNS_DRY = 0, 5, 6, 7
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
        self.branches: dict[Draws, list[int]] = {}
        """For a set, the cards by which it is the first to lead to another."""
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
                if longer not in self.orders:
                    self.branches.setdefault(draws, []).append(card)
                    yield longer
                self.orders[longer] += self.orders[draws]

    def finishes(self, total: HandValue) -> list[tuple[int, int]]:
        """Each card that ends the hand, and its outcome."""
        return [(card, end) for card, end in self.outcomes[total].items() if end is not None]


def unfinished_draws(up: int, hit_soft_17: bool) -> list[Draws]:
    """Every set of cards, the empty one too, that leaves the dealer having to draw."""
    return list(_Plan(up, hit_soft_17).totals)


class _Tables:
    """A range is two columns: its first row in another table, and the row after its last."""

    def __init__(self) -> None:
        self.plans: list[tuple[int, ...]] = []
        self.forks: list[tuple[int, ...]] = []
        self.steps: list[tuple[int, ...]] = []
        self.sums: list[tuple[int, ...]] = []
        self.terms: list[tuple[int, int]] = []
        self.finishes: list[tuple[int, int]] = []
        for up, hit_soft_17 in product(VALUES, (False, True)):
            self._add(_Plan(up, hit_soft_17))

    def _add(self, plan: _Plan) -> None:
        first_fork, first_sum = len(self.forks), len(self.sums)
        numbers = {draws: number for number, draws in enumerate(plan.totals)}
        for draws, cards in plan.branches.items():
            self.forks.append((len(self.steps), len(self.steps) + len(cards), numbers[draws], len(draws) + 1))
            self.steps += [(c - 1, draws.count(c), plan.orders[tuple(sorted((*draws, c)))]) for c in cards]
        by_total: dict[HandValue, list[Draws]] = {total: [] for total in plan.outcomes}
        for draws, total in plan.totals.items():
            by_total[total].append(draws)
        terms: list[Counter[int]] = [Counter() for _ in range(RUNS_DRY)]
        finishes: list[list[tuple[int, int]]] = [[] for _ in range(RUNS_DRY)]
        for place, (total, sets) in enumerate(by_total.items()):
            self._add_sum([(numbers[draws], plan.orders[draws]) for draws in sets], [])
            for card, end in plan.finishes(total):
                finishes[end].append((place, card - 1))
                terms[end].update({numbers[d]: -plan.orders[d] * d.count(card) for d in sets if card in d})
        for end in range(SEVENTEEN + 1, RUNS_DRY):
            self._add_sum(list(terms[end].items()), finishes[end])
        depths = 1 + max(map(len, plan.totals))
        self.plans.append(
            (first_fork, len(self.forks), first_sum, len(self.sums), depths, max(map(sum, plan.totals)) + TEN)
        )

    def _add_sum(self, terms: list[tuple[int, int]], finishes: list[tuple[int, int]]) -> None:
        first_term, first_finish = len(self.terms), len(self.finishes)
        self.terms += terms
        self.finishes += finishes
        self.sums.append((first_term, len(self.terms), first_finish, len(self.finishes)))


_TABLES = _Tables()
PLANS = np.array([plan[:-1] for plan in _TABLES.plans], np.uint16)
"""The range of its forks, the range of its sums, and one more than the most cards on which it draws."""
MOST_POINTS = np.array([plan[-1] for plan in _TABLES.plans])
"""By plan, the most that the dealer can draw."""
FORKS = np.array(_TABLES.forks, np.uint16)
"""The range of its steps, the step that they follow (0 is the upcard alone), and the cards drawn at each."""
STEPS = np.array(_TABLES.steps, np.uint16)
"""The rank drawn, how many of that rank came before it, and its orders."""
SUMS = np.array(_TABLES.sums, np.uint16)
"""The range of its terms, and of its finishes. A plan has a sum for each total, then for 18 to BUST."""
TERM_STEPS = np.array([step for step, _ in _TABLES.terms], np.uint16)
TERM_MULTIPLES = np.array([multiple for _, multiple in _TABLES.terms], np.float64)
FINISHES = np.array(_TABLES.finishes, np.uint16)
"""The total's place among the plan's sums, and the rank."""
MOST_STEPS, MOST_DEPTHS = 1 + int(TERM_STEPS.max()), int(PLANS[:, 4].max())
MOST_SUMS = int((PLANS[:, 3] - PLANS[:, 2]).max())
