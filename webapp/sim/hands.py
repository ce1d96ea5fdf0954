"""Numbers every hand that the rules or a chart can tell apart. Cards are values, as in the odds."""

from webapp.engine.cards import ACE
from webapp.engine.hand import BEST_TOTAL, HandValue
from webapp.odds.model import VALUES, hand_value, is_pair
from webapp.sim.kernels.layout import BUST, NATURAL

Cards = tuple[int, ...]


def _traits(cards: Cards) -> object:
    value = hand_value(cards)
    # The first card matters because split aces have rules of their own.
    return None if value.bust else (value, min(len(cards), 3), is_pair(cards), cards[0] == ACE)


def _explore() -> tuple[list[Cards], list[list[int]]]:
    examples: list[Cards] = [()]
    numbers: dict[object, int] = {}
    after: list[list[int]] = []
    for cards in examples:
        after.append([])
        for value in VALUES:
            longer = (*cards, value)
            if (traits := _traits(longer)) not in numbers:
                numbers[traits] = len(examples)
                examples.append(longer)
            after[-1].append(numbers[traits])
    return examples, after


def _score(cards: Cards, value: HandValue) -> int:
    if value.bust:
        return BUST
    return NATURAL if len(cards) == 2 and value.total == BEST_TOTAL else value.total


EXAMPLES, AFTER = _explore()
"""Cards that make each hand, and the hand that each further card makes, from an ace to a ten."""
WORTH = [hand_value(cards) for cards in EXAMPLES]
SCORES = list(map(_score, EXAMPLES, WORTH))
