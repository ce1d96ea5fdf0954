"""Changes a lesson, and keeps what Undo and Redo go back to.

A row's number is the revision at which its document was left: above 0 for Undo, and below 0 for Redo.
"""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.store.schema import lesson_history, lessons

MOST_UNDOS = 100

_NUMBER = lesson_history.c.number


@dataclass(frozen=True, slots=True)
class Ways:
    """The revisions that Undo and Redo would bring back, if any."""

    undo: int | None
    redo: int | None


@dataclass(frozen=True, slots=True)
class LessonHistory:
    """A write raises ConflictError unless the lesson is still at the `record`'s revision."""

    database: Database

    def earlier(self, lesson_id: str) -> list[str]:
        """The documents that Undo would bring back, newest first."""
        query = select(lesson_history.c.document).filter_by(lesson_id=lesson_id).where(_NUMBER > 0)
        return [document for (document,) in self.database.read(query.order_by(_NUMBER.desc()))]

    def ways(self, lesson_id: str) -> Ways:
        numbers = [number for (number,) in self.database.read(select(_NUMBER).filter_by(lesson_id=lesson_id))]
        return Ways(max([0, *numbers]) or None, -min([0, *numbers]) or None)

    def change(self, record: LessonRecord, document: str, joins_last: bool = False) -> None:
        """One that `joins_last` is undone together with the change before it."""
        self.database.space.require(for_a_room=True)
        own = delete(lesson_history).filter_by(lesson_id=record.id)
        newest = select(_NUMBER).filter_by(lesson_id=record.id).order_by(_NUMBER.desc()).limit(MOST_UNDOS)

        def work(connection: Connection) -> None:
            _replace(connection, record, document)
            connection.execute(own.where(_NUMBER < 0))
            if not joins_last:
                _keep(connection, record, record.revision)
                connection.execute(own.where(_NUMBER.not_in(newest.correlate(None))))

        self.database.write(work)

    def undo(self, record: LessonRecord) -> None:
        self._travel(record, 1)

    def redo(self, record: LessonRecord) -> None:
        self._travel(record, -1)

    def _travel(self, record: LessonRecord, side: int) -> None:
        that_side = select(lesson_history).filter_by(lesson_id=record.id).where(_NUMBER * side > 0)

        def work(connection: Connection) -> None:
            if row := connection.execute(that_side.order_by((_NUMBER * side).desc()).limit(1)).first():
                _replace(connection, record, row.document)
                connection.execute(delete(lesson_history).filter_by(lesson_id=record.id, number=row.number))
                _keep(connection, record, -side * record.revision)

        self.database.write(work)


def _replace(connection: Connection, record: LessonRecord, document: str) -> None:
    unchanged = update(lessons).filter_by(id=record.id, revision=record.revision)
    values = {"document": document, "revision": record.revision + 1, "changed_at": int(time.time())}
    if not connection.execute(unchanged.values(values)).rowcount:
        raise ConflictError(f"lesson {record.id} has moved on from revision {record.revision}")


def _keep(connection: Connection, record: LessonRecord, number: int) -> None:
    connection.execute(
        insert(lesson_history).values(lesson_id=record.id, number=number, document=record.document)
    )
