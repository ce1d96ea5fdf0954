"""A named exercise. Its questions are polls, or else everyone works it on their phone."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from webapp.classroom.activities.checks import Checks
from webapp.classroom.activity import Activity, ActivityView, FieldFault, Offer, Press, at_question
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.supplies import NO_SUCH_EXERCISE, Supplies
from webapp.exercises.boards import DEALER
from webapp.exercises.catalogue import TOPICS, ExerciseName
from webapp.exercises.model import BoardQuestion, Maker
from webapp.exercises.screen import Shows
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
            Offer(activity.on_its_own().title, activity, _HEADING, topic.title)
            for key, topic in TOPICS.items()
            for activity in _activities_of(key)
        ]

    @property
    def name(self) -> ExerciseName:
        return ExerciseName(self.lesson, self.step)

    def on_its_own(self) -> LessonStep:
        found = self.name.find()
        return LessonStep(found.title if found else _HEADING, self)

    def faults(self) -> Iterator[FieldFault]:
        if not self.name.find():
            yield "step" if self.lesson in TOPICS else "lesson", NO_SUCH_EXERCISE

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        return [found.make] if (found := self.name.find()) else []

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        questions = tuple(map(_written, supplies.exercise(self.name).questions))
        return [events.Assigned(self.name, questions), *map(events.asked, questions[:1])]

    def next(self, room: Room, running: Running) -> Press | None:
        assert running.handout
        if waiting := running.handout.questions[running.asked :]:
            return Press("ask", Text("Next question"), lambda _: [events.asked(waiting[0])])
        if running.own_work and running.own_work.open and not room.switches.phoneless:
            return Press("reveal", Text("Go through it together"), lambda _: [events.Closed()])
        return None

    def view(self, room: Room, running: Running) -> ActivityView:
        count = len(running.handout.questions) if running.handout else 0
        return at_question(running.asked, count) if count > 1 else ActivityView()


def _activities_of(key: str) -> Iterator[Activity]:
    """A room has its own form of the checks, which the report compares."""
    topics = [topic for topic in CHECKS if topic == key]
    yield from (Checks(topic, "before") for topic in topics)
    yield from (LessonExercise(key, name) for name in TOPICS[key].exercises)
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
