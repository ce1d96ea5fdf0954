"""A lesson as one learner goes through it. A step of the document may take several screens."""

from dataclasses import dataclass
from typing import Literal, Self

from webapp.classroom.lesson import Link
from webapp.exercises.model import Maker
from webapp.sim.model import Trips
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class StudyStep:
    name: str
    """Progress is stored under it: the id of the lesson's step, and after a slash the part of it."""
    title: Text
    make: Maker
    kind: Literal["exercise", "note", "check", "unmarked"] = "exercise"
    """A check is answered once. An unmarked one shows no answer until its twin has been answered."""
    part: Text | None = None
    """Follows the title, which may be written from right to left."""
    link: Link | None = None


@dataclass(frozen=True, slots=True)
class SelfStudy:
    slug: str
    title: Text
    summary: Text
    steps: tuple[StudyStep, ...]
    """The first and the last are notes."""
    simulations: tuple[Trips, ...] = ()
    """Those that its steps will ask for, which are slow enough to start early."""
    edition: str = ""
    """Empty if it is built in."""

    @property
    def exercises(self) -> tuple[StudyStep, ...]:
        return tuple(step for step in self.steps if step.kind != "note")

    def step_with_id(self, step_id: str) -> StudyStep | None:
        """The first screen of that step of the document, or the screen of that very name."""
        return next((step for step in self.steps if f"{step.name}/".startswith(f"{step_id}/")), None)

    def study(self, edition: str = "") -> Self:
        """With `begin`, it makes a built-in lesson a course of one edition."""
        return self

    def begin(self) -> Self:
        return self
