"""The value of a split, from what is known of the same cards unsplit. docs/odds.md derives it."""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from webapp.engine.cards import TEN
from webapp.engine.hand import BEST_TOTAL
from webapp.odds.kernels.dealer_plan import MOST_POINTS
from webapp.odds.kernels.hands import (
    AFTER,
    BUSTED,
    EMPTY,
    HAND_COUNT,
    POINTS,
    RANKS,
    SIZE,
    Flags,
    Floats,
    Numbers,
    Plays,
)
from webapp.odds.kernels.jit import helper
from webapp.odds.kernels.player import HIT, PLAYED, STAND, DealerTerms, cards_in, play, plays_on, reach
from webapp.odds.kernels.standing import KnownReturns, look_up, work_out

NOT_VALUED = -np.inf
_MOST_HELD = BEST_TOTAL - 1 + TEN
"""The most points that a hand can end with."""
_HOLDING, _HOLDING_COUNT = np.sort(AFTER.T).copy(), (AFTER != BUSTED).sum(axis=0)
"""By rank: the hands that hold one, in order."""


class Split(NamedTuple):
    rank: int
    plays: Plays
    """Those that the rules force."""
    may_double: Flags
    weights: Floats
    """For each k, how often V(k, any second card) and V(k, one that is no pair card) count."""
    removals: Numbers
    """For each k and hand."""
    only_if_best: bool
    """Resplitting is not valued once it cannot be the best play of the pair."""


@helper
def value_split(
    split: Split, unsplit: Floats, dealer: DealerTerms, known: KnownReturns, returns: Floats
) -> tuple[float, float]:
    """Of never resplitting, and of resplitting to the limit. `unsplit` has the returns without a split.

    `returns` is a table to work in. V(k) is the chance that k given cards are all pair cards, times the
    value of one hand drawn from the rest.
    """
    rank, weights = uint64(split.rank), split.weights
    start = AFTER[EMPTY, rank]
    paired, hands = AFTER[start, rank], _HOLDING[rank, : _HOLDING_COUNT[rank]]
    pool, plays = np.empty(RANKS, np.int64), np.empty(HAND_COUNT, np.int8)
    dealers_points = MOST_POINTS[dealer.plan]
    fewest_points = -(_MOST_HELD + dealers_points + len(weights) * POINTS[start])
    for other in range(RANKS):
        pool[other] = known.pool[other]
        fewest_points += (other + 1) * pool[other]
    # A card's loss matters only if it would be drawn. That chance is at most this, times the points drawn.
    per_point = 1 / fewest_points if fewest_points > 0 else np.inf
    stand, hit, forced = unsplit[STAND], unsplit[HIT], split.plays
    # Every hand, since a plain run over them all is vectorised.
    for hand in range(HAND_COUNT):
        lead, given = stand[hand] - hit[hand], forced[hand]
        sway_of_lead = 2 * (_MOST_HELD - POINTS[hand] + 2 * dealers_points) * per_point
        plays[hand] = STAND if (SIZE[hand] > 2) & (lead > sway_of_lead) else given
    sway = 4 * (_MOST_HELD - POINTS[start] + dealers_points) * per_point
    not_splitting = unsplit[PLAYED, paired] - plays_on(pool, cards_in(pool), paired, dealer)

    once, to_limit, chance = 0.0, 0.0, 1.0
    terms = min(len(weights), pool[rank] - 1)
    for term in range(terms):
        pool[rank] -= 1
        # The first term decides the plays, and the later ones follow them, so they stand on the same hands.
        if term < 2:
            playing, standing = reach(pool, plays, hands)
            work_out(known, split.removals[term : terms if term else 1], standing)
            hands = playing
        look_up(returns[STAND], known, split.removals[term], standing)
        play(returns, pool, playing, plays, split.may_double, dealer)

        cards = cards_in(pool)
        pair_cards, unseen = pool[rank] - 1, cards - 1
        any_card = other_card = returns[HIT, start] - plays_on(pool, cards, start, dealer)
        if pair_cards and unseen > dealer.peek:
            pair_card = returns[PLAYED, paired] - plays_on(pool, cards, paired, dealer)
            other_card -= pair_cards / unseen * pair_card
        if term == 0:
            once = 2 * any_card
        to_limit += chance * (weights[term, 0] * any_card + weights[term, 1] * other_card)
        if split.only_if_best and term + 1 < terms:
            to_come = _most_to_come(weights[term + 1 : terms], pair_cards, unseen, any_card, other_card, sway)
            if to_limit + chance * to_come < max(once, not_splitting):
                return once, NOT_VALUED
        chance *= pair_cards / max(unseen, 1)
    return once, to_limit


@helper
def _most_to_come(
    weights: Floats, pair_cards: int, unseen: int, any_card: float, other_card: float, sway: float
) -> float:
    """The most that these further terms can add, if each pair card's loss moves a hand's value by `sway`."""
    most, chance = 0.0, 1.0
    for gone in range(len(weights)):
        for_any, for_other = weights[gone, 0], weights[gone, 1]
        chance *= (pair_cards - gone) / (unseen - gone)
        doubt = (abs(for_any) + abs(for_other)) * (gone + 1) * sway
        most += chance * (for_any * any_card + for_other * other_card + doubt)
    return most
