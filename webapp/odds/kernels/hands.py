"""Every hand that is not bust, as a graph. The order of a hand's cards does not matter.

A hand is numbered after all the hands that lead to it, so one pass backwards values them all.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from webapp.engine.hand import BEST_TOTAL
from webapp.odds.model import VALUES, hand_value

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Numbers = NDArray[np.uint16]
Flags = NDArray[np.bool_]
Plays = NDArray[np.int8]

RANKS = len(VALUES)


def _all_hands() -> list[tuple[int, ...]]:
    hands: list[tuple[int, ...]] = [()]
    for hand in hands:
        lowest, room = max(hand, default=1), BEST_TOTAL - sum(hand)
        hands.extend((*hand, value) for value in VALUES if lowest <= value <= room)
    # By points, so that neighbours have as many safe draws, and the processor can foresee each loop's end.
    return sorted(hands, key=sum)


_HANDS = _all_hands()
_NUMBERS = {hand: number for number, hand in enumerate(_HANDS)}
HAND_COUNT = len(_HANDS)
BUSTED = HAND_COUNT


def hand_number(cards: Iterable[int]) -> int:
    return _NUMBERS.get(tuple(sorted(cards)), BUSTED)


EMPTY = hand_number(())
SIZE = np.array([len(hand) for hand in _HANDS], np.int8)
TOTAL = np.array([hand_value(hand).total for hand in _HANDS], np.int8)
POINTS = np.array([sum(hand) for hand in _HANDS], np.int8)
"""With an ace as 1."""
SOFT = np.array([hand_value(hand).soft for hand in _HANDS], np.bool_)
SAFE_RANKS = np.minimum(RANKS, BEST_TOTAL - POINTS)
"""How many ranks, from the ace up, the hand can draw without a bust."""
HELD = np.array([[hand.count(value) for value in VALUES] for hand in _HANDS], np.int8)
"""HELD[hand, rank]: how many cards of that rank the hand holds."""
BASE = 32
CODE = HELD @ float(BASE) ** np.arange(RANKS)
"""HELD as one number, with a digit for each rank."""
AFTER = np.array([[hand_number((*hand, value)) for value in VALUES] for hand in _HANDS], np.uint16)
"""AFTER[hand, rank]: the hand after drawing that rank, or BUSTED. Unsigned, as numba then skips a check."""
EVERY_HAND = np.arange(HAND_COUNT, dtype=np.uint16)


def only(hand: int) -> Numbers:
    return EVERY_HAND[hand : hand + 1]
