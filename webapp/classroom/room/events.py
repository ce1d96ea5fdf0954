"""What happens in a room.

A room's tables are the engine's, and their events lie within the room's, so that a vote and the play that it
leads to are one commit.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw, Struct

from webapp.classroom.activity import Activity
from webapp.classroom.lesson import Lesson
from webapp.engine.cards import Card, Cards
from webapp.engine.events import Event
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.exercises.catalogue import ExerciseName
from webapp.questions.kinds.written import Written
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Case
from webapp.store.table_events import decode_events, encode_events

SwitchName = Literal["count", "tags", "odds", "shoe", "names", "locked", "paused", "phoneless"]

TEACHER = 0
"""In place of a student's number, which is never 0, for the moves that are made in front of the class."""


class Opened(Struct, frozen=True):
    rules: Rules


class Heard(Struct, frozen=True):
    """The teacher's request that the events beside it carry out."""

    id: str


class Joined(Struct, frozen=True):
    from_elsewhere: bool
    """On another device than the server's own."""


class NamesChanged(Struct, frozen=True):
    pass


class Switched(Struct, frozen=True):
    name: SwitchName
    on: bool


class Paced(Struct, frozen=True):
    seconds: float | None


class Followed(Struct, frozen=True):
    plan: str | None
    place: int | None = None
    """Where the room had come to in that plan."""
    lesson: Lesson | None = None
    """The room's own copy, unless it has one already. No later change to the original can disturb a class."""


class Began(Struct, frozen=True):
    activity: Activity | None
    """None is a slide."""
    place: int | None
    """In the room's copy of the lesson. None if it was started on its own."""


class Resumed(Struct, frozen=True):
    """A step that was left goes on where it stood."""

    number: int
    """Among all the steps that the room has begun, from 0."""


class Ended(Struct, frozen=True):
    unfinished: bool = False
    """Puts the plan's place back by one. Only older logs set it."""


class Reopened(Struct, frozen=True):
    pass


class Seated(Struct, frozen=True):
    """The room has a new table."""

    moves: Raw


class Dealt(Struct, frozen=True):
    """One move at the room's table. The `Withheld` after it says how much of it is on show."""

    moves: Raw


class Skipped(Struct, frozen=True):
    moves: Raw
    rounds: int
    shoes: int
    """How many were put aside because they never reached the count."""


class Withheld(Struct, frozen=True):
    withheld: int
    """How many of the table's latest events are not on show."""


class Asked(Struct, frozen=True):
    case: Case
    right: frozenset[str]
    """The keys of the right answers, so that no later change to the marking can regrade a class."""


class Answered(Struct, frozen=True):
    student: int
    key: str


class Tallied(Struct, frozen=True):
    """What the teacher took down for the open question, in place of what they took down before."""

    hands: tuple[tuple[str, int], ...] = ()
    """How many went up for each key."""
    choice: str | None = None
    """The key that the class settled on, if no hands were counted."""


class Closed(Struct, frozen=True):
    """The question, the duplicate game or the exercise takes no more answers."""


class PlayedOn(Struct, frozen=True):
    """The duplicate game or the exercise was closed too soon, and takes moves again."""


class TablesLaid(Struct, frozen=True):
    """Every student's table starts with these moves, and `seed` orders any later shoe."""

    moves: Raw
    seed: str


class Mistake(Struct, frozen=True):
    cards: Cards
    up: Card
    chosen: Action
    advised: Action
    cost: float
    """In hundredths of a chip."""
    misconception: Misconception | None = None


class Played(Struct, frozen=True):
    """At a student's own table, or at the one that a class without phones plays together."""

    student: int
    moves: Raw
    decision: bool
    mistake: Mistake | None


class Assigned(Struct, frozen=True):
    """A lesson's exercise. Its questions are kept in their words, so editing it cannot regrade a class."""

    name: ExerciseName
    questions: tuple[Written, ...]


class Worked(Struct, frozen=True):
    """A move in an exercise."""

    student: int
    moves: tuple[str, ...]
    """All the moves that the exercise has kept, and not only this one."""
    finished: bool


RoomEvent = (
    Opened
    | Heard
    | Joined
    | NamesChanged
    | Switched
    | Paced
    | Followed
    | Began
    | Resumed
    | Ended
    | Reopened
    | Seated
    | Dealt
    | Skipped
    | Withheld
    | Asked
    | Answered
    | Tallied
    | Closed
    | PlayedOn
    | TablesLaid
    | Played
    | Assigned
    | Worked
)


def asked(case: Case) -> Asked:
    return Asked(case, case.question.right_keys)


def packed(moves: Iterable[Event]) -> Raw:
    return Raw(encode_events(moves).encode())


def unpacked(moves: Raw) -> list[Event]:
    return decode_events(moves)
