"""The counts at which the best action changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from webapp.odds.generated_indices import FURTHEST_INDEX
from webapp.odds.generator.counts import COUNTS
from webapp.odds.generator.curves import Curves
from webapp.odds.indices import PRECEDENCE, Choice, IndexPlay
from webapp.odds.kernels.hands import Floats


def crossings(alike: Sequence[Curves]) -> dict[IndexPlay, Curves]:
    """The plays on one total against one upcard, each with the curves in which it crosses."""
    found: dict[IndexPlay, Curves] = {}
    for dealt in (each for each in alike if each.situation.is_first_decision):
        row = dealt.situation.row
        same_row = [each for each in alike if each.situation.row == row]
        actions: list[Choice] = [
            action for action in ("decline", "insure", *PRECEDENCE) if action in dealt.values
        ]
        # With every action open, and without each of the later ones, as after a draw or a split.
        for last in range(1, len(actions)):
            curves = _pooled(same_row) if actions[last] == "stand" else dealt
            for play in _changes(curves, actions[: last + 1]):
                # A pair that is not split is played as its total.
                is_its_own = not row.startswith("pair") or "split" in (play.action, play.otherwise)
                if play.decides == actions[last] and is_its_own:
                    found[play] = curves
    return found


def _pooled(same_row: list[Curves]) -> Curves:
    """Hitting and standing on a total with any number of cards, since one index serves them all."""
    weights = [each.stakes.sum() for each in same_row]
    values: dict[Choice, Floats] = {
        action: np.average([each.values[action] for each in same_row], axis=0, weights=weights)
        for action in PRECEDENCE[:2]
    }
    return replace(same_row[0], values=values)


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
