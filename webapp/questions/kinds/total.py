"""What does this hand add up to?"""

import re
from dataclasses import replace
from functools import partial
from random import Random
from typing import Self

from webapp.coach.words import kind_and_total
from webapp.engine.cards import Cards
from webapp.engine.hand import HandValue, value_of
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.questions import hands
from webapp.questions.items import any_of
from webapp.questions.marking import NumberEntry, known_answers
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Option, Question, QuickCase
from webapp.text import InputError, Text
from webapp.text.numbers import plain_signs, read_number

_NAMED_HAND = re.compile(r"(?P<before>soft|hard|s|h)? ?(?P<total>[^a-z]*?) ?(?P<after>soft|hard|s|h)?")
_BELIEVABLE = range(2, 61)
"""Anything else is a typing error, not a wrong sum."""


class Total(QuickCase, frozen=True, omit_defaults=True, tag="total"):
    title = Text("Name the total")
    place = 2

    cards: Cards
    soft_or_hard: bool = True
    """Whether the answer has to say that too, as in "soft 17"."""

    @classmethod
    def check_cards(cls, cards: Cards) -> None:
        hands.in_play(cards)

    @classmethod
    def made_up(cls, rules: Rules, odds: Odds, dice: Random, cards: Cards | None) -> Self:
        make = partial(cls, soft_or_hard=False)
        return any_of(hands.hands_to_name(make), dice) if cards is None else make(hands.in_play(cards))

    def ask(self) -> Question:
        hand, errors = value_of(self.cards), list(hands.wrong_totals(self.cards))
        entry = NumberEntry(whole=True, with_sign=False)
        wrong = [entry.option(total, "mistake", belief, remark) for total, belief, remark in errors]
        question = Question(
            Text("What is this hand’s total?"),
            known_answers(entry.option(hand.total, "right"), wrong),
            entry,
            self.cards,
            reasons=hands.working(self.cards),
        )
        if not self.soft_or_hard:
            return question
        other_kind = HandValue(hand.total, not hand.soft)
        wrong = [_named(other_kind, hands.behind_wrong_kind(self.cards), Text("Your sum is right."))]
        wrong += [
            _named(HandValue(total, soft), belief, remark)
            for total, belief, remark in errors
            for soft in (True, False)
        ]
        options = known_answers(replace(_named(hand), verdict="right"), wrong)
        return replace(question, prompt=Text("What is this hand?"), options=options, read=_read_hand)


def _named(hand: HandValue, misconception: Misconception | None = None, remark: Text | None = None) -> Option:
    key = f"{'soft' if hand.soft else 'hard'} {hand.total}"
    return Option(key, kind_and_total(hand), "mistake", misconception, remark)


def _read_hand(typed: str) -> Option:
    """Takes "soft 17", "17 h" and the like."""
    parts = _NAMED_HAND.fullmatch(plain_signs(typed).lower())
    try:
        total = read_number(parts["total"] if parts else "")
    except InputError:
        total = 0
    if not parts or total not in _BELIEVABLE:
        raise InputError("not_a_total", Text("Give the total first, such as 17. Then choose Soft or Hard."))
    kinds = {word[0] for word in (parts["before"], parts["after"]) if word}
    if len(kinds) != 1:
        raise InputError("soft_or_hard", Text("Is that soft or hard? Choose one."))
    return _named(HandValue(int(total), soft=kinds == {"s"}))
