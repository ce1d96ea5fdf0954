"""Stores rooms: who teaches in them, and who is in them. Names stay outside the log."""

from dataclasses import asdict, dataclass
from functools import partial

from sqlalchemy import Connection, delete, exists, func, insert, or_, select, update

from webapp.store.database import Database, Write
from webapp.store.log import LogTables
from webapp.store.schema import (
    authors,
    class_rooms,
    class_teachers,
    members,
    room_log,
    room_snapshots,
    rooms,
    students,
    teachers,
)
from webapp.store.school.classes import take_turn
from webapp.store.school.members import NO_SUCH_MEMBER
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import OF_A_ROOM, ask_for_scrub
from webapp.text import InputError
from webapp.text.names import is_called

ROOM_LOG = LogTables("room", room_log, room_snapshots)

_RECORDS = select(rooms.c.id, rooms.c.code, rooms.c.created_at, rooms.c.name)


@dataclass(frozen=True, slots=True)
class RoomRecord:
    id: str
    """Known to the teacher and the projector. Students know only the code."""
    code: str
    created_at: int
    name: str | None = None
    """In its teacher's own words."""


@dataclass(frozen=True, slots=True)
class Place:
    """A student in a room. A shared browser has several there, of which at most one is active."""

    room: RoomRecord
    student: int
    name: str
    active: bool
    member_id: str | None
    """Whose it is in the room's class."""


