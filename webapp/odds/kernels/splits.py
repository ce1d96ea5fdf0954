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
    Ints,
    Numbers,
    Plays,
)
from webapp.odds.kernels.jit import helper
from webapp.odds.kernels.player import HIT, PLAYED, STAND, DealerTerms, cards_in, play, plays_on, reach
from webapp.odds.kernels.standing import Draws, Slots, no_slots, value_standing

NOT_VALUED = -np.inf
_MOST_HELD = BEST_TOTAL - 1 + TEN
"""The most points that a hand can end with."""
_ALONE = AFTER[EMPTY].astype(np.int64)
_PAIRED = AFTER[_ALONE].diagonal().astype(np.int64)
"""By rank: the hands of one such card, and of two."""
_HOLDING, _HOLDING_COUNT = np.sort(AFTER.T).copy(), (AFTER != BUSTED).sum(axis=0)
"""By rank: the hands that hold one, in order."""


class Split(NamedTuple):
    rank: int
    plays: Plays
    """Those that the rules force."""
    may_double: Flags
    weights: Floats
    """For each k, how often V(k, any second card) and V(k, one that is no pair card) count."""
    only_if_best: bool
    """Resplitting is not valued once it cannot be the best play of the pair."""


class Unsplit(NamedTuple):
    pool: Ints
    values: Floats
    slots: Slots
    batches: int


@helper
def value_split(
    split: Split, unsplit: Unsplit, dealer: DealerTerms, draws: Draws, returns: Floats
) -> tuple[float, float]:
    """Of never resplitting, and of resplitting to the limit. `returns` is a table to work in.

    V(k) is the chance that k given cards are all pair cards, times the value of one hand drawn from the rest.
    """
    rank, weights, known, batches = uint64(split.rank), split.weights, unsplit.slots, unsplit.batches
    start = _ALONE[rank]
    paired, pool, spare_points = _PAIRED[rank], np.empty(RANKS, np.int64), 0
    for other in range(RANKS):
        pool[other] = unsplit.pool[other]
        spare_points += (other + 1) * pool[other]
    spare_points -= _MOST_HELD + MOST_POINTS[dealer.plan] + len(weights) * POINTS[start]
    per_point = 1 / spare_points if spare_points > 0 else np.inf
    # The most that one card fewer changes a hand's value: payoffs span 4, and it matters only if it is drawn.
    sway = 4 * (_MOST_HELD - POINTS[start] + MOST_POINTS[dealer.plan]) * per_point
    holding = _HOLDING[rank, : _HOLDING_COUNT[rank]]
    plays, slots = _settled_plays(split, holding, unsplit.values, dealer.plan, per_point), no_slots()

    once, to_limit, chance = 0.0, 0.0, 1.0
    for term in range(len(weights)):
        pool[rank] -= 1
        # The first term decides the plays, and the later ones follow them.
        if term < 2:
            playing, standing = reach(pool, start, plays, holding)
        if term == 0:
            every_hand = playing
        # With a pair card fewer, a hand leaves the dealer what it left before with a pair card more.
        for hand in every_hand:
            slots[hand] = known[AFTER[hand, rank]]
        known = slots
        batches = value_standing(returns[STAND], draws, batches, slots, pool, standing)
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

        most_to_come, later_chance, goes_on = 0.0, chance, False
        for ahead in range(1, min(len(weights) - term, pair_cards + 1)):
            for_any, for_other = weights[term + ahead, 0], weights[term + ahead, 1]
            if for_any or for_other:
                later_chance *= (pair_cards - ahead + 1) / (unseen - ahead + 1)
                doubt = (abs(for_any) + abs(for_other)) * ahead * sway
                most_to_come += later_chance * (for_any * any_card + for_other * other_card + doubt)
                goes_on = True
        if not goes_on:
            break
        if split.only_if_best and to_limit + most_to_come < max(once, unsplit.values[PLAYED, paired]):
            return once, NOT_VALUED
        chance *= pair_cards / unseen
    return once, to_limit


@helper
def _settled_plays(split: Split, hands: Numbers, unsplit: Floats, plan: int, per_point: float) -> Plays:
    """Adds the hands on which standing leads by more than the loss of the other pair card could undo."""
    plays = np.empty(HAND_COUNT, np.int8)
    for hand in hands:
        sway = 2 * (_MOST_HELD - POINTS[hand] + 2 * MOST_POINTS[plan]) * per_point
        is_settled = (SIZE[hand] > 2) & (unsplit[STAND, hand] - unsplit[HIT, hand] > sway)
        plays[hand] = STAND if is_settled else split.plays[hand]
    return plays
