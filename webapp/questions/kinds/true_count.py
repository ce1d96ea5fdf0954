"""What is the true count? Divide the running count by the decks left, and make it whole."""

from collections.abc import Iterator
from functools import partial
from math import ceil, sqrt
from random import Random
from statistics import pvariance
from typing import Self

from webapp.engine.cards import DECK, Cards
from webapp.engine.count import SYSTEMS, Rounding, SystemName, true_count, whole_count
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.questions import misconceptions
from webapp.questions.items import Item, any_of
from webapp.questions.kinds.decks_left import precision
from webapp.questions.marking import NumberEntry, known_answers
from webapp.questions.model import Option, Question, QuickCase
from webapp.text import InputError, Text
from webapp.text.numbers import number, read_number, signed

_WHOLE = NumberEntry(whole=True)
_USUAL_SPREAD = 2.5
"""In standard deviations. Running counts beyond it are too rare to be worth practice."""
_PATTERNS = {
    "plus-exact": Text("Plus counts that divide exactly"),
    "minus-exact": Text("Minus counts that divide exactly"),
    "plus-whole": Text("Plus counts with a remainder"),
    "minus-whole": Text("Minus counts with a remainder"),
    "plus-part": Text("Plus counts with part of a deck"),
    "minus-part": Text("Minus counts with part of a deck"),
    "plus-small": Text("Between 0 and +1"),
    "minus-small": Text("Between −1 and 0"),
    "plus-short": Text("Plus counts with under a deck left"),
    "minus-short": Text("Minus counts with under a deck left"),
}


class TrueCount(QuickCase, frozen=True, tag="true-count"):
    title = Text("True count")
    place = 4

    running: float
    decks_left: float
    rounding: Rounding

    @classmethod
    def check_cards(cls, cards: Cards) -> None:
        raise InputError("bad_hand", Text("This kind of question has no cards. Take the hands away."))

    @classmethod
    def made_up(cls, rules: Rules, odds: Odds, dice: Random, cards: Cards | None) -> Self:
        # The usual shoe, since a single deck or a shuffling machine gives nothing worth dividing.
        return any_of(cls.items(DEFAULT_RULES), dice)

    @classmethod
    def items(
        cls, rules: Rules, system: SystemName = "hi-lo", rounding: Rounding = "floor"
    ) -> list[Item[Self]]:
        """Only for a balanced system."""
        cases: dict[str, list[Self]] = {pattern: [] for pattern in _PATTERNS}
        for running, decks_left in _usual_counts(rules, system):
            case = cls(running, decks_left, rounding)
            cases[_pattern_of(case)].append(case)
        return [
            Item(f"{rounding}:{pattern}", _PATTERNS[pattern], partial(Random.choice, seq=alike))
            for pattern, alike in cases.items()
            if alike
        ]

    @property
    def exact(self) -> float:
        return true_count(self.running, round(self.decks_left * len(DECK)))

    def ask(self) -> Question:
        exact, whole = self.exact, whole_count(self.exact, self.rounding)
        figures = {"running": signed(self.running), "decks": number(self.decks_left)}
        if round(exact, 2) == exact:
            division = Text("%(running)s ÷ %(decks)s = %(exact)s.")
        else:
            division = Text("%(running)s ÷ %(decks)s is about %(exact)s.")
        reasons = [division.filled(exact=signed(exact), **figures)]
        if whole != exact:
            reasons.append(_why_whole(exact, self.rounding).filled(whole=signed(whole)))
        if self.decks_left < 1:
            reasons.append(Text("With under a deck left, dividing takes the count further from zero."))
        errors = [
            (int(self.running), misconceptions.DEPTH_IS_NOTHING),
            (int(self.running * self.decks_left), misconceptions.MULTIPLIES),
        ]
        prompt = Text("What is the true count?")
        if self.rounding == "floor":
            errors.insert(0, (ceil(exact), misconceptions.ROUNDS_UP))
            prompt = Text(
                "Running count: %(running)s. Decks left: %(decks)s. What is the true count, rounded down?",
                **figures,
            )
        wrong = (_WHOLE.option(value, misconception=belief) for value, belief in errors)
        options = known_answers(_WHOLE.option(whole, "right"), wrong)
        return Question(prompt, options, _read_whole, reasons=tuple(reasons))


def _read_whole(typed: str) -> Option:
    if not read_number(typed).is_integer():
        raise InputError("not_whole", Text("Give the true count as a whole number."))
    return _WHOLE(typed)


def _usual_counts(rules: Rules, system: SystemName) -> Iterator[tuple[float, float]]:
    """Each running count, with the decks left, that a shoe under these rules often comes to."""
    table, tags = Table(rules), list(SYSTEMS[system].tags.values())
    unit, variance = min(abs(tag) for tag in tags if tag), pvariance(tags)
    step = round(precision(rules.decks) * len(DECK))
    for left in range(table.size - step, table.cut - 1, -step):
        deviation = sqrt(variance * left * (table.size - left) / (table.size - 1))
        for units in range(1, int(_USUAL_SPREAD * deviation / unit) + 1):
            yield units * unit, left / len(DECK)
            yield -units * unit, left / len(DECK)


def _pattern_of(case: TrueCount) -> str:
    if case.decks_left < 1:
        shape = "short"
    elif abs(case.exact) < 1:
        shape = "small"
    elif not case.decks_left.is_integer():
        shape = "part"
    else:
        shape = "exact" if case.exact.is_integer() else "whole"
    return f"{'plus' if case.running > 0 else 'minus'}-{shape}"


def _why_whole(exact: float, rounding: Rounding) -> Text:
    if rounding == "truncate":
        return Text("Without its fraction, that is %(whole)s.")
    if rounding == "round":
        is_half = abs(exact) % 1 == 0.5
        return (
            Text("A half goes away from zero, to %(whole)s.")
            if is_half
            else Text("The nearest is %(whole)s.")
        )
    if exact < 0:
        return Text("Below zero, rounding down moves away from zero, to %(whole)s.")
    return Text("Rounded down, that is %(whole)s.")
