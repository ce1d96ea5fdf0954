"""What the teacher and the students send over a room's socket."""

from typing import Annotated

from msgspec import Meta, Struct

from webapp.classroom.activity import HighCount
from webapp.classroom.catalogue import AnyActivity
from webapp.classroom.room.events import SwitchName
from webapp.engine.legal import Action


class RoomRequest(Struct, frozen=True, tag_field="action", tag=str.lower):
    id: Annotated[str, Meta(pattern=r"\A[!-~]{1,64}\Z")]


class Cued(RoomRequest, frozen=True):
    cue: int
    """From the view, so that a double tap or a second console moves the lesson on only once."""


class Jump(RoomRequest, frozen=True, kw_only=True):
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


_Typed = Annotated[str, Meta(max_length=64)]


class Tally(RoomRequest, frozen=True):
    """All that the teacher has taken down for a question, so that a repeat changes nothing."""

    question: int
    answers: Annotated[tuple[tuple[_Typed, _Typed], ...], Meta(max_length=20)]
    """Choices' keys or numbers, with their hands as typed. One alone, with none, is the class's choice."""


class Start(Jump, frozen=True):
    activity: AnyActivity


class Follow(RoomRequest, frozen=True):
    plan: str | None


class Go(Jump, frozen=True):
    step: int
    again: bool = False
    """From its beginning, wherever it stood."""


class Stage(Jump, frozen=True):
    cards: str
    """If it is empty, the table just gets a new shoe."""


class Skip(Jump, frozen=True):
    true_count: HighCount


class SetPace(RoomRequest, frozen=True, tag="pace"):
    seconds: Annotated[float, Meta(ge=0.3, le=60)] | None


class Switch(RoomRequest, frozen=True):
    name: SwitchName
    on: bool


class End(Jump, frozen=True):
    pass


class Reopen(Jump, frozen=True):
    pass


class Rename(RoomRequest, frozen=True):
    student: int
    name: str


class Remove(RoomRequest, frozen=True):
    student: int


class Answer(RoomRequest, frozen=True):
    question: int
    answer: str
    """A choice's key, or a number as it was typed."""


class Move(RoomRequest, frozen=True):
    """At the student's own table in Duplicate. `bet` deals, and the stake is fixed."""

    turn: int
    move: Action


class ExerciseMove(RoomRequest, frozen=True, tag="work"):
    """A student's on their phone, or the teacher's for all to see."""

    step: int
    turn: int
    """Both are from the view, so that a repeat acts once."""
    move: Annotated[str, Meta(max_length=64)] | None
    """None starts again."""


Direction = (
    Next
    | Back
    | Onward
    | Play
    | Tally
    | Start
    | Follow
    | Go
    | Stage
    | Skip
    | SetPace
    | Switch
    | End
    | Reopen
    | ExerciseMove
)
TeacherRequest = Direction | Rename | Remove
StudentRequest = Answer | Move | ExerciseMove
