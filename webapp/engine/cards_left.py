"""The cards that are unseen, and what each would do to the hand in play. It gives the count away."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import (
    DECK,
    TEN,
    Card,
    Cards,
    Composition,
    blackjack_partner,
    card_value,
    composition,
)
from webapp.engine.hand import value_of

Draw = Literal["bust", "worse", "safe"]
"""`worse` leaves a lower total, which only a soft hand can get."""

_ONE_OF_EACH = DECK[:TEN]
_ONE_DECK = composition(DECK)


class CardsLeft(Struct, frozen=True, gc=False):
    unseen: Composition
    """The hole card is among these."""
    fresh: Composition
    draws: tuple[Draw, ...] = ()
    """By value, like the other two. Empty unless a hand is in play."""
    soft: bool = False
    ruled_out: int | None = None
    """The value that the dealer's peek has shown the hole card not to be."""

    def cards_that(self, draw: Draw) -> int:
        return sum(count for count, each in zip(self.unseen, self.draws, strict=True) if each == draw)


def cards_left(
    unseen: Composition, decks: int, held: Cards = (), peeked_under: Card | None = None
) -> CardsLeft:
    fresh = tuple(decks * count for count in _ONE_DECK)
    if not held:
        return CardsLeft(unseen, fresh)
    ruled_out = blackjack_partner(card_value(peeked_under)) if peeked_under else None
    return CardsLeft(unseen, fresh, draws_to(held), value_of(held).soft, ruled_out)


@lru_cache(maxsize=2048)
def draws_to(held: Cards) -> tuple[Draw, ...]:
    total, afterwards = value_of(held).total, (value_of((*held, card)) for card in _ONE_OF_EACH)
    return tuple("bust" if each.bust else "worse" if each.total < total else "safe" for each in afterwards)
