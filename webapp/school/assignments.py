"""Gives an assignment, and lists what a class has been set."""

import secrets
import time
from dataclasses import dataclass
from datetime import date
from typing import Literal, Self

from webapp.classroom.stored_lessons import WORDS
from webapp.school.due_dates import day_in
from webapp.school.tasks import TASK, Task
from webapp.store.school.assignments import AssignmentRecord, AssignmentStore, ClassRoom, Kind
from webapp.store.school.classes import ClassRecord
from webapp.text import Text, Words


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
        title = WORDS.decode(record.title)
        return cls(record.id, record.kind, title, record.given_at, record.zone, record.due_at)

    @classmethod
    def of_room(cls, room: ClassRoom, zone: str) -> Self:
        title = Words(room.name) if room.name else WORDS.decode(room.title)
        return cls(room.id, "room", title, room.created_at, zone)

    @property
    def given_on(self) -> date:
        return day_in(self.zone, self.given_at)

    @property
    def due_on(self) -> date | None:
        return day_in(self.zone, self.due_at - 1) if self.due_at else None


def give(
    store: AssignmentStore, group: ClassRecord, task: Task, due_at: int | None = None, zone: str = ""
) -> AssignmentRecord:
    """Raises StorageError."""
    # The id begins with the time, so that those of one second stay in order.
    key, title = f"{time.time_ns():016x}{secrets.token_hex(3)}", WORDS.encode(task.title)
    record = AssignmentRecord(key, group.id, task.kind, title, int(time.time()), due_at, zone or group.zone)
    store.add(record, TASK.encode(task))
    return record


def sources_of(store: AssignmentStore, group: ClassRecord) -> list[Source]:
    """Oldest first, in two queries."""
    given = map(Source.of_assignment, store.of_class(group.id))
    held = (Source.of_room(room, group.zone) for room in store.rooms_of(group.id))
    return sorted((*given, *held), key=lambda source: source.given_at)
