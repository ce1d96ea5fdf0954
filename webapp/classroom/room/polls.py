"""A question that has been put to the class, and the tally of what they said."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from webapp.classroom.steps import PlanStep
from webapp.questions.catalogue import AnyCase
from webapp.questions.marking import mark
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Question


class Bar(Struct):
    key: str
    label: Label
    right: bool | None
    """None where there is no right answer."""
    misconception: Misconception | None
    value: float | None
    votes: int


@dataclass(slots=True)
class Poll:
    number: int
    first: int
    """The number under which the same question was first asked, which is its own unless it is a repeat."""
    plan: str | None
    step: PlanStep
    case: AnyCase
    right: frozenset[str]
    """The keys of the right answers."""
    answers: dict[int, str] = field(default_factory=dict)
    open: bool = True
    revealed: bool = False

    @property
    def question(self) -> Question:
        return self.case.question

    def bar(self, key: str, votes: int = 0) -> Bar:
        option, right = mark(self.question, key), key in self.right if self.right else None
        return Bar(key, option.label, right, None if right else option.misconception, option.value, votes)

    def tally(self, answers: Iterable[str]) -> list[Bar]:
        """Every choice; or, in order, the right number and each one that was sent."""
        votes, question = Counter(answers), self.question
        keys = (
            sorted({*self.right, *votes}, key=float)
            if question.read
            else [each.key for each in question.options]
        )
        return [self.bar(key, votes[key]) for key in keys]

    def majority(self, answers: Iterable[str]) -> Bar:
        return max(self.tally(answers), key=lambda bar: (bar.votes, bar.key == self.question.usual))


def commonest_wrong(bars: Iterable[Bar]) -> Bar | None:
    wrong = (bar for bar in bars if bar.votes and bar.right is False)
    return max(wrong, key=lambda bar: (bar.votes, bar.misconception is not None), default=None)
