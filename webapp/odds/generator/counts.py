"""What each count says about the unseen cards, and how often it comes up with a hand on the table."""

from dataclasses import dataclass

import numpy as np

from webapp.engine.cards import DECK, card_value
from webapp.engine.count import System
from webapp.engine.rules import Rules
from webapp.odds.generator.shoes import FURTHEST_COUNT, cards_left, tags_of
from webapp.odds.kernels.hands import Flags, Floats, Ints
from webapp.odds.model import VALUES, full_shoe
from webapp.odds.ramps import Ramp

COUNTS = np.arange(-40, 41)
"""The ends take in every count beyond them."""
_DEPTHS = 24
_CARDS_SEEN = 3
_NEAR_COUNT = 5
_POWERS = np.arange(2, 5)
_FURTHEST_CURVE = FURTHEST_COUNT + 2


@dataclass(frozen=True, slots=True)
class ByCount:
    """For one situation. Each array has a row for each of COUNTS."""

    stakes: Floats
    """How often it is met at this count, times the average bet."""
    terms: Floats
    """The average of `Counts.terms`."""
    is_sampled: Flags
    """The count can come up, and is not beyond those in the sample."""


class Counts:
    """Every running count at some evenly spread depths, with the hand and the upcard seen."""

    def __init__(self, rules: Rules, system: System, ramp: Ramp) -> None:
        self._system, self._shoe = system, np.array(full_shoe(rules.decks), float)
        tags = tags_of(system)
        of_value = np.array([[card_value(card) == value for card in DECK] for value in VALUES])
        of_value = of_value / of_value.sum(axis=1, keepdims=True)
        self._tags, self._squares = of_value @ tags, of_value @ tags**2
        self._per_card = tags.mean()
        self._bets = np.array([ramp.units(count) for count in COUNTS.tolist()])

        step = 1.0 if (tags % 1 == 0).all() else 0.5
        cells = []
        for depth in range(_DEPTHS):
            unseen = cards_left(rules, (depth + 0.5) / _DEPTHS) - _CARDS_SEEN
            middle, reach = round(-unseen * self._per_card), round(2 * FURTHEST_COUNT * unseen / len(DECK))
            running = system.pivot + middle + np.arange(-reach, reach + step, step)
            cells.append(np.array([np.full_like(running, unseen), running]))
        self._unseen, self._running = np.hstack(cells)
        # The tags of the unseen cards add up to what the running count has still to move.
        self._mean_tag = (system.pivot - self._running) / self._unseen
        self._curve = self._curve_terms(self._mean_tag).T
        self._slots = self._slot(self._running, self._unseen)

    def terms(self, unseen: Floats) -> Floats:
        """What a value is fitted to: each rank's share, the curve along the count, and the shoe's size."""
        cards = unseen.sum(axis=1, keepdims=True)
        shares = unseen / cards
        return np.hstack([shares, self._curve_terms(shares @ self._tags), len(DECK) / cards])

    def trust(self, unseen: Floats) -> Floats:
        """A value strays further from the fit in a small shoe, and at a far count."""
        cards = unseen.sum(axis=1)
        count = len(DECK) * (unseen @ self._tags / cards - self._per_card)
        return np.asarray(np.sqrt(cards) / np.hypot(1, count / _NEAR_COUNT))

    def by_count(self, held: Floats) -> ByCount:
        """`held` is by rank, with the upcard."""
        cards = (rest := self._shoe - held).sum()
        shares = rest / cards
        mean = shares @ self._tags
        variance = shares @ self._squares - mean**2
        kept = np.minimum(self._unseen / cards, 1 - 1 / cards)
        spread = variance * (1 - kept) / self._unseen
        chance = np.exp(-((self._mean_tag - mean) ** 2) / (2 * spread)) / (np.sqrt(spread) * self._unseen)
        chance /= chance.sum()
        met = self._sum(chance)

        def average(figure: Floats) -> Floats:
            return self._sum(chance * figure) / np.where(met > 0, met, 1)

        # The typical unseen cards for a count, to the second order. docs/indices.md has the formula.
        tilt, scores = (self._mean_tag - mean) / variance**0.5, (self._tags - mean) / variance**0.5
        bend = scores**2 - shares @ scores**2 - (shares @ scores**3) * scores
        bending = average(tilt**2 * (1 - 2 * kept) / (2 * (1 - kept)))
        typical = shares * (1 + np.outer(average(tilt), scores) + np.outer(bending, bend))

        before = self._slot(self._running - round(held @ self._tags * 2) / 2, self._unseen + held.sum())
        return ByCount(
            self._sum(chance * self._bets[before]),
            np.column_stack([typical, *map(average, self._curve), average(len(DECK) / self._unseen)]),
            (met > 0) & (np.abs(average(self._mean_tag) - self._per_card) * len(DECK) <= FURTHEST_COUNT),
        )

    def _curve_terms(self, mean_tag: Floats) -> Floats:
        # A polynomial goes wild beyond the sample, so there the values go on in a straight line.
        furthest = _FURTHEST_CURVE / len(DECK)
        return np.asarray(np.clip(mean_tag - self._per_card, -furthest, furthest)[:, None] ** _POWERS)

    def _slot(self, running: Floats, unseen: Floats) -> Ints:
        count = running * len(DECK) / unseen if self._system.balanced else running
        return np.asarray(np.clip(np.floor(count), COUNTS[0], COUNTS[-1]) - COUNTS[0], np.int64)

    def _sum(self, figure: Floats) -> Floats:
        return np.asarray(np.bincount(self._slots, figure, len(COUNTS)), float)
