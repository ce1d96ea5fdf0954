"""The one way to score a student, for their phone, the console, the report and the spreadsheets."""

from dataclasses import dataclass

from webapp.classroom.room import Poll, Room
from webapp.classroom.steps import Checks, CheckTopic
from webapp.engine.text import Text


@dataclass(frozen=True, slots=True)
class Twins:
    """A question that was answered in both checks. Others would let an absence pass for learning."""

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
    answers: dict[int, Poll]
    """Where each answer that counts was given, by the number under which its question was first asked."""
    right: int
    """This and `out_of` leave the checks out."""
    out_of: int
    checks: dict[CheckTopic, list[Twins]]


def score_of(room: Room, student: int) -> Score:
    """A question counts once, by the first answer that was revealed. The check before needs no reveal."""
    answers: dict[int, Poll] = {}
    for poll in room.polls:
        if student in poll.answers and (poll.revealed or poll.question.secret):
            answers.setdefault(poll.first, poll)
    marks: list[bool] = []
    befores: dict[tuple[CheckTopic, str], bool] = {}
    checks: dict[CheckTopic, list[Twins]] = {}
    for poll in answers.values():
        right, activity, pairing = (
            poll.answers[student] in poll.right,
            poll.step.activity,
            poll.question.pairing,
        )
        if pairing and isinstance(activity, Checks):
            key = activity.topic, pairing.key
            if pairing.when == "before":
                befores[key] = right
            elif key in befores:
                checks.setdefault(activity.topic, []).append(Twins(pairing.topic, befores[key], right))
        elif poll.right:
            marks.append(right)
    return Score(answers, sum(marks), len(marks), checks)


def gain_of(twins: list[Twins]) -> Gain:
    return Gain(len(twins), sum(pair.before for pair in twins), sum(pair.after for pair in twins))
