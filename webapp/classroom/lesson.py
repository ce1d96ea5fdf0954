"""The lesson document. The same one is run in a room, studied alone and printed."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from webapp.classroom.activity import Activity
from webapp.exercises.boards import cards, tagged, totalled
from webapp.exercises.model import Maker
from webapp.exercises.screen import CardRow, Shows
from webapp.text import InputError, Text

NO_SUCH_LESSON = Text("There is no such lesson.")

Sentence = Annotated[str, Meta(max_length=1000)]


class Link(Struct, frozen=True):
    label: Text
    path: str


class LessonStep(Struct, frozen=True):
    title: Text
    activity: Activity | None = None
    """None is a slide."""
    id: str = ""
    """A learner's progress is stored under it. A step that is in no lesson has none."""
    points: tuple[Text, ...] = ()
    """For everyone."""
    hands: tuple[str, ...] = ()
    """Card text, for hands to show beside the points."""
    totals: bool = True
    """Whether those hands show theirs."""
    link: Link | None = None
    notes: tuple[Text, ...] = ()
    """For the teacher alone."""
    minutes: int = 0
    count: bool = False
    """This and the next three set the room's switches as the step begins."""
    tags: bool = False
    odds: bool = False
    shoe: bool = False

    def alone(self) -> Sequence[Maker]:
        """Its activity's pages, in self-study and on paper."""
        switches: Shows = ("tags", "count")
        shows = tuple(name for name in switches if getattr(self, name))
        return self.activity.alone(self.id, shows) if self.activity else ()


class Lesson(Struct, frozen=True):
    title: Text
    summary: Text
    steps: tuple[LessonStep, ...]
    aims: tuple[Text, ...] = ()
    """What the class will learn to do, in the words of a syllabus."""

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


FindLesson = Callable[[str], Lesson]
"""By its key. Raises InputError unless there is one, and it has no faults."""


def no_lesson(_key: str) -> Lesson:
    raise InputError("no_such_lesson", NO_SUCH_LESSON)


def rows_of(slide: LessonStep) -> tuple[CardRow, ...]:
    lay_out = tagged if slide.tags else totalled if slide.totals else CardRow
    return tuple(lay_out(cards(text)) for text in slide.hands)
