"""The counts at which the best action changes."""

from collections.abc import Iterator

import numpy as np

from webapp.odds.generated_indices import FURTHEST_INDEX
from webapp.odds.generator.counts import COUNTS
from webapp.odds.generator.curves import Curves
from webapp.odds.indices import INSURANCE, PRECEDENCE, Choice, IndexPlay


def crossings(curves: Curves) -> Iterator[IndexPlay]:
    """With every action open, and again without each of the later ones, as after a draw or a split."""
    situation = curves.situation
    if situation.row == INSURANCE:
        yield from _changes(curves, ["decline", "insure"])
        return
    actions: list[Choice] = [action for action in PRECEDENCE if action in curves.values]
    for last in range(1, len(actions)):
        for play in _changes(curves, actions[: last + 1]):
            # A pair that is not split is played as its total.
            is_its_own = not situation.row.startswith("pair") or "split" in (play.action, play.otherwise)
            if play.decides == actions[last] and is_its_own:
                yield play


def shown_counts(curves: Curves) -> list[int]:
    """As places in COUNTS. An index of -20 needs the count below it too."""
    wanted = (COUNTS >= -FURTHEST_INDEX - 1) & (COUNTS <= FURTHEST_INDEX)
    return [int(at) for at in np.flatnonzero(wanted & curves.is_sampled)]


def _changes(curves: Curves, actions: list[Choice]) -> Iterator[IndexPlay]:
    shown = shown_counts(curves)
    best = np.array([curves.values[action][shown] for action in actions]).argmax(axis=0)
    for at in np.flatnonzero(np.diff(best)).tolist():
        index, action, otherwise = int(COUNTS[shown[at + 1]]), actions[best[at + 1]], actions[best[at]]
        yield IndexPlay(curves.situation.row, curves.situation.up, index, action, otherwise)
