"""What a class has been set, and the rooms that were opened for it."""

from dataclasses import asdict, dataclass, fields
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from webapp.store.database import Database
from webapp.store.schema import assignments, class_rooms, members, rooms, tries
from webapp.store.school.classes import take_turn
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import ask_for_scrub

Kind = Literal["lesson", "drill", "shoe"]


@dataclass(frozen=True, slots=True)
class AssignmentRecord:
    id: str
    class_id: str
    kind: Kind
    title: str
    """JSON, in every language unless it is the teacher's own."""
    given_at: int
    due_at: int | None
    """The first second that is late."""
    zone: str
    """In which the teacher chose the day."""


@dataclass(frozen=True, slots=True)
class ClassRoom:
    id: str
    code: str
    name: str | None
    """The teacher's own, which comes before the title."""
    title: str
    """JSON, as an assignment's."""
    created_at: int


_RECORDS = select(*(assignments.c[field.name] for field in fields(AssignmentRecord)))


@dataclass(frozen=True, slots=True)
class AssignmentStore:
    database: Database

    def add(self, record: AssignmentRecord, document: str) -> None:
        """Raises ConflictError if the id is taken, or the class is gone."""
        self.database.space.require(for_a_room=True)
        row = {**asdict(record), "document": document}
        self.database.write(lambda connection: connection.execute(insert(assignments), row))

    def find(self, assignment_id: str) -> AssignmentRecord | None:
        rows = self.database.read(_RECORDS.filter_by(id=assignment_id))
        return AssignmentRecord(*rows[0]) if rows else None

    def document(self, assignment_id: str) -> str | None:
        rows = self.database.read(select(assignments.c.document).filter_by(id=assignment_id))
        return rows[0].document if rows else None

    def of_class(self, class_id: str) -> list[AssignmentRecord]:
        """Oldest first."""
        query = _RECORDS.filter_by(class_id=class_id).order_by(assignments.c.given_at, assignments.c.id)
        return [AssignmentRecord(*row) for row in self.database.read(query)]

    def rooms_of(self, class_id: str) -> list[ClassRoom]:
        """Oldest first."""
        query = select(rooms.c.id, rooms.c.code, rooms.c.name, class_rooms.c.title, rooms.c.created_at)
        query = query.join(class_rooms).where(class_rooms.c.class_id == class_id)
        query = query.order_by(rooms.c.created_at, rooms.c.id)
        return [ClassRoom(*row) for row in self.database.read(query)]

    def finished_counts(self, class_id: str) -> dict[str, int]:
        """How many members have finished their first try, by its source."""
        query = select(tries.c.source, func.count().label("finished")).join(members)
        query = query.where(members.c.class_id == class_id)
        query = query.where(tries.c.number == 1, tries.c.finished_at.is_not(None)).group_by(tries.c.source)
        return {row.source: row.finished for row in self.database.read(query)}

    def set_due(self, assignment_id: str, due_at: int | None, zone: str) -> None:
        change = update(assignments).filter_by(id=assignment_id).values(due_at=due_at, zone=zone)
        self.database.write(lambda connection: connection.execute(change))

    def delete(self, record: AssignmentRecord) -> None:
        """With all the work that was done for it."""

        def work(connection: Connection) -> None:
            take_turn(connection, record.class_id)
            erase_tries(connection, source=record.id)
            connection.execute(delete(assignments).filter_by(id=record.id))
            ask_for_scrub(connection)

        self.database.write(work)
