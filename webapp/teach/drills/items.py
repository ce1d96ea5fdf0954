"""What every drill is made of: things to learn, and marked answers."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from webapp.engine.text import Text
from webapp.teach.grading import Verdict

Asked_co = TypeVar("Asked_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Item(Generic[Asked_co]):
    """One thing to learn, which can be asked in many ways."""

    key: str
    """Progress is stored under it, so it never changes its meaning."""
    label: Text
    ask: Callable[[Random], Asked_co]
    weight: float = 1
    """How soon it should be met for the first time."""


@dataclass(frozen=True, slots=True)
class Marking:
    verdict: Verdict
    headline: Text
    reasons: tuple[Text, ...]
    working: object
    """What the page draws to show the answer."""

    @property
    def correct(self) -> bool:
        return self.verdict in ("right", "better")


def marked(correct: bool, answer: object, given: object, reasons: list[Text], working: object) -> Marking:
    if correct:
        return Marking("right", Text("Right: %(answer)s", answer=answer), tuple(reasons), working)
    headline = Text("It is %(answer)s, not %(given)s", answer=answer, given=given)
    return Marking("mistake", headline, tuple(reasons), working)
