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
    CODE,
    EMPTY,
    HAND_COUNT,
    RANKS,
    SOFT,
    TOTAL,
    Flags,
    Floats,
    Ints,
    Numbers,
    Plays,
    hand_number,
)
from webapp.odds.kernels.player import HIT, NO_RANK, PLAYED, STAND, UNDECIDED
from webapp.odds.kernels.removals import SPLIT_REMOVALS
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
    removals: Numbers
    removal_codes: Floats
    only_if_best: bool


NO_SPLITS = SplitTerms(
    _UNDECIDED[None],
    NO_DOUBLES[None],
    np.zeros((RANKS, 0, 2)),
    np.zeros(RANKS, np.int64),
    SPLIT_REMOVALS,
    CODE,
    False,
)


class Dealers(NamedTuple):
    """The kernel's DealerTerms for some upcards."""

    upcards: Ints
    """A row for each: its rank, its plan, and the rank that is ruled out."""
    peek: bool
    dry: float


class Against(NamedTuple):
    """Each has a row for each upcard. Nothing is set for a hand that cannot come up."""

    values: Floats
    """By action, and by each hand that was wanted."""
    plays: Plays
    """By hand."""
    splits: Floats
    """For splitting once and for resplitting to the limit, and by rank."""


def dealers_for(rules: Rules, ups: tuple[int, ...], dry: float) -> Dealers:
    return Dealers(_upcard_rows(ups, rules.hit_soft_17, rules.dealer_peeks), rules.dealer_peeks, dry)


@cache
def _upcard_rows(ups: tuple[int, ...], hit_soft_17: bool, peek: bool) -> Ints:
    def ruled_out(up: int) -> int:
        return partner - 1 if peek and (partner := blackjack_partner(up)) else NO_RANK

    return np.array([(up - 1, plan_number(up, hit_soft_17), ruled_out(up)) for up in ups], np.int64)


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
    rules: Rules, dealers: Dealers, shoe: Ints, start: int, wanted: Numbers, splits: SplitTerms
) -> Against:
    """For hands that `start` can become. `shoe` still holds its cards, and the upcard."""
    may_double = doubling_hands(rules.double_on)
    return Against(*value_hands(shoe, start, wanted, _UNDECIDED, may_double, *splits, *dealers))


def copying_the_dealer(rules: Rules, dealers: Dealers, shoe: Ints, wanted: Numbers) -> Floats:
    """The value of these hands against each upcard, to a player who draws by the dealer's rule."""
    values, _, _ = value_hands(shoe, EMPTY, wanted, _dealers_plays(rules), NO_DOUBLES, *NO_SPLITS, *dealers)
    return np.asarray(values[:, PLAYED])


@cache
def _dealers_plays(rules: Rules) -> Plays:
    hands = map(HandValue, TOTAL.tolist(), SOFT.tolist())
    return np.array([HIT if must_draw(hand, rules) else STAND for hand in hands], np.int8)
