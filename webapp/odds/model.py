"""The questions that the odds engine takes and the answers it gives, free of numba and NumPy.

Cards are values here: an ace is 1 and every ten-valued card is 10.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import ACE, DECK, TEN, Composition
from webapp.engine.hand import BEST_TOTAL, HandValue, value_of
from webapp.engine.rules import Rules

Action = Literal["stand", "hit", "double", "split", "surrender"]
VALUES = range(ACE, TEN + 1)
_A_CARD_OF = dict(zip(VALUES, DECK[:TEN], strict=True))


class Position(Struct, frozen=True):
    """A decision as the player sees it. Where the dealer peeks, the peek found no blackjack."""

    player: tuple[int, ...]
    """After a split, the card that was split comes first."""
    up: int
    unseen: Composition
    """The hole card is among these."""
    hands: int = 1
    """Above 1, this hand came from a split and the seat now has that many hands."""


class DealerOutcomes(Struct, frozen=True):
    """The chance of each final hand of the dealer's."""

    p17: float
    p18: float
    p19: float
    p20: float
    p21: float
    blackjack: float
    bust: float

    @property
    def by_total(self) -> dict[int, float]:
        return {17: self.p17, 18: self.p18, 19: self.p19, 20: self.p20, 21: self.p21}


class HandOdds(Struct, frozen=True):
    ev: dict[Action, float]
    """The value of each legal action, in units of the hand's first bet."""
    best: Action
    bust_chance: float
    """On the next card."""
    dealer: DealerOutcomes
    """If the player takes no more cards."""


@dataclass(frozen=True, slots=True)
class EdgeParts:
    """They add up to the edge. Each is what it adds to best play with only those before it."""

    copying: float
    """Playing by the dealer's rule, with a blackjack paid even money. It loses when both would bust."""
    standing: float
    """Choosing when to hit and when to stand."""
    doubling: float
    """On the first two cards."""
    splitting: float
    """With any doubles after the split."""
    surrender: float
    blackjack: float
    """What a blackjack pays above even money."""


@dataclass(frozen=True, slots=True)
class Prospects:
    """What some unseen cards hold for the next round, before it is dealt."""

    edge: float
    parts: EdgeParts
    blackjack: float
    """The chance of being dealt one."""
    dealer_bust: float
    """If the dealer plays the hand out, and the player takes no card."""


@dataclass(frozen=True, slots=True)
class ChartCell:
    hand: str
    """Such as "hard 16", "soft 18", "pair 8", "pair A" or "pair T"."""
    up: str
    """One of "A", "2" to "9" and "T"."""
    action: Action
    fallback: Action | None
    """The play when `action` is not allowed. None for hit and stand."""
    ev: dict[Action, float]
    margin: float
    """The lead of `action` over the next best."""


@dataclass(frozen=True)
class Chart:
    cells: tuple[ChartCell, ...]
    """Hard 5 to 19, soft 13 to 20 and the pairs, each against A, 2 to 9 and T."""
    extra: tuple[ChartCell, ...]
    """Hard 4, hard 20 and soft 12. Charts leave them out, as two cards make them only as pairs."""

    @cached_property
    def at(self) -> dict[tuple[str, str], ChartCell]:
        """Every cell, by its `hand` and `up`."""
        return {(cell.hand, cell.up): cell for cell in (*self.cells, *self.extra)}


def value_name(value: int) -> str:
    """A card value as charts spell it."""
    return {ACE: "A", TEN: "T"}.get(value, str(value))


def hand_value(player: Sequence[int]) -> HandValue:
    return value_of(tuple(map(_A_CARD_OF.__getitem__, player)))


def is_pair(player: Sequence[int]) -> bool:
    return len(player) == 2 and player[0] == player[1]


def legal_actions(rules: Rules, player: Sequence[int], up: int, hands: int = 1) -> tuple[Action, ...]:
    """What the rules allow a player who has chips enough."""
    value = hand_value(player)
    if value.total >= BEST_TOTAL:
        return ("stand",)
    two_cards, was_split = len(player) == 2, hands > 1
    split_ace = was_split and player[0] == ACE
    may_double = two_cards and not split_ace and (rules.double_after_split or not was_split)
    allowed: dict[Action, bool] = {
        "stand": True,
        "hit": rules.hit_split_aces or not split_ace,
        "double": may_double and rules.allows_double_on(value.total, value.soft),
        "split": is_pair(player) and hands < rules.max_hands and (rules.resplit_aces or not split_ace),
        "surrender": two_cards and not was_split and rules.allows_surrender_against(up),
    }
    return tuple(action for action, legal in allowed.items() if legal)


def full_shoe(decks: int) -> Composition:
    return (4 * decks,) * 9 + (16 * decks,)


def blackjack_chance(shoe: Composition) -> float:
    return shoe[ACE - 1] * shoe[TEN - 1] / comb(sum(shoe), 2)


def without(shoe: Composition, cards: Sequence[int]) -> Composition:
    left = list(shoe)
    for value in cards:
        left[value - 1] -= 1
    return tuple(left)