@dataclass(frozen=True, slots=True)
class RoomStore:
    """An `owner` is the hash of a token, never the token."""

    database: Database

    def create(self, record: RoomRecord, owner: str, first_entry: Write, also: Write | None = None) -> None:
        """Raises ConflictError if the code is taken."""
        self.database.space.require(for_a_room=True)

        def work(connection: Connection) -> None:
            connection.execute(insert(rooms), {**asdict(record), "creator": owner})
            connection.execute(insert(teachers).values(room_id=record.id, owner=owner))
            first_entry(connection)
            if also:
                also(connection)

        self.database.write(work)

    def find(self, room_id: str) -> RoomRecord | None:
        return next((RoomRecord(*row) for row in self.database.read(_RECORDS.filter_by(id=room_id))), None)

    def with_code(self, code: str) -> RoomRecord | None:
        return next((RoomRecord(*row) for row in self.database.read(_RECORDS.filter_by(code=code))), None)

    def every_room(self) -> list[RoomRecord]:
        """Oldest first."""
        return [
            RoomRecord(*row) for row in self.database.read(_RECORDS.order_by(rooms.c.created_at, rooms.c.id))
        ]

    def created_by(self, owner: str) -> list[RoomRecord]:
        return [RoomRecord(*row) for row in self.database.read(_RECORDS.filter_by(creator=owner))]

    def taught_by(self, owner: str) -> list[RoomRecord]:
        """Newest first."""
        query = _RECORDS.join(teachers).where(teachers.c.owner == owner).order_by(rooms.c.created_at.desc())
        return [RoomRecord(*row) for row in self.database.read(query)]

    def is_teacher(self, owner: str) -> bool:
        """Whether they have a class or a room, or have written a lesson."""
        either = or_(*(exists().where(kind.c.owner == owner) for kind in (class_teachers, teachers, authors)))
        return bool(self.database.read(select(either))[0][0])

    def entries_tagged(self, room_id: str, tag: str) -> list[str]:
        """The log's first entry, each with an event of that tag in any version, and maybe a few more."""
        wanted = or_(room_log.c.seq == 1, room_log.c.events.contains(f'"{tag}'))
        query = select(room_log.c.events).filter_by(room_id=room_id).where(wanted).order_by(room_log.c.seq)
        return [row.events for row in self.database.read(query)]

    def entry_times(self, room_id: str) -> dict[int, int]:
        """By `seq`."""
        query = select(room_log.c.seq, room_log.c.played_at).filter_by(room_id=room_id)
        return {row.seq: row.played_at for row in self.database.read(query)}

    def rename(self, room_id: str, name: str | None) -> None:
        def work(connection: Connection) -> None:
            old = connection.scalar(select(rooms.c.name).filter_by(id=room_id).with_for_update())
            connection.execute(update(rooms).filter_by(id=room_id).values(name=name))
            if old not in (None, name):
                ask_for_scrub(connection)

        self.database.write(work)

    def places_of(self, owner: str) -> list[Place]:
        """The newest room first, and within a room in order of arrival."""
        place = students.c.student, students.c.name.label("student_name"), students.c.active
        query = _RECORDS.add_columns(*place, students.c.member_id).join(students)
        ordered = query.filter_by(owner=owner).order_by(rooms.c.created_at.desc(), students.c.student)
        return [Place(RoomRecord(*row[:4]), *row[4:]) for row in self.database.read(ordered)]

    def place_named(self, room_id: str, owner: str, typed_name: str) -> Place | None:
        """The place that the owner took under that name, if any. Raises InputError."""
        places = (place for place in self.places_of(owner) if place.room.id == room_id)
        return next((place for place in places if is_called(place.name, typed_name)), None)

    def names(self, room_id: str) -> dict[int, str]:
        """In order of arrival."""
        query = select(students.c.student, students.c.name).filter_by(room_id=room_id)
        return {row.student: row.name for row in self.database.read(query.order_by(students.c.student))}

    def size(self, room_id: str) -> int:
        return int(
            self.database.read(select(func.count()).select_from(students).filter_by(room_id=room_id))[0][0]
        )

    def enrolling(
        self, room_id: str, student: int, owner: str, name: str, member_id: str | None = None
    ) -> Write:
        row = {"room_id": room_id, "student": student, "owner": owner, "name": name, "member_id": member_id}

        def work(connection: Connection) -> None:
            member = select(members.c.id).filter_by(id=member_id).with_for_update(read=True)
            if member_id and not connection.scalar(member):
                raise InputError("no_such_student", NO_SUCH_MEMBER)
            connection.execute(insert(students), row)
            _choosing(room_id, owner, student)(connection)

        return work

    def choose(self, room_id: str, owner: str, student: int) -> None:
        """Makes that the owner's active place."""
        self.database.write(_choosing(room_id, owner, student))

    def active_students(self, room_id: str) -> set[int]:
        query = select(students.c.student).filter_by(room_id=room_id, active=True)
        return {row.student for row in self.database.read(query)}

    def renaming(self, room_id: str, student: int, name: str) -> Write:
        def work(connection: Connection) -> None:
            connection.execute(update(students).filter_by(room_id=room_id, student=student).values(name=name))
            ask_for_scrub(connection)

        return work

    def removing(self, room_id: str, student: int) -> Write:
        def work(connection: Connection) -> None:
            place = select(students.c.member_id).filter_by(room_id=room_id, student=student)
            if member_id := connection.scalar(place.with_for_update()):
                # The log moves on in this commit, so any other place of theirs is filed again.
                erase_tries(connection, source=room_id, member_id=member_id)
            connection.execute(delete(students).filter_by(room_id=room_id, student=student))
            ask_for_scrub(connection)

        return work

    def delete(self, room_id: str) -> None:
        """With what its class has filed of it."""

        def work(connection: Connection) -> None:
            if class_id := connection.scalar(select(class_rooms.c.class_id).filter_by(room_id=room_id)):
                take_turn(connection, class_id)
            # On PostgreSQL this makes other servers' writes to the room wait, and then fail.
            connection.execute(select(rooms.c.id).filter_by(id=room_id).with_for_update())
            connection.execute(delete(class_rooms).filter_by(room_id=room_id))
            erase_tries(connection, source=room_id)
            for kind in OF_A_ROOM:
                connection.execute(delete(kind).filter_by(room_id=room_id))
            connection.execute(delete(rooms).filter_by(id=room_id))

        self.database.write(work, partial(ask_for_scrub, room=room_id), topic=ROOM_LOG.topic(room_id))


def _choosing(room_id: str, owner: str, student: int) -> Write:
    own = update(students).filter_by(room_id=room_id, owner=owner)
    return lambda connection: connection.execute(own.values(active=students.c.student == student))
