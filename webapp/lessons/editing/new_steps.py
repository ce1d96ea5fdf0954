"""The steps that a teacher can add."""

from msgspec import Struct, structs

from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.activities.own_questions import OwnChoice, OwnNumber
from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.activity import Activity
from webapp.classroom.catalogue import offers
from webapp.classroom.lesson import LessonStep
from webapp.classroom.one_question import OneQuestion
from webapp.classroom.shoe_activity import ShoeActivity
from webapp.lessons.editing.views import StepView, step_view
from webapp.text import Language, Text, Words

_ROUNDS = 3
_AT_THE_TABLE = Text("At the table")
_WRITTEN: list[tuple[Activity | None, Text]] = [
    (None, Text("A title, a few points and cards to show.")),
    (StagedHand(), Text("You tap the cards. Soft 17 works out the answer.")),
    (OwnChoice(choices=("", "")), Text("Your question, and up to six choices.")),
    (OwnNumber(), Text("Your question, and the number that answers it.")),
]


class NewStep(Struct):
    label: Text
    step: StepView
    about: Text | None = None
    heading: Text | None = None
    """None for those that the teacher writes."""
    group: Text | None = None


def new_steps(language: Language) -> list[NewStep]:
    written = [(step_view(_begun(activity), language), about) for activity, about in _WRITTEN]
    return [NewStep(step.kind, step, about) for step, about in written] + [
        NewStep(
            each.label, step_view(_begun(each.activity), language), None, heading or _AT_THE_TABLE, each.group
        )
        for heading, offered in offers().items()
        for each in offered
    ]


def _begun(activity: Activity | None) -> LessonStep:
    if activity is None:
        return LessonStep(Words(""), minutes=2)
    # The console's offers go on until the teacher stops them, and a lesson has a running time.
    if isinstance(activity, ShoeActivity) and activity.rounds is None:
        activity = structs.replace(activity, rounds=_ROUNDS)
    return structs.replace(activity.on_its_own(), minutes=_minutes(activity))


def _minutes(activity: Activity) -> int:
    if isinstance(activity, OneQuestion | LessonExercise):
        return 2
    return 6 if activity.table or activity.round_limit else 4
