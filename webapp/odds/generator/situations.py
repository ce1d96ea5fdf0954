"""The decisions that an index can govern, and what each action is worth at them in one shoe."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import perm

import numpy as np

from webapp.engine.cards import Composition, blackjack_partner
from webapp.engine.hand import BEST_TOTAL
from webapp.engine.rules import Rules
from webapp.odds.charts import EXTRA_ROWS, ROWS, build_chart, hands_making
from webapp.odds.kernels.hands import (
    AFTER,
    HAND_COUNT,
    HELD,
    SAFE_RANKS,
    SIZE,
    SOFT,
    TOTAL,
    Floats,
    hand_number,
)
from webapp.odds.kernels.player import HIT
from webapp.odds.lookup import basic_action, best_of, pair_row, total_row
from webapp.odds.model import VALUES, Chart, full_shoe, legal_actions, value_name, without
from webapp.odds.openings import ILLEGAL, Openings, openings
from webapp.odds.play import TWO_CARD_HANDS

_MOST_CARDS = 6
"""Decisions on more cards are too rare to change a gain."""
_RANKS = np.arange(len(VALUES))
_TWO_CARDS = np.array([hand_number(cards) for cards in TWO_CARD_HANDS])


@dataclass(frozen=True, slots=True)
class Situation:
    row: str
    up: int
    example: tuple[int, ...]
    """One of its hands. It has either those that are dealt, or those that basic strategy draws to."""
    hands: int = 1
    """2 after a split."""

    @property
    def is_first_decision(self) -> bool:
        return len(self.example) <= 2 and self.hands == 1


@dataclass(frozen=True, slots=True)
class Valued:
    """Each array has a row for each situation, and is averaged over its hands."""

    chance: Floats
    """Of meeting it in a round."""
    held: Floats
    """By rank, with the upcard."""
    values: Floats
    """By ACTIONS, and then the two ways to split. One that is not legal is 0."""


class _Upcard:
    """The situations against one upcard."""

    def __init__(self, rules: Rules, chart: Chart, up: int) -> None:
        self.rules, self.up = rules, up
        orders = _orders_drawn_to(rules, chart, up)
        self.drawn = np.flatnonzero(orders)
        self.orders = orders[self.drawn]
        hands = np.concatenate([_TWO_CARDS, self.drawn])
        self.held = HELD[hands].astype(float) + (up - 1 == _RANKS)
        members = [(row, hands_making(row)) for row in ROWS]
        by_total: dict[str, list[int]] = {}
        for column, hand in enumerate(self.drawn.tolist(), len(_TWO_CARDS)):
            by_total.setdefault(_row_of(hand), []).append(column)
        members += [(row, columns) for row, columns in by_total.items() if row not in EXTRA_ROWS]
        self.situations = [Situation(row, up, _cards_of(hands[columns[0]])) for row, columns in members]
        self.members = np.array([np.isin(np.arange(len(hands)), columns) for _, columns in members], float)

    def valued(self, shoe: Composition, dealt: Openings) -> Valued:
        rest, row = without(shoe, (self.up,)), self.up - 1
        chance = np.concatenate([dealt.chance[row], shoe[row] / sum(shoe) * self._chance_of_drawing(rest)])
        first = np.vstack([dealt.values[:, row], dealt.splits[:, row]])
        values = np.zeros((len(first), len(chance)))
        values[:, : len(_TWO_CARDS)] = np.where(first == ILLEGAL, 0, first)
        values[: HIT + 1, len(_TWO_CARDS) :] = dealt.every_hand[self.up][: HIT + 1, self.drawn]
        # The kernel sets nothing for a hand that cannot come up.
        values[:, chance == 0] = 0
        going_on = chance * self._plays_on(rest)
        met = self.members @ going_on
        divisor = np.where(met > 0, met, 1)[:, None]
        return Valued(
            met,
            self.members @ (going_on[:, None] * self.held) / divisor,
            self.members @ (chance * values).T / divisor,
        )

    def _chance_of_drawing(self, shoe: Composition) -> Floats:
        ways = np.array(
            [[perm(count, drawn) for drawn in range(_MOST_CARDS + 1)] for count in (*shoe, sum(shoe))], float
        )
        return np.asarray(
            self.orders * ways[_RANKS, HELD[self.drawn]].prod(axis=1) / ways[-1, SIZE[self.drawn]]
        )

    def _plays_on(self, shoe: Composition) -> Floats | float:
        """The chance that no peek ends the round."""
        if not self.rules.dealer_peeks or not (partner := blackjack_partner(self.up)):
            return 1.0
        unseen = sum(shoe) + 1 - self.held.sum(axis=1)
        return np.asarray(1 - (shoe[partner - 1] - self.held[:, partner - 1]) / unseen)


class Situations:
    def __init__(self, rules: Rules) -> None:
        self._rules, self.chart = rules, build_chart(rules)
        self._upcards = [_Upcard(rules, self.chart, up) for up in VALUES]
        self.all = [situation for upcard in self._upcards for situation in upcard.situations]

    def valued(self, shoe: Composition) -> Valued:
        """`shoe` holds a card of every value, so that each can be the upcard."""
        dealt = openings(self._rules, shoe, dry=0.0)
        parts = [upcard.valued(shoe, dealt) for upcard in self._upcards]
        return Valued(
            np.concatenate([part.chance for part in parts]),
            np.vstack([part.held for part in parts]),
            np.vstack([part.values for part in parts]),
        )


def chances_after_splits(rules: Rules, chart: Chart) -> dict[tuple[str, int], float]:
    """By total and upcard, about how often a round has that hand on two cards after the chart's splits."""
    shoe = full_shoe(rules.decks)
    cards = sum(shoe)
    chances: dict[tuple[str, int], float] = defaultdict(float)
    # Split aces are left out, since they seldom get a decision.
    for up, pair in product(VALUES, VALUES[1:]):
        if chart.at[pair_row(pair), value_name(up)].action == "split":
            hands = 2 * shoe[up - 1] / cards * perm(shoe[pair - 1], 2) / perm(cards, 2)
            others = {card: shoe[card - 1] for card in VALUES if card != pair}
            for card, count in others.items():
                chances[total_row((pair, card)), up] += hands * count / sum(others.values())
    return chances


def _orders_drawn_to(rules: Rules, chart: Chart, up: int) -> Floats:
    """For each hand of three or more cards with a decision to make, the orders in which it is reached."""
    orders = [0.0] * HAND_COUNT
    hit: set[int] = set()
    for cards, hand in zip(TWO_CARD_HANDS, _TWO_CARDS.tolist(), strict=True):
        if basic_action(chart, cards, up, legal_actions(rules, cards, up)) == "hit":
            orders[hand] = len(set(cards))
            hit.add(hand)
    for hand in range(HAND_COUNT):
        if not orders[hand] or TOTAL[hand] == BEST_TOTAL or SIZE[hand] == _MOST_CARDS:
            continue
        if hand in hit or best_of(chart.at[_row_of(hand), value_name(up)].ev, ("hit", "stand")) == "hit":
            for after in AFTER[hand, : SAFE_RANKS[hand]].tolist():
                orders[after] += orders[hand]
    return np.where((SIZE > 2) & (TOTAL < BEST_TOTAL), orders, 0.0)


@cache
def _row_of(hand: int) -> str:
    return f"{'soft' if SOFT[hand] else 'hard'} {TOTAL[hand]}"


def _cards_of(hand: int) -> tuple[int, ...]:
    return tuple(np.repeat(VALUES, HELD[hand]).tolist())
