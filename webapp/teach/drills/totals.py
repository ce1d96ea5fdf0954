"""Name the total: how much, and soft or hard."""

import re
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import Struct

from webapp.engine.calculator import HandReport, WorkingLine, calculate
from webapp.engine.cards import ACE, DECK, Cards, card_value
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, HandValue, counted_values, value_of
from webapp.engine.numbers import plain_signs, read_number
from webapp.engine.text import InputError, Text
from webapp.teach.drills.items import Item, Marking, marked
from webapp.teach.words import kind_and_total

_ANSWER = re.compile(r"(?P<before>soft|hard|s|h)? ?(?P<total>[^a-z]*?) ?(?P<after>soft|hard|s|h)?")
_BELIEVABLE = range(2, 61)
"""Anything else is a slip of the thumb, not a wrong sum."""


class TotalQuestion(Struct, frozen=True, tag="total"):
    cards: Cards


@dataclass(frozen=True, slots=True)
class TotalWorking:
    hand: HandValue
    values: tuple[int, ...]
    lines: tuple[WorkingLine, ...]


@dataclass(frozen=True, slots=True)
class _Kind:
    label: Text
    sizes: tuple[int, ...]
    aces: tuple[int, ...]
    soft: bool


_KINDS = {
    "two-cards": _Kind(Text("Two cards, no ace"), (2,), (0,), soft=False),
    "no-ace": _Kind(Text("Several cards, no ace"), (3, 4, 5), (0,), soft=False),
    "ace-and-one": _Kind(Text("An ace and one card"), (2,), (1,), soft=True),
    "still-soft": _Kind(Text("An ace that still counts 11"), (3, 4), (1,), soft=True),
    "dropped": _Kind(Text("An ace that has dropped to 1"), (3,), (1,), soft=False),
    "long-dropped": _Kind(Text("A long hand with an ace"), (4, 5), (1,), soft=False),
    "aces-soft": _Kind(Text("Several aces, one as 11"), (2, 3, 4), (2, 3), soft=True),
    "aces-hard": _Kind(Text("Several aces, all as 1"), (3, 4, 5), (2, 3), soft=False),
}
_ACES = [card for card in DECK if card_value(card) == ACE]
_OTHERS = [card for card in DECK if card_value(card) != ACE]


def items() -> list[Item[TotalQuestion]]:
    return [Item(key, kind.label, partial(_ask, kind)) for key, kind in _KINDS.items()]


def mark(question: TotalQuestion, typed: str) -> Marking:
    """Takes "soft 17", "17 h" and the like. Raises InputError, which means ask again, for anything else."""
    given, report = _read_total(typed), calculate(" ".join(question.cards), decks=1)
    hand = value_of(question.cards)
    working = TotalWorking(hand, counted_values(question.cards), report.working)
    reasons = [*filter(None, [_slip(report, given)]), report.explanation]
    return marked(given == hand, kind_and_total(hand), kind_and_total(given), reasons, working)


def _ask(kind: _Kind, dice: Random) -> TotalQuestion:
    while True:
        size, aces = dice.choice(kind.sizes), dice.choice(kind.aces)
        drawn = dice.sample(_ACES, aces) + dice.sample(_OTHERS, max(size - aces, 0))
        cards = tuple(dice.sample(drawn, len(drawn)))
        hand = value_of(cards)
        worth_drawing = all(_worth_a_card(value_of(cards[:held])) for held in range(2, len(cards)))
        if hand.soft == kind.soft and hand.total < BEST_TOTAL and worth_drawing:
            return TotalQuestion(cards)


def _worth_a_card(hand: HandValue) -> bool:
    return hand.total <= (18 if hand.soft else 16)


def _read_total(typed: str) -> HandValue:
    parts = _ANSWER.fullmatch(plain_signs(typed).lower())
    try:
        total = read_number(parts["total"] if parts else "")
    except InputError:
        total = 0
    if not parts or total not in _BELIEVABLE:
        raise InputError("not_a_total", Text("Give the total first, such as 17. Then choose Soft or Hard."))
    kinds = {word[0] for word in (parts["before"], parts["after"]) if word}
    if len(kinds) != 1:
        raise InputError("soft_or_hard", Text("Is that soft or hard? Choose one."))
    return HandValue(int(total), soft=kinds == {"s"})


def _slip(report: HandReport, given: HandValue) -> Text | None:
    if report.soft and given.total == report.total - ACE_BONUS:
        return Text("An ace counts 11 whenever that fits.")
    if report.aces_as_one and given.total == report.total + ACE_BONUS:
        return Text("That would be over 21, so an ace drops to 1.")
    if given.total == report.total and given.soft != report.soft:
        return Text("Your sum is right.")
    return None
