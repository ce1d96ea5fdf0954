"""Numbers every set of cards that can be gone when the dealer draws, so that each is worked out once.

Such a *removal* is a hand, which keeps its own number, or a split hand with some more of its pair cards.
"""

import numpy as np

from webapp.engine.hand import BEST_TOTAL
from webapp.odds.kernels.hands import BASE, CODE, HAND_COUNT, HELD, RANKS

MOST_PAIR_CARDS = 5
"""Beside a split hand's own: the other half of the pair, and four that resplitting looks at."""
MOST_GONE = BEST_TOTAL + MOST_PAIR_CARDS

_PAIR_CARDS = np.outer(float(BASE) ** np.arange(RANKS), 1 + np.arange(MOST_PAIR_CARDS))
_AFTER_SPLITS = (CODE + _PAIR_CARDS[..., None]) * (HELD.T[:, None] > 0)
_CODES = np.append(CODE, _AFTER_SPLITS)
_, _FIRST_SEEN, _ALIKE = np.unique(_CODES, return_index=True, return_inverse=True)
_NUMBERS = _FIRST_SEEN.argsort().argsort().astype(np.uint16)

REMOVAL_CODES = _CODES[np.sort(_FIRST_SEEN)]
"""By removal, its cards as in CODE."""
SPLIT_REMOVALS = _NUMBERS[_ALIKE[HAND_COUNT:]].reshape(_AFTER_SPLITS.shape)
"""By the rank that is split, by its further cards less one, and by a hand that holds that rank."""
