"""What an assignment asks for."""

from typing import Literal

from msgspec import Struct

from webapp.store.shapes.lessons import LessonV1
from webapp.store.shapes.progress import DrillSetupV1


class LessonTask(Struct, tag="lesson"):
    lesson: LessonV1


class DrillTask(Struct, tag="drill"):
    drill: str
    setup: DrillSetupV1
    goal: int


class ShoeTask(Struct, tag="shoe"):
    shoe: str
    level: Literal[1, 2, 3]


TaskV1 = LessonTask | DrillTask | ShoeTask
