"""What an assignment asks for."""

from typing import Literal

from msgspec import Struct

from webapp.store.shapes.lessons import LessonV1
from webapp.store.shapes.progress import DrillSetupV1


class LessonTaskV1(Struct, tag="lesson"):
    lesson: LessonV1


class DrillTaskV1(Struct, tag="drill"):
    drill: str
    setup: DrillSetupV1
    goal: int


class ShoeTaskV1(Struct, tag="shoe"):
    shoe: str
    level: Literal[1, 2, 3]


TaskV1 = LessonTaskV1 | DrillTaskV1 | ShoeTaskV1
