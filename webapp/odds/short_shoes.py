"""Decides when a shoe is too short to give an answer."""

from collections.abc import Callable
from functools import cache
from math import isclose

import numpy as np

from webapp.engine.cards import TEN, Composition, blackjack_partner
from webapp.engine.hand import BEST_TOTAL
from webapp.engine.rules import Rules
from webapp.odds.kernels.dealer_plan import LOWEST_STAND, unfinished_draws
from webapp.odds.kernels.hands import AFTER, BUSTED, HELD, RANKS, Ints, Plays, hand_number
from webapp.odds.kernels.player import DOUBLE, STAND
from webapp.odds.kernels.removals import MOST_PAIR_CARDS
from webapp.odds.model import VALUES
from webapp.odds.play import pool_of
from webapp.odds.positions import shoe_too_short
from webapp.odds.splits import split_hand

_ALWAYS_ENOUGH = (1 + MOST_PAIR_CARDS) * TEN + BEST_TOTAL + LOWEST_STAND + TEN
"""Points for a pair, the four more pair cards that resplitting looks at, one hand, the dealer and a spare."""

_BASE = 64
_DIGIT = _BASE ** np.arange(RANKS, dtype=np.int64)
"""A set of cards is coded with a digit for each rank. Two hands and the dealer's never make one carry."""
_CODE = HELD @ _DIGIT


def points(unseen: Composition) -> int:
    return sum(value * count for value, count in zip(VALUES, unseen, strict=True))


def could_run_out(unseen: Composition) -> bool:
    return points(unseen) < _ALWAYS_ENOUGH


def certain_values(unseen: Composition, evaluate: Callable[[float], list[float]]) -> list[float]:
    """`evaluate` takes what a bet pays if the cards run out. Raises InputError if that makes a difference.

    So running out does no harm on a line that nobody would take even if it were sure to win.
    """
    lowest = evaluate(-1.0)
    if could_run_out(unseen):
        highest = evaluate(1.0)
        if not all(isclose(low, high, abs_tol=1e-11) for low, high in zip(lowest, highest, strict=True)):
            raise shoe_too_short()
    return lowest


def check_split_lasts(rules: Rules, up: int, unseen: Composition, pair: int) -> None:
    """Raises InputError if the cards last for either split hand and the dealer, but not for all three.

    To run out is to use every card, so this looks for a way to share them all out that leaves one wanting.
    """
    highest = max(value for value in VALUES if unseen[value - 1])
    if points(unseen) > 2 * (BEST_TOTAL - 1 + highest - pair) + LOWEST_STAND - up:
        return
    [plays] = split_hand(rules, up, unseen, pair, dry=-1.0).plays
    standing, bust, drawing = _split_hands(plays, pool_of(unseen, (pair,)), pair)
    finished, every_card = np.union1d(standing, bust), pool_of(unseen, (pair, pair)) @ _DIGIT

    def uses_every_card(dealers: Ints, one_hand: Ints, other_hand: Ints) -> bool:
        # Most ways leave more points than any hand holds, and dropping those is quicker than looking them up.
        left = _points_in(every_card) - _points_in(dealers)[:, None] - _points_in(one_hand)
        rest = (every_card - dealers[:, None] - one_hand)[left <= _points_in(other_hand).max(initial=0)]
        return bool(np.isin(rest, other_hand).any())

    wanting = _dealer_wanting(up, rules.hit_soft_17)
    wanting = wanting[(wanting <= unseen).all(axis=1)] @ _DIGIT
    if rules.dealer_peeks:
        holes, wanting = _DIGIT[[value != blackjack_partner(up) for value in VALUES]], wanting[wanting > 0]
    else:
        holes = np.zeros(1, np.int64)
    # One hand must be standing for the dealer to draw at all.
    if uses_every_card(holes, drawing, finished) or uses_every_card(wanting, standing, finished):
        raise shoe_too_short()


def _split_hands(plays: Plays, pool: Ints, pair: int) -> tuple[Ints, ...]:
    """The codes of the hands that come up under `plays`: those that stand, that are bust, and that draw."""
    standing, bust, drawing = [], [], []
    hands = np.array([hand_number((pair,))])
    while hands.size:
        standing.append(_CODE[hands[plays[hands] == STAND]])
        hands = hands[plays[hands] != STAND]
        drawing.append(_CODE[hands])
        rows, ranks = np.nonzero(HELD[hands] < pool)
        before = hands[rows]
        after, codes, doubled = AFTER[before, ranks], _CODE[before] + _DIGIT[ranks], plays[before] == DOUBLE
        bust.append(codes[after == BUSTED])
        standing.append(codes[(after != BUSTED) & doubled])
        hands = np.unique(after[(after != BUSTED) & ~doubled])
    return tuple(np.concatenate(parts) for parts in (standing, bust, drawing))


def _points_in(codes: Ints) -> Ints:
    return np.asarray(codes[..., None] // _DIGIT % _BASE @ VALUES)


@cache
def _dealer_wanting(up: int, hit_soft_17: bool) -> Ints:
    return np.array([[draws.count(value) for value in VALUES] for draws in unfinished_draws(up, hit_soft_17)])
