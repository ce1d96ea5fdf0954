"""True count: divide the running count by the decks left, and make it whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random
from statistics import pvariance

from msgspec import Struct

from webapp.engine.cards import DECK
from webapp.engine.count import SYSTEMS, Rounding, SystemName, true_count, whole_count
from webapp.engine.numbers import number, read_number, signed
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.teach.drills.decks_left import precision
from webapp.teach.drills.items import Item, Marking, marked

HOW: dict[Rounding, Text] = {
    "floor": Text("Divide, then round down: +2.7 gives +2, and −1.2 gives −2."),
    "truncate": Text("Divide, then drop the fraction: +2.7 gives +2, and −1.2 gives −1."),
    "round": Text("Divide, then round to the nearest: +2.7 gives +3, and −1.5 gives −2."),
}
_USUAL_SPREAD = 2.5
"""In standard deviations. Running counts beyond it are too rare to be worth practice."""
_KINDS = {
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


class TrueCountQuestion(Struct, frozen=True, tag="true-count"):
    running: float
    decks_left: float
    rounding: Rounding

    @property
    def exact(self) -> float:
        return true_count(self.running, round(self.decks_left * len(DECK)))


@dataclass(frozen=True, slots=True)
class Division:
    exact: float
    whole: int


def items(
    rules: Rules, system: SystemName = "hi-lo", rounding: Rounding = "floor"
) -> list[Item[TrueCountQuestion]]:
    """Only for a balanced system."""
    questions: dict[str, list[TrueCountQuestion]] = {kind: [] for kind in _KINDS}
    for running, decks_left in _usual_counts(rules, system):
        question = TrueCountQuestion(running, decks_left, rounding)
        questions[_kind(question)].append(question)
    return [
        Item(f"{rounding}:{kind}", _KINDS[kind], partial(Random.choice, seq=alike))
        for kind, alike in questions.items()
        if alike
    ]


def mark(question: TrueCountQuestion, typed: str) -> Marking:
    given, exact = read_number(typed), question.exact
    if not given.is_integer():
        raise InputError("not_whole", Text("Give the true count as a whole number."))
    whole = whole_count(exact, question.rounding)
    if round(exact, 2) == exact:
        division = Text("%(running)s ÷ %(decks)s = %(exact)s.")
    else:
        division = Text("%(running)s ÷ %(decks)s is about %(exact)s.")
    figures = {"running": signed(question.running), "decks": number(question.decks_left)}
    reasons = [division.filled(exact=signed(exact), **figures)]
    if whole != exact:
        reasons.append(_why_whole(exact, question.rounding).filled(whole=signed(whole)))
    if question.decks_left < 1:
        reasons.append(Text("With under a deck left, dividing takes the count further from zero."))
    return marked(given == whole, signed(whole), signed(given), reasons, Division(exact, whole))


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


def _kind(question: TrueCountQuestion) -> str:
    if question.decks_left < 1:
        shape = "short"
    elif abs(question.exact) < 1:
        shape = "small"
    elif not question.decks_left.is_integer():
        shape = "part"
    else:
        shape = "exact" if question.exact.is_integer() else "whole"
    return f"{'plus' if question.running > 0 else 'minus'}-{shape}"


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
