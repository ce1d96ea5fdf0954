"""Turns the rules into the kernel's terms."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from webapp.engine.cards import TEN, Composition, blackjack_partner
from webapp.engine.dealer import must_draw
from webapp.engine.hand import HandValue
from webapp.engine.rules import DEFAULT_RULES, DoubleOn, Rules
from webapp.odds.kernels.dealer_plan import plan_number
from webapp.odds.kernels.hands import (
    EMPTY,
    HAND_COUNT,
    RANKS,
    SOFT,
    TOTAL,
    Flags,
    Floats,
    Ints,
    Plays,
    hand_number,
)
from webapp.odds.kernels.player import HIT, NO_RANK, PLAYED, STAND, UNDECIDED, DealerTerms
from webapp.odds.kernels.values import value_hands
from webapp.odds.model import VALUES, legal_actions

TWO_CARD_HANDS = tuple(combinations_with_replacement(VALUES, 2))
NO_DOUBLES: Flags = np.zeros(HAND_COUNT, np.bool_)
_UNDECIDED: Plays = np.full(HAND_COUNT, UNDECIDED, np.int8)


class SplitTerms(NamedTuple):
    """The fields of the kernel's Split, with a row for each rank."""

    plays: Plays
    may_double: Flags
    weights: Floats
    terms: Ints
    """How many of the weights count: none for a pair that is not to be split."""
    only_if_best: bool


NO_SPLITS = SplitTerms(
    _UNDECIDED[None], NO_DOUBLES[None], np.zeros((RANKS, 0, 2)), np.zeros(RANKS, np.int64), False
)


def dealer_for(rules: Rules, up: int, dry: float) -> DealerTerms:
    peek = rules.dealer_peeks
    ruled_out = partner - 1 if peek and (partner := blackjack_partner(up)) else NO_RANK
    return DealerTerms(plan_number(up, rules.hit_soft_17), peek, ruled_out, dry)


@cache
def doubling_hands(double_on: DoubleOn) -> Flags:
    rules = replace(DEFAULT_RULES, double_on=double_on)
    allowed = NO_DOUBLES.copy()
    for cards in TWO_CARD_HANDS:
        allowed[hand_number(cards)] = "double" in legal_actions(rules, cards, up=TEN)
    return allowed


def pool_of(unseen: Composition, held: tuple[int, ...] = ()) -> Ints:
    pool = np.array(unseen, np.int64)
    for value in held:
        pool[value - 1] += 1
    return pool


def best_play(
    rules: Rules, dealer: DealerTerms, unseen: Composition, player: tuple[int, ...], splits: SplitTerms
) -> tuple[Floats, Floats]:
    """The kernel's tables: for this hand and all that it can become, and for the splits."""
    pool, may_double = pool_of(unseen, player), doubling_hands(rules.double_on)
    return value_hands(pool, hand_number(player), _UNDECIDED.copy(), may_double, *splits, *dealer)


def copying_the_dealer(rules: Rules, dealer: DealerTerms, unseen: Composition) -> Floats:
    """The value of each hand that comes up, to a player who draws by the dealer's rule."""
    plays = _dealers_plays(rules).copy()
    return np.asarray(value_hands(pool_of(unseen), EMPTY, plays, NO_DOUBLES, *NO_SPLITS, *dealer)[0][PLAYED])


@cache
def _dealers_plays(rules: Rules) -> Plays:
    hands = map(HandValue, TOTAL.tolist(), SOFT.tolist())
    return np.array([HIT if must_draw(hand, rules) else STAND for hand in hands], np.int8)
