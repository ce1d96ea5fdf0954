"""Cards and their values. A card is its code, such as "AS" or "10H"."""

from collections.abc import Iterable
from typing import NewType

Card = NewType("Card", str)
Cards = tuple[Card, ...]
Composition = tuple[int, ...]
"""Ten counts of cards by value: aces, 2 to 9, then tens."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
ACE = 1
TEN = 10


def rank_of(card: Card) -> str:
    return card[:-1]


_VALUES = {card: min(RANKS.index(rank_of(card)) + 1, TEN) for card in DECK}
card_value = _VALUES.__getitem__
"""1 to 10. An ace is 1 here; whether it counts 11 depends on the hand."""


def blackjack_partner(value: int) -> int | None:
    """The value that makes a blackjack with this one, and so the one that a dealer peeks for."""
    return ACE + TEN - value if value in (ACE, TEN) else None


def composition(cards: Iterable[Card]) -> Composition:
    return tuple(map(bytes(map(card_value, cards)).count, range(ACE, TEN + 1)))
