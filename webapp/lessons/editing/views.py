"""A lesson as the editor is sent it."""

from msgspec import Struct

from webapp.classroom.lesson import LessonStep
from webapp.lessons.editing.values import head_values, step_values
from webapp.lessons.faults import faults_of
from webapp.lessons.library import Entry
from webapp.lessons.plain_form import SLIDE, Table
from webapp.store.own_lessons.history import LessonHistory, Ways
from webapp.text import Language, Text

KINDS = {
    SLIDE: Text("Slide"),
    "hand": Text("Staged hand"),
    "exercise": Text("Exercise"),
    "checks": Text("Before-and-after check"),
}
"""A step of any other type is called what its activity calls itself."""


class StepView(Struct):
    id: str
    type: str
    kind: Text
    usual_title: Text | None
    """What stands in for an empty title."""
    values: Table


class FaultView(Struct):
    step: str | None
    field: str
    problem: Text


class LessonView(Struct):
    revision: int
    head: Table
    steps: list[StepView]
    faults: list[FaultView]
    ways: Ways


def lesson_view(entry: Entry, history: LessonHistory, language: Language) -> LessonView:
    lesson, record = entry.lesson, entry.record
    faults = [
        FaultView(lesson.steps[fault.step - 1].id if fault.step else None, fault.field, fault.problem)
        for fault in faults_of(lesson)
    ]
    return LessonView(
        record.revision if record else 0,
        head_values(lesson, language),
        [step_view(step, language) for step in lesson.steps],
        faults,
        history.ways(record.id) if record else Ways(None, None),
    )


def step_view(step: LessonStep, language: Language) -> StepView:
    values = step_values(step, language)
    usual = step.activity.on_its_own().title if step.activity else None
    kind = KINDS.get(values["type"]) or usual or step.title
    return StepView(step.id, values["type"], kind, usual, values)
