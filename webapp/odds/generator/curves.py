"""What each action is worth at each count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from webapp.engine.cards import ACE, TEN, Composition
from webapp.engine.rules import Rules
from webapp.odds.generator.counts import Counts
from webapp.odds.generator.situations import Situation, Situations, Valued, chances_after_splits
from webapp.odds.indices import INSURANCE, Choice
from webapp.odds.kernels.hands import Flags, Floats
from webapp.odds.model import VALUES, full_shoe, legal_actions
from webapp.odds.openings import ACTIONS


@dataclass(frozen=True, slots=True)
class Curves:
    """Each array has an entry for each of COUNTS."""

    situation: Situation
    values: dict[Choice, Floats]
    """For each legal action."""
    stakes: Floats
    """The units a round that are bet on this situation at this count."""
    is_sampled: Flags


def fitted_curves(
    rules: Rules, situations: Situations, counts: Counts, sample: Sequence[tuple[Composition, Valued]]
) -> list[Curves]:
    """A value is nearly linear in the ranks' shares, so a fit to those cancels the sample's luck."""
    shoes = np.array([shoe for shoe, _ in sample])
    chances, held, values = (
        np.stack([getattr(valued, name) for _, valued in sample], axis=1)
        for name in ("chance", "held", "values")
    )
    off_the_top = situations.valued(full_shoe(rules.decks))
    after_splits = chances_after_splits(rules, situations.chart)
    curves = []
    for at, situation in enumerate(situations.all):
        if not off_the_top.chance[at]:
            continue
        weights = (np.sqrt(chances[at]) * counts.trust(shoes - held[at]))[:, None]
        fit = np.linalg.lstsq(weights * counts.terms(shoes - held[at]), weights * values[at])[0]
        by_count = counts.by_count(off_the_top.held[at])
        *actions, split_once, split_to_limit = (by_count.terms @ fit).T
        worth = dict(zip(ACTIONS, actions, strict=True))
        # A counter chooses whether to resplit by the count, and not by the very cards left.
        worth["split"] = np.maximum(split_once, split_to_limit)
        met = [(situation, off_the_top.chance[at])]
        if situation.is_first_decision and (chance := after_splits.get((situation.row, situation.up))):
            # The example's last card leads, since a split ace would have other rules.
            met.append((replace(situation, example=situation.example[::-1], hands=2), chance))
        for each, chance in met:
            legal = legal_actions(rules, each.example, each.up, each.hands)
            worths: dict[Choice, Floats] = {action: worth[action] for action in legal}
            curves.append(Curves(each, worths, chance * by_count.stakes, by_count.is_sampled))
    return curves


def insurance_curves(rules: Rules, counts: Counts) -> Curves:
    """Insurance needs no sample, since its value follows from the share of tens."""
    shoe = np.array(full_shoe(rules.decks), float)
    ace = np.array(VALUES) == ACE
    by_count = counts.by_count(ace + 2 * (shoe - ace) / (shoe.sum() - 1))
    insuring = (3 * by_count.terms[:, TEN - 1] - 1) / 2
    return Curves(
        Situation(INSURANCE, ACE, ()),
        {"insure": insuring, "decline": np.zeros_like(insuring)},
        shoe[ACE - 1] / shoe.sum() * by_count.stakes,
        by_count.is_sampled,
    )
