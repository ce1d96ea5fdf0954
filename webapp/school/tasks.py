"""What an assignment asks for. It is a copy, so nothing that is edited later changes it."""

from contextlib import suppress
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import asdict

from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.classroom.lesson import Lesson
from webapp.classroom.stored_lessons import read_lesson, stored_lesson
from webapp.drills.catalogue import DRILLS, drill_named
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import read_rules_text
from webapp.store.codec import Codec
from webapp.store.school.assignments import Kind
from webapp.store.shapes.assignments import TaskV1
from webapp.text import InputError, Plural, Text
from webapp.text.numbers import read_number

HIGHEST_GOAL = 200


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

    @classmethod
    def checked(cls, name: str, setup: DrillSetup, typed_goal: str) -> Self:
        """Raises InputError unless the drill can be run so."""
        if obstacle := drill_named(name).obstacle(setup):
            raise InputError("bad_drill", obstacle.reason)
        with suppress(InputError):
            if (goal := read_number(typed_goal)).is_integer() and 1 <= goal <= HIGHEST_GOAL:
                return cls(name, setup, int(goal))
        raise InputError(
            "bad_goal", Text("The goal is a whole number from 1 to %(most)s.", most=HIGHEST_GOAL)
        )

    @property
    def title(self) -> Text:
        drill, chosen = DRILLS[self.drill], asdict(self.setup.options)
        title = drill.title
        # Two assignments of one drill are told apart by what is unusual in them.
        options = [
            dict(field.choices)[value]
            for field in drill.options
            if (value := chosen[field.name]) != getattr(DrillOptions(), field.name)
        ]
        games = [
            game.name
            for key, game in RULE_SETS.items()
            if game.changes and read_rules_text({"rules": key}) == self.setup.rules
        ]
        for unusual in *options, *games:
            title = Text("%(drill)s, %(option)s", drill=title, option=unusual)
        return Plural(
            "%(drill)s: %(count)s right answer",
            "%(drill)s: %(count)s right answers",
            count=self.goal,
            drill=title,
        )


class ShoeTask(Struct, frozen=True):
    kind: ClassVar[Kind] = "shoe"

    shoe: str
    """Its code, which no student is sent. Everyone's first try is at this shoe."""
    level: LevelNumber

    @property
    def title(self) -> Text:
        return Text("Challenge: %(level)s", level=LEVELS[self.level].title)


Task = LessonTask | DrillTask | ShoeTask
TASK = Codec[Task](Task, TaskV1, stored_lesson, read_lesson)
