"""The returns of standing, hitting and doubling on every hand that a starting hand can become.

`pool` is the unseen cards together with the hand's own, so that a hand's shoe is the pool less what it holds.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from webapp.engine.hand import BEST_TOTAL
from webapp.odds.kernels.hands import (
    AFTER,
    HAND_COUNT,
    HELD,
    RANKS,
    SAFE_RANKS,
    SIZE,
    TOTAL,
    Flags,
    Floats,
    Ints,
    Numbers,
    Plays,
)
from webapp.odds.kernels.jit import helper

STAND, HIT, DOUBLE = 0, 1, 2
PLAYED = 3
"""Rows of a table of values: one for each action, then the value of the hand as it is played."""
UNDECIDED = -1
NO_RANK = -1

TIE = 1e-12
"""An action must lead by more than rounding error, or rounding would choose how split hands are played."""


class DealerTerms(NamedTuple):
    plan: int
    peek: bool
    ruled_out: int
    """The rank that the peek shows the hole card is not, or NO_RANK."""
    dry: float
    """What a bet is taken to pay if the cards run out."""


@helper
def new_values() -> Floats:
    """Cleared, since a hand that cannot come up is read and multiplied by 0."""
    table = np.empty((PLAYED + 1, HAND_COUNT))
    for action in range(PLAYED + 1):
        for hand in range(HAND_COUNT):
            table[action, hand] = 0.0
    return table


@helper
def cards_in(pool: Ints) -> int:
    cards = 0
    for rank in range(RANKS):
        cards += pool[rank]
    return cards


@helper
def reach(pool: Ints, plays: Plays, hands: Numbers) -> tuple[Numbers, Numbers]:
    """From the first of these hands: those that come up for a decision, and those that may be stood on."""
    comes_up, doubled_into = 1, 2
    playing, standing = np.empty(HAND_COUNT, np.uint16), np.empty(HAND_COUNT, np.uint16)
    marks = np.empty(HAND_COUNT, np.int8)
    for hand in range(HAND_COUNT):
        marks[hand] = 0
    marks[hands[0]] = comes_up
    playing_count = standing_count = 0
    for hand in hands:
        if not marks[hand]:
            continue
        play = plays[hand]
        if play <= STAND or marks[hand] & doubled_into:
            standing[uint64(standing_count)] = hand
            standing_count += 1
        if marks[hand] & comes_up:
            playing[uint64(playing_count)] = hand
            playing_count += 1
            if play != STAND and TOTAL[hand] < BEST_TOTAL:
                mark = doubled_into if play == DOUBLE else comes_up
                for rank in range(uint64(SAFE_RANKS[hand])):
                    marks[AFTER[hand, rank]] |= mark * (pool[rank] > HELD[hand, rank])
    return playing[:playing_count], standing[:standing_count]


@helper
def plays_on(pool: Ints, cards: int, hand: int, dealer: DealerTerms) -> float:
    """The chance that no peek ends the round."""
    if not dealer.peek:
        return 1.0
    left = cards - SIZE[hand]
    blackjacks = 0 if dealer.ruled_out == NO_RANK else pool[dealer.ruled_out] - HELD[hand, dealer.ruled_out]
    return float((left - blackjacks) / max(left, 1))


@helper
def _one_card(after: Floats, pool: Ints, cards: int, hand: int, dealer: DealerTerms) -> float:
    """The return of drawing one card, given that of each hand that it can make."""
    left = cards - SIZE[hand]
    if left <= dealer.peek:
        return (1 + dealer.dry) * plays_on(pool, cards, hand, dealer)
    total = 0.0
    for rank in range(uint64(SAFE_RANKS[hand])):
        total += (pool[rank] - HELD[hand, rank]) * after[AFTER[hand, rank]]
    return float(total / left)


@helper
def play(
    returns: Floats, pool: Ints, hands: Numbers, plays: Plays, may_double: Flags, dealer: DealerTerms
) -> None:
    """Fills in the other rows from the STAND row.

    A hand is played as `plays` says. If that is UNDECIDED, all its actions are valued and the best is written
    into `plays`.
    """
    stand, played, cards = returns[STAND], returns[PLAYED], cards_in(pool)
    for index in range(len(hands) - 1, -1, -1):
        hand = hands[uint64(index)]
        given = plays[hand]
        deciding = given == UNDECIDED and TOTAL[hand] < BEST_TOTAL
        chosen, best = STAND, stand[hand]
        if deciding or given == HIT:
            returns[HIT, hand] = hit = _one_card(played, pool, cards, hand, dealer)
            if not deciding or hit > best + TIE:
                chosen, best = HIT, hit
        if (deciding and may_double[hand]) or given == DOUBLE:
            second_stake = plays_on(pool, cards, hand, dealer)
            returns[DOUBLE, hand] = double = 2 * _one_card(stand, pool, cards, hand, dealer) - second_stake
            if not deciding or double > best + TIE:
                chosen, best = DOUBLE, double
        plays[hand], played[hand] = chosen, best
