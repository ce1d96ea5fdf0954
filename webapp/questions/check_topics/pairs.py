"""Builds a question that is asked on some cards before a lesson, and on others after it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from webapp.engine.cards import Card, Cards
from webapp.engine.notation import parse_cards
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Option, Pairing, Question
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class CheckPair:
    key: str
    topic: Text
    before: Question
    after: Question


def choice(key: str, label: Label, misconception: Misconception | None = None) -> Option:
    """Each wrong choice has a misconception behind it, and the right one has none."""
    return Option(key, label, "mistake" if misconception else "right", misconception)


def check(cards: Cards, prompt: Text, options: tuple[Option, ...], up: Card | None = None) -> Question:
    corrections = dict.fromkeys(option.misconception.correction for option in options if option.misconception)
    return Question(prompt, options, cards=cards, up=up, reasons=tuple(corrections))


def pair(key: str, topic: Text, ask: Callable[[Cards], Question], before: str, after: str) -> CheckPair:
    return twins(key, topic, ask(parse_cards(before, 1)), ask(parse_cards(after, 1)))


def twins(key: str, topic: Text, before: Question, after: Question) -> CheckPair:
    """For two questions that differ in their numbers, and may show no cards."""
    first = replace(before, pairing=Pairing(key, topic, "before"))
    return CheckPair(key, topic, first, replace(after, pairing=Pairing(key, topic, "after")))
