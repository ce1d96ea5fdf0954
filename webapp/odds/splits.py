"""The rules of splitting, in the kernel's terms. docs/odds.md derives the value of a split.

The play of a split hand is chosen once: the best for its own cards, knowing that the other pair card is gone.
Under a fixed play the order of drawing does not matter, so each hand can be valued as if it were dealt first.
"""

from functools import lru_cache
from math import comb

import numpy as np

from webapp.engine.cards import ACE, Composition
from webapp.engine.rules import Rules
from webapp.odds.kernels.hands import AFTER, HAND_COUNT, RANKS, hand_number, only
from webapp.odds.kernels.player import HIT, STAND, UNDECIDED
from webapp.odds.kernels.removals import MOST_PAIR_CARDS, REMOVAL_CODES, SPLIT_REMOVALS
from webapp.odds.kernels.values import value_hands
from webapp.odds.play import NO_SPLITS, Against, SplitTerms, dealers_for, doubling_hands, pool_of


@lru_cache(128)
def split_terms(
    rules: Rules, pairs: tuple[int, ...], hands: int = 1, only_if_best: bool = False
) -> SplitTerms:
    limit = rules.max_hands - hands + 1
    if limit < 2:
        return NO_SPLITS
    plays, may_double = (
        np.full((RANKS, HAND_COUNT), UNDECIDED, np.int8),
        np.zeros((RANKS, HAND_COUNT), np.bool_),
    )
    weights, terms = np.zeros((RANKS, len(_weights(limit)), 2)), np.zeros(RANKS, np.int64)
    assert weights.shape[1] <= MOST_PAIR_CARDS
    for pair in pairs:
        start, is_ace = hand_number((pair,)), pair == ACE
        plays[pair - 1, start] = HIT
        if is_ace and not rules.hit_split_aces:
            plays[pair - 1, AFTER[start]] = STAND
        if rules.double_after_split and not is_ace:
            may_double[pair - 1] = doubling_hands(rules.double_on)
        counted = _weights(2 if is_ace and not rules.resplit_aces else limit)
        weights[pair - 1, : len(counted)], terms[pair - 1] = counted, len(counted)
    return SplitTerms(plays, may_double, weights, terms, SPLIT_REMOVALS, REMOVAL_CODES, only_if_best)


def split_hand(rules: Rules, up: int, unseen: Composition, pair: int, dry: float) -> Against:
    """One hand of this split on its own. It is the one that is wanted."""
    terms, start = split_terms(rules, (pair,)), hand_number((pair,))
    plays, may_double = terms.plays[pair - 1], terms.may_double[pair - 1]
    shoe, dealers = pool_of(unseen, (pair, up)), dealers_for(rules, (up,), dry)
    return Against(*value_hands(shoe, start, only(start), plays, may_double, *NO_SPLITS, *dealers))


def _weights(limit: int) -> list[list[int]]:
    """For each k, how often V(k, any) and V(k, no pair card) count in resplitting up to `limit` hands."""
    weights = [[0, 0] for _ in range(2 * limit - 3)]

    def add(times: int, pairs: int, others: int, column: int) -> None:
        # "These cards are not pair cards" by inclusion and exclusion.
        for extra in range(others + 1):
            weights[pairs + extra][column] += times * (-1) ** extra * comb(others, extra)

    def deal_second_card(pairs: int, others: int) -> None:
        hands = 2 + pairs
        if hands < limit and others < hands:
            deal_second_card(pairs + 1, others)
            deal_second_card(pairs, others + 1)
            return
        if others:
            add(others, pairs, others - 1, column=1)
        if others < hands:
            add(hands - others, pairs, others, column=0)

    deal_second_card(0, 0)
    return weights
