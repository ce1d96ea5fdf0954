"""What the teacher and the students send over a room's socket."""

from typing import Annotated

from msgspec import Meta, Struct

from webapp.classroom.events import SwitchName
from webapp.classroom.steps import Activity, HighCount, Pace
from webapp.engine.legal import Action


class Request(Struct, frozen=True, tag_field="action", tag=str.lower):
    id: Annotated[str, Meta(pattern=r"\A[!-~]{1,64}\Z")]


class Cued(Request, frozen=True):
    cue: int
    """From the view, so that a double tap or a second console moves the lesson on only once."""


class Jump(Request, frozen=True, kw_only=True):
    """Leads to another step or another shoe."""

    cue: int | None = None
    """As in `Cued`, but only another jump makes it stale, since a paced demo deals on meanwhile."""


class Next(Cued, frozen=True):
    pass


class Back(Cued, frozen=True):
    pass


class Onward(Jump, frozen=True):
    """Leaves the rest of the step, and goes on with the plan."""


class Play(Cued, frozen=True):
    """The teacher's own choice at the room's table, in place of basic strategy's or the majority's."""

    move: Action


class Start(Jump, frozen=True):
    activity: Activity


class Follow(Request, frozen=True):
    plan: str | None


class Go(Jump, frozen=True):
    step: int
    again: bool = False
    """From its beginning, wherever it stood."""


class Stage(Jump, frozen=True):
    cards: str
    """No cards is just a new shoe."""


class Skip(Jump, frozen=True):
    true_count: HighCount


class SetPace(Request, frozen=True, tag="pace"):
    seconds: Pace | None


class Switch(Request, frozen=True):
    name: SwitchName
    on: bool


class End(Jump, frozen=True):
    pass


class Reopen(Jump, frozen=True):
    pass


class Rename(Request, frozen=True):
    student: int
    name: str


class Remove(Request, frozen=True):
    student: int


class Answer(Request, frozen=True):
    question: int
    answer: str
    """A choice's key, or a number as it was typed."""


class Move(Request, frozen=True):
    """At the student's own table in Duplicate. `bet` deals, and the stake is fixed."""

    turn: int
    move: Action


Direction = Next | Back | Onward | Play | Start | Follow | Go | Stage | Skip | SetPace | Switch | End | Reopen
TeacherRequest = Direction | Rename | Remove
StudentRequest = Answer | Move
