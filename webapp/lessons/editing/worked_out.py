"""What Soft 17 makes of a staged hand, for the teacher to see before the class does."""

from msgspec import Struct

from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.lesson import LessonStep
from webapp.engine.rules import DEFAULT_RULES
from webapp.jobs.odds import Odds
from webapp.questions.model import Label
from webapp.text import Text


class WorkedOption(Struct):
    label: Label
    is_right: bool
    value: float | None
    """In hundredths of a chip."""
    belief: Text | None
    correction: Text | None


class WorkedOut(Struct):
    prompt: Text
    answer: Label
    reasons: tuple[Text, ...]
    values_are: Text | None
    options: list[WorkedOption]
    """The best first."""


def worked_out(step: LessonStep, odds: Odds) -> WorkedOut | None:
    """None unless it is a staged hand with no faults. Raises WorkerError."""
    if not isinstance(step.activity, StagedHand) or any(step.activity.faults()):
        return None
    question = step.activity.case(DEFAULT_RULES, odds).question
    options = [
        WorkedOption(
            each.label,
            each.is_right,
            each.value,
            each.misconception.name if each.misconception else None,
            each.misconception.correction if each.misconception else None,
        )
        for each in sorted(question.options, key=lambda each: (not each.is_right, -(each.value or 0)))
    ]
    return WorkedOut(question.prompt, question.answer.label, question.reasons, question.values_are, options)
