"""Every first decision against one upcard. The house edge and the charts are both averages of these."""

from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

import numpy as np

from webapp.engine.cards import ACE, TEN, Composition
from webapp.engine.rules import Rules
from webapp.odds.kernels.hands import HELD, Floats, hand_number
from webapp.odds.kernels.player import DOUBLE, HIT, STAND
from webapp.odds.model import VALUES, Action
from webapp.odds.play import TWO_CARD_HANDS, best_play, dealer_for, doubling_hands
from webapp.odds.splits import split_terms

ACTIONS: tuple[Action, ...] = get_args(Action)
ILLEGAL = -np.inf
SURRENDER_VALUE = -0.5

_SPLIT, _SURRENDER = ACTIONS.index("split"), ACTIONS.index("surrender")
_NUMBERS = np.array([hand_number(cards) for cards in TWO_CARD_HANDS])
_LOW, _HIGH = np.array(TWO_CARD_HANDS).T - 1
_NATURAL = TWO_CARD_HANDS.index((ACE, TEN))
_EVERY_PAIR = tuple(VALUES)
_PAIRS = {value: TWO_CARD_HANDS.index((value, value)) for value in VALUES}


@dataclass(frozen=True, slots=True)
class Openings:
    """Each array has a column for each of TWO_CARD_HANDS."""

    chance: Floats
    """Of being dealt the hand."""
    plays_on: Floats
    """The chance that no peek ends the round."""
    values: Floats
    """A row for each of ACTIONS, with a peeked blackjack counting 0."""
    splits: Floats
    """A row for never resplitting, and one for resplitting to the limit. `values` has the better."""
    every_hand: Floats
    """The kernel's table, which has a column for every hand that these can become."""

    def expectation(self) -> float:
        return self._average(self.values.max(axis=0))

    def parts(self, copying: Floats, payout: float) -> list[float]:
        """As in EdgeParts. `copying` values every hand played the dealer's way."""
        # ACTIONS runs from standing to surrender, so each row is best play with one more action allowed.
        stages = np.vstack([copying[_NUMBERS], np.maximum.accumulate(self.values)[HIT:]])
        stages[:, _NATURAL] = self.values[STAND, _NATURAL] / payout
        stages[:, self.chance == 0] = 0
        worth = [0.0, *map(self._average, stages), self.expectation()]
        return [after - before for before, after in pairwise(worth)]

    def pairs_to_split(self) -> list[int]:
        best = self.values.argmax(axis=0).tolist()
        return [pair for pair, column in _PAIRS.items() if best[column] == _SPLIT]

    def _average(self, values: Floats) -> float:
        lost_to_peek = 1 - self.plays_on
        lost_to_peek[_NATURAL] = 0
        return float(self.chance @ (values - lost_to_peek))


def natural_payout(rules: Rules) -> float:
    won, staked = rules.blackjack_odds
    return won / staked


def openings(rules: Rules, up: int, shoe: Composition, dry: float, only_best: bool = False) -> Openings:
    """`shoe` is without the upcard, and holds at least three cards.

    With `only_best`, a split that is not the best play may be valued too low, which is quicker.
    """
    dealer, cards, counts = dealer_for(rules, up, dry), sum(shoe), np.array(shoe)
    orders = np.where(_LOW == _HIGH, counts[_LOW] - 1, 2 * counts[_LOW]) * counts[_HIGH]
    completes_blackjack = np.array([{up, value} == {ACE, TEN} for value in VALUES])
    no_blackjack = 1 - (counts - HELD[_NUMBERS]) @ completes_blackjack / (cards - 2)
    plays_on = no_blackjack if dealer.peek else np.ones_like(no_blackjack)

    every_hand, by_rank = best_play(rules, dealer, shoe, (), split_terms(rules, _EVERY_PAIR, 1, only_best))
    table = every_hand[:, _NUMBERS]
    values = np.full((len(ACTIONS), len(TWO_CARD_HANDS)), ILLEGAL)
    values[STAND], values[HIT] = table[STAND], table[HIT]
    values[DOUBLE] = np.where(doubling_hands(rules.double_on)[_NUMBERS], table[DOUBLE], ILLEGAL)
    if rules.allows_surrender_against(up):
        values[_SURRENDER] = SURRENDER_VALUE * plays_on
    splits = np.full((2, len(TWO_CARD_HANDS)), ILLEGAL)
    splits[:, _LOW == _HIGH] = by_rank
    values[_SPLIT] = splits.max(axis=0)
    values[:, _NATURAL] = ILLEGAL
    values[STAND, _NATURAL] = natural_payout(rules) * no_blackjack[_NATURAL]
    # The kernel sets nothing for a hand that cannot be dealt.
    values[:, orders == 0] = 0
    return Openings(orders / (cards * (cards - 1)), plays_on, values, splits, every_hand)
