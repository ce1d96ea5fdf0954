"""A question that has been put to the class, and the tally of what they said."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from webapp.classroom.lesson import LessonStep
from webapp.classroom.room.events import Tallied
from webapp.questions.catalogue import AnyCase
from webapp.questions.marking import mark
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Question
from webapp.text import Text

QUESTION_CLOSED = Text("That question has closed.")


class Bar(Struct):
    key: str
    label: Label
    right: bool | None
    """None where there is no right answer."""
    misconception: Misconception | None
    value: float | None
    votes: int
    """From phones and from hands."""
    picked: bool = False
    """The teacher took it down as the class's choice, which counts nobody."""


@dataclass(slots=True)
class Poll:
    number: int
    first: int
    """The number under which the same question was first asked, which is its own unless it is a repeat."""
    plan: str | None
    step: LessonStep
    case: AnyCase
    right: frozenset[str]
    """The keys of the right answers."""
    answers: dict[int, str] = field(default_factory=dict)
    tallied: Tallied | None = None
    open: bool = True
    revealed: bool = False

    @property
    def question(self) -> Question:
        return self.case.question

    @property
    def is_answered(self) -> bool:
        return bool(self.answers or self.tallied)

    def bar(self, key: str, votes: int = 0, picked: bool = False) -> Bar:
        option, right = mark(self.question, key), key in self.right if self.right else None
        belief = None if right else option.misconception
        return Bar(key, option.label, right, belief, option.value, votes, picked)

    def tally(self, answers: Iterable[str]) -> list[Bar]:
        """Every choice; or, in order, the right number and each one that was given."""
        question, tallied = self.question, self.tallied or Tallied()
        votes = Counter(answers) + Counter(dict(tallied.hands))
        keys = (
            sorted({*self.right, *votes, *filter(None, [tallied.choice])}, key=float)
            if question.read
            else [each.key for each in question.options]
        )
        return [self.bar(key, votes[key], key == tallied.choice) for key in keys]

    def majority(self, answers: Iterable[str]) -> Bar:
        usual = self.question.usual
        return max(self.tally(answers), key=lambda bar: (bar.picked, bar.votes, bar.key == usual))


def commonest_wrong(bars: Sequence[Bar]) -> Bar | None:
    given = [bar for bar in bars if bar.votes] or [bar for bar in bars if bar.picked]
    wrong = (bar for bar in given if bar.right is False)
    return max(wrong, key=lambda bar: (bar.votes, bar.misconception is not None), default=None)
