"""A chance as it is counted by hand. It is never reduced, so that both counts stay in view."""

from collections.abc import Collection
from dataclasses import dataclass

from webapp.engine.cards import DECK, Cards, card_value


@dataclass(frozen=True, slots=True)
class Chance:
    ways: int
    among: int

    def __str__(self) -> str:
        return f"{self.ways}/{self.among}"

    def __float__(self) -> float:
        return self.ways / self.among

    def __mul__(self, other: "Chance") -> "Chance":
        return Chance(self.ways * other.ways, self.among * other.among)

    def __add__(self, other: "Chance") -> "Chance":
        """For paths of one tree, which are counted among the same outcomes."""
        assert self.among == other.among
        return Chance(self.ways + other.ways, self.among)

    @property
    def opposite(self) -> "Chance":
        return Chance(self.among - self.ways, self.among)


def deck_without(gone: Cards) -> Cards:
    return tuple(card for card in DECK if card not in gone)


def chance_of(values: Collection[int], gone: Cards = ()) -> Chance:
    """That a card from what is left of one deck has one of the values."""
    left = deck_without(gone)
    return Chance(sum(card_value(card) in values for card in left), len(left))
