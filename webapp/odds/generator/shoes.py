"""The sample of shoes that a list is made from. It is the same every time."""

from random import Random

import numpy as np

from webapp.engine.cards import DECK, Composition, card_value
from webapp.engine.count import System
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.odds.generated_indices import FURTHEST_INDEX
from webapp.odds.kernels.hands import Floats
from webapp.odds.model import VALUES

SHOES = 128
FEWEST_CARDS = 20
"""With fewer, too many hands would run out of cards. A deeper cut is taken to end here."""
FURTHEST_COUNT = FURTHEST_INDEX + 2
"""As a true count. The sample reaches a little past the last index."""
_GOLDEN_RATIO = (5**0.5 - 1) / 2
_RANK = np.array([card_value(card) - 1 for card in DECK])


def tags_of(system: System) -> Floats:
    return np.array([system.tags[card] for card in DECK], float)


def cards_left(rules: Rules, share: float) -> int:
    """When this share of the way to the cut card has been dealt."""
    table = Table(rules)
    return round(table.size - share * (table.size - max(table.cut, FEWEST_CARDS)))


def sample_shoe(rules: Rules, system: System, number: int) -> Composition:
    """Depths and counts are spread evenly. Left to chance, nearly all the counts would be near 0."""
    dice, dealt = Random(number), (number + 0.5) / SHOES
    ranks, tags = np.tile(_RANK, rules.decks), np.tile(tags_of(system), rules.decks)
    left = cards_left(rules, dealt)
    count = FURTHEST_COUNT * (2 * (number * _GOLDEN_RATIO % 1) - 1)
    # This much favour gives about that count. Early in a shoe it falls short, as a real count does.
    favour = -count / len(DECK) / tags.var() / max(1 - left / len(tags), 0.3)
    while True:
        # The standard library promises the same numbers in every version, and NumPy does not.
        luck = np.array([dice.random() for _ in tags])
        kept = np.argsort(favour * tags + np.log(luck / (1 - luck)))[-left:]
        if (shoe := np.bincount(ranks[kept], minlength=len(VALUES))).all():
            return tuple(shoe.tolist())
