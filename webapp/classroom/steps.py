"""A lesson plan, and the steps that it is made of."""

from msgspec import Struct

from webapp.classroom.activity import Activity
from webapp.text import Text


class Link(Struct, frozen=True):
    label: Text
    path: str


class PlanStep(Struct, frozen=True):
    title: Text
    activity: Activity | None = None
    """None is a slide."""
    points: tuple[Text, ...] = ()
    """For everyone."""
    hands: tuple[str, ...] = ()
    """Card text, for hands to show beside the points."""
    link: Link | None = None
    notes: tuple[Text, ...] = ()
    """For the teacher alone."""
    minutes: int = 0
    count: bool = False
    """This and the next two set the room's switches as the step begins."""
    tags: bool = False
    odds: bool = False


class Plan(Struct, frozen=True):
    key: str
    """Stored, so it never changes."""
    title: Text
    summary: Text
    steps: tuple[PlanStep, ...]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)
