"""An exercise of a self-study lesson. Its questions are polls, or else everyone works it on their phone."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from webapp.classroom.activities.checks import Checks
from webapp.classroom.activity import Activity, ActivityView, Offer, Press, at_question
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.steps import PlanStep
from webapp.classroom.supplies import ExerciseName, Supplies
from webapp.lessons.boards import DEALER
from webapp.lessons.catalogue import LESSONS
from webapp.lessons.lesson import BoardQuestion, Lesson
from webapp.questions.checks import CHECKS
from webapp.questions.kinds.written import Written
from webapp.text import Text

_HEADING = Text("An exercise from the lessons")


class LessonExercise(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="exercise"):
    place = 6

    lesson: str
    step: str

    @classmethod
    def offers(cls) -> list[Offer]:
        return [
            Offer(activity.on_its_own().title, activity, _HEADING, lesson.title)
            for lesson in LESSONS.values()
            for activity in _activities_of(lesson)
        ]

    def on_its_own(self) -> PlanStep:
        found = ExerciseName(self.lesson, self.step).find()
        return PlanStep(found.title if found else _HEADING, self)

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        name = ExerciseName(self.lesson, self.step)
        questions = tuple(map(_written, supplies.exercise(name).questions))
        return [events.Assigned(name, questions), *map(events.asked, questions[:1])]

    def next(self, room: Room, running: Running) -> Press | None:
        assert running.assignment
        if waiting := running.assignment.questions[running.asked :]:
            return Press("ask", Text("Next question"), lambda _: [events.asked(waiting[0])])
        if running.own_work and running.own_work.open:
            return Press("reveal", Text("Go through it together"), lambda _: [events.Closed()])
        return None

    def view(self, room: Room, running: Running) -> ActivityView:
        count = len(running.assignment.questions) if running.assignment else 0
        return at_question(running.asked, count) if count > 1 else ActivityView()


def _activities_of(lesson: Lesson) -> Iterator[Activity]:
    """A room has its own form of the checks, which the report compares."""
    topics = [topic for topic in CHECKS if topic == lesson.slug]
    yield from (Checks(topic, "before") for topic in topics)
    yield from (LessonExercise(lesson.slug, step.name) for step in lesson.exercises if not step.is_check)
    yield from (Checks(topic, "after") for topic in topics)


def _written(asked: BoardQuestion) -> Written:
    """The board is not stored. The report gets its cards, if they are one hand and at most an upcard."""
    question = asked.question
    match asked.board.hands:
        case [hand]:
            question = replace(question, cards=hand.cards)
        case [hand, dealer] if dealer.label == DEALER and len(dealer.cards) == 1:
            question = replace(question, cards=hand.cards, up=dealer.cards[0])
    return Written.of("exercise", question)
