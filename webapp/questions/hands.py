"""Hands to name: how they are dealt, how they add up, and how people misread them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from webapp.engine.calculator import report_on
from webapp.engine.cards import ACE, DECK, Cards, card_value
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, HandValue, is_natural, value_of
from webapp.questions import misconceptions
from webapp.questions.items import Item
from webapp.questions.misconceptions import Misconception
from webapp.text import InputError, Text

Made = TypeVar("Made")


@dataclass(frozen=True, slots=True)
class _Pattern:
    label: Text
    sizes: tuple[int, ...]
    aces: tuple[int, ...]
    soft: bool


_PATTERNS = {
    "two-cards": _Pattern(Text("Two cards, no ace"), (2,), (0,), soft=False),
    "no-ace": _Pattern(Text("Several cards, no ace"), (3, 4, 5), (0,), soft=False),
    "ace-and-one": _Pattern(Text("An ace and one card"), (2,), (1,), soft=True),
    "still-soft": _Pattern(Text("An ace that still counts 11"), (3, 4), (1,), soft=True),
    "dropped": _Pattern(Text("An ace that has dropped to 1"), (3,), (1,), soft=False),
    "long-dropped": _Pattern(Text("A long hand with an ace"), (4, 5), (1,), soft=False),
    "aces-soft": _Pattern(Text("Several aces, one as 11"), (2, 3, 4), (2, 3), soft=True),
    "aces-hard": _Pattern(Text("Several aces, all as 1"), (3, 4, 5), (2, 3), soft=False),
}
_ACES = [card for card in DECK if card_value(card) == ACE]
_OTHERS = [card for card in DECK if card_value(card) != ACE]
_COURT_EXTRA = {"J": 1, "Q": 2, "K": 3}


@dataclass(frozen=True, slots=True)
class HandTotal:
    """What a hand's badge shows."""

    total: int
    soft: bool
    blackjack: bool
    bust: bool


def hand_total(cards: Cards) -> HandTotal:
    value = value_of(cards)
    return HandTotal(value.total, value.soft, is_natural(cards), value.bust)


def hands_to_name(make: Callable[[Cards], Made]) -> list[Item[Made]]:
    return [Item(key, pattern.label, partial(_deal, make, pattern)) for key, pattern in _PATTERNS.items()]


def in_play(cards: Cards) -> Cards:
    """Raises InputError unless a player could be deciding on these cards."""
    if len(cards) < 2 or value_of(cards).total >= BEST_TOTAL:
        problem = Text("Give a hand of two cards or more, under 21. For the best play, add the upcard.")
        raise InputError("bad_hand", problem)
    return cards


def working(cards: Cards) -> tuple[Text, Text]:
    report = report_on(cards)
    addition = " + ".join(map(str, report.working[-1].values))
    return Text("%(addition)s = %(total)s.", addition=addition, total=report.total), report.explanation


def wrong_totals(cards: Cards) -> Iterator[tuple[int, Misconception, Text | None]]:
    """Each total that a misconception leads to, with the remark that it gets."""
    hand = value_of(cards)
    if hand.soft:
        yield hand.total - ACE_BONUS, misconceptions.ACE_ALWAYS_ONE, misconceptions.ACE_ALWAYS_ONE.correction
    if aces_in(cards) > hand.soft:
        belief = misconceptions.TWO_ELEVENS if hand.soft else misconceptions.SOFT_STAYS_SOFT
        yield hand.total + ACE_BONUS, belief, Text("That would be over 21, so an ace drops to 1.")
    court_extra = sum(_COURT_EXTRA.get(card[0], 0) for card in cards)
    yield hand.total + court_extra, misconceptions.COURT_CARDS_RISE, None


def behind_wrong_kind(cards: Cards) -> Misconception:
    """Why someone would call this hand soft if it is hard, or hard if it is soft."""
    if not aces_in(cards):
        return misconceptions.LOW_IS_SOFT
    if not value_of(cards).soft:
        return misconceptions.SOFT_STAYS_SOFT if value_of(cards[:-1]).soft else misconceptions.ANY_ACE_IS_SOFT
    if len(cards) == 2:
        return misconceptions.ACE_ALWAYS_ONE
    return misconceptions.TWO_CARDS_ONLY if aces_in(cards[:2]) else misconceptions.HARD_STAYS_HARD


def aces_in(cards: Cards) -> int:
    return sum(card_value(card) == ACE for card in cards)


def _deal(make: Callable[[Cards], Made], pattern: _Pattern, dice: Random) -> Made:
    while True:
        size, aces = dice.choice(pattern.sizes), dice.choice(pattern.aces)
        drawn = dice.sample(_ACES, aces) + dice.sample(_OTHERS, max(size - aces, 0))
        cards = tuple(dice.sample(drawn, len(drawn)))
        hand = value_of(cards)
        worth_drawing = all(_worth_a_card(value_of(cards[:held])) for held in range(2, len(cards)))
        if hand.soft == pattern.soft and hand.total < BEST_TOTAL and worth_drawing:
            return make(cards)


def _worth_a_card(hand: HandValue) -> bool:
    return hand.total <= (18 if hand.soft else 16)
