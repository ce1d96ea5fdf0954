"""The dealer's draws from each upcard, worked out once and flattened into tables for `dealer`.

Every order of the same cards is equally likely, so the plan has one step for each set of cards on which the
dealer must still draw, weighted by the number of orders that reach it.

A step can finish with any card of a rank, less the *repeats*: those that it has drawn already. Steps with the
same total finish alike, so the first part is summed by total and multiplied out once, in FINISHES. Most ranks
have no repeats, and the rest are summed by outcome.

Seventeen, which small cards make most often, would have the longest sum, so it is whatever the others leave.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, product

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
        self.ways_in: dict[Draws, tuple[Draws, int]] = {}
        """For each set, a shorter one and the card that leads from there."""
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
                    self.ways_in[longer] = draws, card
                    yield longer
                self.orders[longer] += self.orders[draws]

    def by_total(self) -> dict[HandValue, list[Draws]]:
        """Each total comes after those that lead to it, and has its shortest sets first."""
        sets: dict[HandValue, list[Draws]] = {}
        for draws in sorted(self.totals, key=lambda draws: (sum(draws), len(draws))):
            sets.setdefault(self.totals[draws], []).append(draws)
        return sets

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
        self.totals: list[tuple[int, ...]] = []
        self.endings: list[tuple[int, ...]] = []
        self.groups: list[tuple[int, ...]] = []
        self.steps: list[tuple[int, ...]] = []
        self.repeats: list[tuple[int, ...]] = []
        self.finishes: list[tuple[int, ...]] = []
        for up, hit_soft_17 in product(VALUES, (False, True)):
            self._add(_Plan(up, hit_soft_17))

    def _add(self, plan: _Plan) -> None:
        by_total = plan.by_total()
        numbers = {draws: number for number, draws in enumerate(chain(*by_total.values()))}

        def step(draws: Draws) -> tuple[int, ...]:
            before, card = plan.ways_in[draws]
            return numbers[before], card - 1, before.count(card), plan.orders[draws]

        totals = [self._grouped(self.steps, {d: step(d) for d in sets if d}) for sets in by_total.values()]
        repeats: defaultdict[int, Counter[Draws]] = defaultdict(Counter)
        finishes: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
        for place, (total, sets) in enumerate(by_total.items()):
            for card, end in plan.finishes(total):
                finishes[end].append((place, card - 1))
                repeats[end].update({d: plan.orders[d] * d.count(card) for d in sets if card in d})
        for end in range(SEVENTEEN + 1, RUNS_DRY):
            groups = self._grouped(
                self.repeats, {d: (numbers[d], times) for d, times in repeats[end].items()}
            )
            self.endings.append((*groups, *_extend(self.finishes, finishes[end])))
        depths, most_points = 1 + max(map(len, numbers)), max(map(sum, numbers)) + TEN
        self.plans.append((*_extend(self.totals, totals[1:]), depths, len(numbers), most_points))

    def _grouped(self, table: list[tuple[int, ...]], rows: dict[Draws, tuple[int, ...]]) -> tuple[int, int]:
        """Adds the rows to the table, in groups that have drawn as many cards. Gives the range of groups."""
        by_depth = groupby(sorted(rows, key=len), len)
        return _extend(self.groups, [(*_extend(table, map(rows.__getitem__, g)), n) for n, g in by_depth])


def _extend(table: list[tuple[int, ...]], rows: Iterable[tuple[int, ...]]) -> tuple[int, int]:
    first = len(table)
    table += rows
    return first, len(table)


_TABLES = _Tables()
PLANS = np.array([plan[:-1] for plan in _TABLES.plans], np.uint16)
"""The range of its totals after the upcard's own, then how many depths and steps it has."""
MOST_POINTS = np.array([plan[-1] for plan in _TABLES.plans])
"""By plan, the most that the dealer can draw."""
TOTALS = np.array(_TABLES.totals, np.uint16)
"""The range of its groups of steps."""
ENDINGS = np.array(_TABLES.endings, np.uint16).reshape(len(PLANS), -1, 4)
"""By plan, for 18 to BUST: the range of its groups of repeats, and the range of its finishes."""
GROUPS = np.array(_TABLES.groups, np.uint16)
"""The range of its steps or repeats, and how many cards each has drawn."""
STEPS = np.array([step[:2] for step in _TABLES.steps], np.uint16)
"""The step that it follows (0 is the upcard alone), and the rank that it draws."""
STEP_COUNTS = np.array([step[2:] for step in _TABLES.steps], np.float64)
"""How many of that rank came before, and its orders."""
REPEAT_STEPS = np.array([step for step, _ in _TABLES.repeats], np.uint16)
REPEAT_TIMES = np.array([times for _, times in _TABLES.repeats], np.float64)
FINISHES = np.array(_TABLES.finishes, np.uint16)
"""The total's place in its plan, and the rank."""
MOST_STEPS, MOST_DEPTHS = int(PLANS[:, 3].max()), int(PLANS[:, 2].max())
MOST_TOTALS = 1 + int((PLANS[:, 1] - PLANS[:, 0]).max())
