"""Decides when a shoe is too short to give an answer."""

from collections.abc import Callable
from functools import cache
from math import isclose

from webapp.engine.cards import TEN, Composition
from webapp.engine.hand import BEST_TOTAL
from webapp.engine.rules import Rules
from webapp.odds.kernels.dealer import dealer_chances
from webapp.odds.kernels.dealer_plan import LOWEST_STAND, RUNS_DRY
from webapp.odds.kernels.hands import AFTER, BUSTED, hand_number
from webapp.odds.kernels.player import DOUBLE, STAND
from webapp.odds.model import VALUES, blackjack_cards, shoe_too_short, without
from webapp.odds.play import dealer_for, pool_of
from webapp.odds.splits import split_hand_plays

_ALWAYS_ENOUGH = 6 * TEN + BEST_TOTAL + LOWEST_STAND + TEN
"""Points for a pair, the four more pair cards that resplitting looks at, one hand, the dealer and a spare."""


def points(unseen: Composition) -> int:
    return sum(value * count for value, count in zip(VALUES, unseen, strict=True))


def certain_values(unseen: Composition, evaluate: Callable[[float], list[float]]) -> list[float]:
    """`evaluate` takes what a bet pays if the cards run out. Raises InputError if that makes a difference.

    So running out does no harm on a line that nobody would take even if it were sure to win.
    """
    lowest = evaluate(-1.0)
    if points(unseen) < _ALWAYS_ENOUGH:
        highest = evaluate(1.0)
        if not all(isclose(low, high, abs_tol=1e-11) for low, high in zip(lowest, highest, strict=True)):
            raise shoe_too_short()
    return lowest


def check_split_lasts(rules: Rules, up: int, unseen: Composition, pair: int) -> None:
    """Raises InputError if the cards last for either split hand and the dealer, but not for all three."""
    highest = max(value for value in VALUES if unseen[value - 1])
    if points(unseen) > 2 * (BEST_TOTAL - 1 + highest - pair) + LOWEST_STAND - up:
        return
    dealer = dealer_for(rules, up, dry=-1.0)
    plays, start = split_hand_plays(rules, dealer, unseen, pair), hand_number((pair,))

    @cache
    def runs_dry(shoe: Composition, hand: int, done: bool, waiting: bool, live: bool) -> bool:
        """`waiting`: the second hand is still to play. `live`: a finished hand needs the dealer to draw."""
        if dealer.peek and blackjack_cards(up, shoe) == sum(shoe):
            return False  # The peek has ruled this line out.
        if hand != BUSTED and not done and plays[hand] != STAND:
            return sum(shoe) <= dealer.peek or any(
                runs_dry(without(shoe, (value,)), int(after), plays[hand] == DOUBLE, waiting, live)
                for value, after in zip(VALUES, AFTER[hand], strict=True)
                if shoe[value - 1]
            )
        live = live or hand != BUSTED
        if waiting:
            return runs_dry(shoe, start, False, False, live)
        return live and bool(dealer_chances(pool_of(shoe), sum(shoe), dealer.plan)[RUNS_DRY] > 0)

    if runs_dry(unseen, start, False, True, False):
        raise shoe_too_short()
