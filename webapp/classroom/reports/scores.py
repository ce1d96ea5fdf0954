"""The one way to score a student, for their phone, the console, the report and the spreadsheets."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

from webapp.classroom.room.polls import Poll
from webapp.questions.checks import TOPICS, CheckTopic
from webapp.questions.model import Pairing
from webapp.text import Text

_RIGHT, _WRONG, _UNANSWERED = "+", "-", " "


@dataclass(frozen=True, slots=True)
class Twins:
    """A question that was answered in both checks. With any other, an absence could pass for learning."""

    topic: Text
    before: bool
    after: bool


@dataclass(frozen=True, slots=True)
class Gain:
    asked: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Score:
    """It leaves out the checks before and after a lesson."""

    right: int
    out_of: int


@dataclass(slots=True)
class Scoresheet:
    """A question counts once, by the first answer that was revealed. The check before needs no reveal.

    Questions go by the number under which they were first asked.
    """

    marks: dict[int, str] = field(default_factory=dict)
    """For each student, a character for each question, so that a long lesson's snapshot stays small."""
    check_marks: dict[int, dict[int, tuple[int, bool]]] = field(default_factory=dict)
    """For each student and question of a check: the poll that counts, and whether they were right."""
    pairings: dict[int, Pairing] = field(default_factory=dict)

    def count(self, poll: Poll, students: Iterable[int]) -> None:
        pairing = poll.question.pairing
        for student in students:
            right = poll.answers[student] in poll.right
            if pairing:
                self.pairings[poll.first] = pairing
                own = self.check_marks.setdefault(student, {})
                # In the check before, a student may still change the answer that has been counted.
                if poll.first not in own or own[poll.first][0] == poll.number:
                    own[poll.first] = poll.number, right
            elif poll.right:
                marks, at = self.marks.get(student, "").ljust(poll.first, _UNANSWERED), poll.first - 1
                if marks[at] == _UNANSWERED:
                    self.marks[student] = marks[:at] + (_RIGHT if right else _WRONG) + marks[at + 1 :]

    def score_of(self, student: int) -> Score:
        marks = self.marks.get(student, "")
        return Score(marks.count(_RIGHT), len(marks) - marks.count(_UNANSWERED))

    def twins_of(self, student: int) -> dict[CheckTopic, list[Twins]]:
        befores: dict[str, bool] = {}
        checks: dict[CheckTopic, list[Twins]] = {}
        as_asked = sorted(self.check_marks.get(student, {}).items(), key=itemgetter(1))
        for question, (_poll, right) in as_asked:
            pairing = self.pairings[question]
            if pairing.when == "before":
                befores[pairing.key] = right
            elif pairing.key in befores:
                checks.setdefault(TOPICS[pairing.key], []).append(
                    Twins(pairing.topic, befores[pairing.key], right)
                )
        return checks


def gain_of(twins: list[Twins]) -> Gain:
    return Gain(len(twins), sum(pair.before for pair in twins), sum(pair.after for pair in twins))
