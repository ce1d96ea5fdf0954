"""Supplies the randomness that the engine does without."""

import random
import secrets
from dataclasses import dataclass
from math import factorial

from webapp.engine.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class Shuffler:
    """The system's secure randomness, unless there is a seed. `stack` goes on top of the first shoe."""

    seed: str | None = None
    stack: Cards = ()

    def order(self, cards: Cards, shoe_number: int) -> Cards:
        top = self.stack if shoe_number == 0 else ()
        rest = list(cards)
        for card in top:
            rest.remove(card)
        if self.seed is None:
            return (*top, *_securely_shuffled(rest))
        # Each shoe is seeded by its number, so a restart does not disturb the series.
        random.Random(f"{self.seed}:{shoe_number}").shuffle(rest)
        return (*top, *rest)


def _securely_shuffled(cards: list[Card]) -> list[Card]:
    """One secure draw chooses among all the orders, where `shuffle` would ask the system for each card."""
    choice = secrets.randbelow(factorial(len(cards)))
    shuffled = []
    while cards:
        choice, place = divmod(choice, len(cards))
        shuffled.append(cards.pop(place))
    return shuffled
