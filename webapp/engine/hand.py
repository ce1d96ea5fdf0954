"""What a hand is worth. The player, the dealer and the calculator all use `value_of`."""

from functools import lru_cache

from msgspec import Struct

from webapp.engine.cards import ACE, Cards, card_value

BEST_TOTAL = 21
ACE_BONUS = 10


class HandValue(Struct, frozen=True, gc=False):
    total: int
    soft: bool
    """An ace counts 11. Two never can, as that would be 22."""

    @property
    def bust(self) -> bool:
        return self.total > BEST_TOTAL


# One move values the same few hands dozens of times.
@lru_cache(maxsize=2048)
def value_of(cards: Cards) -> HandValue:
    values = list(map(card_value, cards))
    hard_total = sum(values)
    soft = ACE in values and hard_total + ACE_BONUS <= BEST_TOTAL
    return HandValue(hard_total + ACE_BONUS if soft else hard_total, soft)


def is_natural(cards: Cards) -> bool:
    """21 on two cards. That is a blackjack unless the hand came from a split."""
    return len(cards) == 2 and value_of(cards).total == BEST_TOTAL


def counted_values(cards: Cards) -> tuple[int, ...]:
    """What each card adds to the total. In a soft hand the first ace is the 11."""
    values = list(map(card_value, cards))
    if value_of(cards).soft:
        values[values.index(ACE)] += ACE_BONUS
    return tuple(values)
