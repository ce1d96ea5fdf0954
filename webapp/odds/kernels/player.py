"""The value of standing, hitting and doubling on every hand that a starting hand can become.

`pool` is the unseen cards together with the hand's own, so that a hand's shoe is the pool less what it holds.

Where the dealer peeks, a value is E[payoff, counting a dealer blackjack as 0]. The caller divides once by the
chance of no blackjack, which conditions the player's draws on the peek as well as the dealer's.
"""

from typing import NamedTuple

import numpy as np

from webapp.engine.hand import BEST_TOTAL
from webapp.odds.kernels.dealer import value_standing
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
)
from webapp.odds.kernels.jit import helper, kernel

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
def _reach(pool: Ints, start: int, plays: Ints, playing: Numbers, standing: Numbers) -> tuple[int, int]:
    """Lists the hands that come up for a decision, and those that may be stood on. Returns both counts."""
    comes_up, doubled_into = 1, 2
    marks = np.empty(HAND_COUNT, np.int8)
    for hand in range(HAND_COUNT):
        marks[hand] = 0
    marks[start] = comes_up
    playing_count = standing_count = 0
    for hand in range(HAND_COUNT):
        if not marks[hand]:
            continue
        play = plays[hand]
        if play <= STAND or marks[hand] & doubled_into:
            standing[standing_count] = hand
            standing_count += 1
        if marks[hand] & comes_up:
            playing[playing_count] = hand
            playing_count += 1
            if play != STAND and TOTAL[hand] < BEST_TOTAL:
                for rank in range(SAFE_RANKS[hand]):
                    if pool[rank] > HELD[hand, rank]:
                        marks[AFTER[hand, rank]] |= doubled_into if play == DOUBLE else comes_up
    return playing_count, standing_count


@helper
def _one_card(values: Floats, row: int, pool: Ints, cards: int, hand: int, dealer: DealerTerms) -> float:
    """The value of drawing one card, when the hand that it makes is worth what `row` says."""
    left = cards - SIZE[hand]
    # Cards that could be in the hole without having ended the round.
    open_cards = left
    if dealer.ruled_out != NO_RANK:
        open_cards -= pool[dealer.ruled_out] - HELD[hand, dealer.ruled_out]
    if left <= dealer.peek:
        return dealer.dry * (open_cards if dealer.peek else 1)
    value, busts = 0.0, left
    for rank in range(SAFE_RANKS[hand]):
        count = pool[rank] - HELD[hand, rank]
        if count > 0:
            value += count * values[row, AFTER[hand, rank]]
            busts -= count
    open_busts = busts - (left - open_cards) if dealer.ruled_out >= SAFE_RANKS[hand] else busts
    lost = (busts * open_cards - open_busts) / (left - 1) if dealer.peek else float(busts)
    return float((value - lost) / left)


@kernel
def play_hands(
    pool: Ints,
    start: int,
    plays: Ints,
    may_double: Flags,
    plan: int,
    peek: bool,
    ruled_out: int,
    dry: float,
) -> Floats:
    """A table of values by row and hand, set only for the hands that come up from `start`.

    A hand is played as `plays` says. If that is UNDECIDED, all its actions are valued and the best is written
    into `plays`. The last four arguments are a DealerTerms, which is slow to pass from Python in one piece.
    """
    dealer = DealerTerms(plan, peek, ruled_out, dry)
    cards = 0
    for rank in range(RANKS):
        cards += pool[rank]
    playing, standing = np.empty(HAND_COUNT, np.uint16), np.empty(HAND_COUNT, np.uint16)
    playing_count, standing_count = _reach(pool, start, plays, playing, standing)
    values = np.empty((PLAYED + 1, HAND_COUNT))
    value_standing(values[STAND], pool, cards, standing, standing_count, plan, peek, dry)
    for index in range(playing_count - 1, -1, -1):
        hand = playing[index]
        given = plays[hand]
        play = STAND if given == UNDECIDED else given
        deciding = given == UNDECIDED and TOTAL[hand] < BEST_TOTAL
        for action in range(HIT, DOUBLE + 1):
            if action == given or (deciding and (action == HIT or may_double[hand])):
                row, stake = (PLAYED, 1) if action == HIT else (STAND, 2)
                values[action, hand] = stake * _one_card(values, row, pool, cards, hand, dealer)
                if values[action, hand] > values[play, hand] + TIE:
                    play = action
        plays[hand] = play
        values[PLAYED, hand] = values[play, hand]
    return values
