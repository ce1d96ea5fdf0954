"""What an assignment asks for. It is a copy, so nothing that is edited later changes it."""

from typing import ClassVar

from msgspec import Struct

from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.classroom.lesson import Lesson
from webapp.classroom.stored_lessons import read_lesson, stored_lesson
from webapp.drills.catalogue import DRILLS
from webapp.drills.setup import DrillSetup
from webapp.store.codec import Codec
from webapp.store.school.assignments import Kind
from webapp.store.shapes.assignments import TaskV1
from webapp.text import Text


class LessonTask(Struct, frozen=True):
    kind: ClassVar[Kind] = "lesson"

    lesson: Lesson

    @property
    def title(self) -> Text:
        return self.lesson.title


class DrillTask(Struct, frozen=True):
    kind: ClassVar[Kind] = "drill"

    drill: str
    setup: DrillSetup
    goal: int
    """Right answers."""

    @property
    def title(self) -> Text:
        return Text("%(drill)s: %(goal)s right", drill=DRILLS[self.drill].title, goal=self.goal)


class ShoeTask(Struct, frozen=True):
    kind: ClassVar[Kind] = "shoe"

    shoe: str
    """Its code, which no student is sent. Everyone's first try is at this shoe."""
    level: LevelNumber

    @property
    def title(self) -> Text:
        return Text("One shoe: %(level)s", level=LEVELS[self.level].title)


Task = LessonTask | DrillTask | ShoeTask
TASK = Codec[Task](Task, TaskV1, stored_lesson, read_lesson)
