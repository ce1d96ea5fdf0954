"""Every first decision against every upcard. The house edge and the charts are both averages of these."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from webapp.engine.cards import ACE, TEN, Composition
from webapp.engine.rules import Rules
from webapp.odds.kernels.hands import EMPTY, EVERY_HAND, HELD, RANKS, Floats, hand_number
from webapp.odds.kernels.player import DOUBLE, HIT, PLAYED, STAND
from webapp.odds.model import VALUES, Action
from webapp.odds.play import (
    TWO_CARD_HANDS,
    best_play,
    copying_the_dealer,
    dealers_for,
    doubling_hands,
    pool_of,
)
from webapp.odds.splits import split_terms

ACTIONS: tuple[Action, ...] = get_args(Action)
ILLEGAL = -np.inf
SURRENDER_VALUE = -0.5

_SPLIT, _SURRENDER = ACTIONS.index("split"), ACTIONS.index("surrender")
_NUMBERS = np.array([hand_number(cards) for cards in TWO_CARD_HANDS], np.uint16)
_LOW, _HIGH = np.array(TWO_CARD_HANDS).T - 1
_IS_PAIR = _LOW == _HIGH
_LOW_GONE, _HIGH_GONE = np.eye(RANKS)[:, _LOW], np.eye(RANKS)[:, _HIGH] + _IS_PAIR
"""By upcard and hand: how many cards of that card's rank were dealt before it."""
_NATURAL = TWO_CARD_HANDS.index((ACE, TEN))
_MAKES_BLACKJACK = np.array([[{up, hole} == {ACE, TEN} for hole in VALUES] for up in VALUES], float)
_BLACKJACK_CARDS_HELD = _MAKES_BLACKJACK @ HELD[_NUMBERS].T


@dataclass(frozen=True, slots=True)
class Openings:
    """Each array ends with a row for each upcard, and a column for each of TWO_CARD_HANDS."""

    chance: Floats
    """Of the hand and the upcard being dealt."""
    plays_on: Floats
    """The chance that no peek ends the round."""
    values: Floats
    """For each of ACTIONS, with a peeked blackjack counting 0."""
    splits: Floats
    """For never resplitting, and for resplitting to the limit. `values` has the better."""
    every_hand: dict[int, Floats]
    """By upcard, the kernel's table, which has a column for every hand that these can become."""

    def expectation(self) -> Floats:
        """Each upcard's share of it."""
        return self._shares(self.values.max(axis=0))

    def parts(self, rules: Rules, shoe: Composition, dry: float) -> Floats:
        """Each upcard's share of each of EdgeParts."""
        copying = np.zeros_like(self.chance)
        dealers = dealers_for(rules, _upcards(shoe), dry)
        copying[np.flatnonzero(shoe)] = copying_the_dealer(rules, dealers, pool_of(shoe), _NUMBERS)
        # ACTIONS runs from standing to surrender, so each stage is best play with one more action allowed.
        stages = np.array([copying, *np.maximum.accumulate(self.values)[HIT:]])
        stages[..., _NATURAL] = self.values[STAND, :, _NATURAL] / natural_payout(rules)
        return np.diff([np.zeros(RANKS), *map(self._shares, stages), self.expectation()], axis=0)

    def pairs_to_split(self) -> list[tuple[int, int]]:
        """Each upcard and pair."""
        ups, ranks = np.nonzero(self.values[..., _IS_PAIR].argmax(axis=0) == _SPLIT)
        return list(zip((ups + 1).tolist(), (ranks + 1).tolist(), strict=True))

    def _shares(self, values: Floats) -> Floats:
        lost_to_peek = 1 - self.plays_on
        lost_to_peek[:, _NATURAL] = 0
        return np.asarray((self.chance * (values - lost_to_peek)).sum(axis=1))


def natural_payout(rules: Rules) -> float:
    won, staked = rules.blackjack_odds
    return won / staked


def openings(rules: Rules, shoe: Composition, dry: float, only_best: bool = False) -> Openings:
    """`shoe` holds at least four cards.

    `only_best` is quicker: a split that is not best may be valued too low, and `every_hand` is empty.
    """
    cards, counts = sum(shoe), np.array(shoe, float)
    orders = counts[:, None] * (counts[_LOW] - _LOW_GONE) * (counts[_HIGH] - _HIGH_GONE) * (2 - _IS_PAIR)
    no_blackjack = 1 - ((_MAKES_BLACKJACK @ counts)[:, None] - _BLACKJACK_CARDS_HELD) / (cards - 3)
    plays_on = no_blackjack if rules.dealer_peeks else np.ones_like(no_blackjack)

    ups, terms = _upcards(shoe), split_terms(rules, tuple(VALUES), only_if_best=only_best)
    wanted = _NUMBERS if only_best else EVERY_HAND
    against = best_play(rules, dealers_for(rules, ups, dry), pool_of(shoe), EMPTY, wanted, terms)
    every_hand = {} if only_best else dict(zip(ups, against.values, strict=True))
    first = against.values if only_best else against.values[..., _NUMBERS]

    values, by_pair = np.full((len(ACTIONS), *orders.shape), ILLEGAL), np.full((2, RANKS, RANKS), ILLEGAL)
    values[:PLAYED, counts > 0] = first[:, :PLAYED].swapaxes(0, 1)
    by_pair[:, counts > 0] = against.splits.swapaxes(0, 1)
    splits = np.where(_IS_PAIR, by_pair.take(_LOW, axis=2), ILLEGAL)
    values[DOUBLE, :, ~doubling_hands(rules.double_on)[_NUMBERS]] = ILLEGAL
    values[_SPLIT] = splits.max(axis=0)
    may_surrender = [rules.allows_surrender_against(up) for up in VALUES]
    values[_SURRENDER, may_surrender] = SURRENDER_VALUE * plays_on[may_surrender]
    values[..., _NATURAL] = ILLEGAL
    values[STAND, :, _NATURAL] = natural_payout(rules) * no_blackjack[:, _NATURAL]
    values[:, orders == 0] = 0
    chance = orders / (cards * (cards - 1) * (cards - 2))
    return Openings(chance, plays_on, values, splits, every_hand)


def _upcards(shoe: Composition) -> tuple[int, ...]:
    return tuple(up for up in VALUES if shoe[up - 1])
