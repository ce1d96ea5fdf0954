"""How the class as a whole answered each question, by phone, by a show of hands or by its choice."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from webapp.classroom.room.events import Tallied
from webapp.classroom.room.polls import Bar, commonest_wrong
from webapp.questions.checks import CHECK_TITLES, TOPICS, CheckTopic
from webapp.questions.model import Question
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class QuestionLine:
    number: int
    plan: Text | None
    step: Text
    question: Question
    bars: list[Bar]
    tallied: Tallied | None

    @property
    def answered(self) -> int:
        """0 if there is only the class's choice."""
        return sum(bar.votes for bar in self.bars)

    @property
    def hands(self) -> int:
        return sum(count for _key, count in self.tallied.hands) if self.tallied else 0

    @property
    def choice(self) -> Bar | None:
        return next((bar for bar in self.bars if bar.picked), None)

    @property
    def right(self) -> int | None:
        return sum(bar.votes for bar in self.right_answers) if self.right_answers and self.answered else None

    @property
    def right_answers(self) -> list[Bar]:
        return [bar for bar in self.bars if bar.right]

    @property
    def commonest_wrong(self) -> Bar | None:
        return commonest_wrong(self.bars)

    @property
    def share_right(self) -> float:
        """Only if the answers were counted."""
        return (self.right or 0) / self.answered

    @property
    def is_chosen_well(self) -> bool:
        """By the class's choice, or else by more answers than any wrong one got."""
        if self.choice:
            return bool(self.choice.right)
        return bool(max(self.bars, key=lambda bar: (bar.votes, not bar.right)).right)


@dataclass(frozen=True, slots=True)
class ClassTwins:
    topic: Text
    before: QuestionLine
    after: QuestionLine

    @property
    def is_counted(self) -> bool:
        return bool(self.before.answered and self.after.answered)


@dataclass(frozen=True, slots=True)
class ClassCheck:
    """Hands have no names, so it compares the class and not its students. A choice never becomes a share."""

    plan: Text
    twins: list[ClassTwins]

    @property
    def shares(self) -> tuple[float, float] | None:
        """Before and after. Each question weighs the same, however many hands went up."""
        if not (counted := [pair for pair in self.twins if pair.is_counted]):
            return None
        return fmean(p.before.share_right for p in counted), fmean(p.after.share_right for p in counted)

    @property
    def choices(self) -> tuple[int, int, int] | None:
        """Of the other questions: how many the class got right before and after, and how many there are."""
        if not (rest := [pair for pair in self.twins if not pair.is_counted]):
            return None
        return (
            sum(p.before.is_chosen_well for p in rest),
            sum(p.after.is_chosen_well for p in rest),
            len(rest),
        )


def class_checks(lines: Iterable[QuestionLine]) -> list[ClassCheck]:
    """Those in which the teacher took down any answer. They cover the questions answered both times."""
    befores: dict[str, QuestionLine] = {}
    checks: dict[CheckTopic, list[ClassTwins]] = {}
    for line in lines:
        if not (pairing := line.question.pairing):
            continue
        if pairing.when == "before":
            befores[pairing.key] = line
        elif before := befores.get(pairing.key):
            checks.setdefault(TOPICS[pairing.key], []).append(ClassTwins(pairing.topic, before, line))
    return [
        ClassCheck(CHECK_TITLES[topic], twins)
        for topic, twins in checks.items()
        if any(pair.before.tallied or pair.after.tallied for pair in twins)
    ]
