"""Gives an assignment, and lists what a class has been set."""

import secrets
import time
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, Self

from webapp.classroom.stored_lessons import WORDS
from webapp.school.due_dates import day_in
from webapp.school.tasks import TASK, Task
from webapp.store.errors import ConflictError
from webapp.store.school.assignments import AssignmentRecord, AssignmentStore, ClassRoom, Kind
from webapp.store.school.classes import ClassRecord
from webapp.text import InputError, Plural, Text, Words

MOST_ASSIGNMENTS = 1000
_TOO_MANY = Plural(
    "A class has at most %(count)s assignment.",
    "A class has at most %(count)s assignments.",
    count=MOST_ASSIGNMENTS,
)


@dataclass(frozen=True, slots=True)
class Source:
    """Where questions were asked: an assignment or a room. It is a column of the gradebook."""

    id: str
    kind: Kind | Literal["room"]
    title: Text
    given_at: int
    zone: str
    due_at: int | None = None

    @classmethod
    def of_assignment(cls, record: AssignmentRecord) -> Self:
        title = _read_title(record.title)
        return cls(record.id, record.kind, title, record.given_at, record.zone, record.due_at)

    @classmethod
    def of_room(cls, room: ClassRoom, zone: str) -> Self:
        title = Words(room.name) if room.name else _read_title(room.title)
        return cls(room.id, "room", title, room.created_at, zone)

    @property
    def given_on(self) -> date:
        return day_in(self.zone, self.given_at)

    @property
    def due_on(self) -> date | None:
        return day_in(self.zone, self.due_at - 1) if self.due_at else None


def _read_title(stored: str) -> Text:
    """A damaged one must not take down the pages that list it."""
    try:
        return WORDS.decode(stored)
    except ValueError:
        return Text("Unreadable title")


def new_id() -> str:
    """It begins with the time, so that the assignments of one second stay in order."""
    return f"{time.time_ns():016x}{secrets.token_hex(3)}"


def give(
    store: AssignmentStore, group: ClassRecord, task: Task, due_at: int | None = None, key: str = ""
) -> AssignmentRecord:
    """A request that comes again with the same `key`, from `new_id`, gives nothing more.

    Raises InputError or StorageError.
    """
    given = {record.id: record for record in store.of_class(group.id)}
    if key in given:
        return given[key]
    if len(given) >= MOST_ASSIGNMENTS:
        raise InputError("too_many_assignments", _TOO_MANY)
    title = WORDS.encode(task.title)
    record = AssignmentRecord(
        key or new_id(), group.id, task.kind, title, int(time.time()), due_at, group.zone
    )
    try:
        store.add(record, TASK.encode(task))
    except ConflictError:
        if all(each.id != record.id for each in store.of_class(group.id)):
            raise
    return record


def sources_of(store: AssignmentStore, group: ClassRecord, for_students: bool = False) -> list[Source]:
    """Oldest first, in two queries. What a teacher has named a room is their own note."""
    given = map(Source.of_assignment, store.of_class(group.id))
    rooms = (replace(room, name=None) if for_students else room for room in store.rooms_of(group.id))
    held = (Source.of_room(room, group.zone) for room in rooms)
    return sorted((*given, *held), key=lambda source: source.given_at)
