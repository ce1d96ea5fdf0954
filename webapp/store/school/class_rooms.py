"""The rooms that belong to a class, and how far the log of each has been filed as tries and attempts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from webapp.store.database import Database, Write
from webapp.store.errors import ConflictError
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.store.schema import attempts, class_rooms, members, room_log, rooms, students, teachers, tries
from webapp.store.school.classes import take_turn
from webapp.store.school.tries import Role, Try, erase_tries
from webapp.text.names import alphabetical


class AttemptRow(NamedTuple):
    question: str
    answer: str
    verdict: str
    misconception: str | None
    role: Role
    answered_at: int


@dataclass(frozen=True, slots=True)
class Filed:
    class_id: str
    seq: int
    """Of the last entry that has been filed. 0 has the room filed again."""


@dataclass(frozen=True, slots=True)
class Filing:
    """A room's log up to `seq`, as the class is to keep it."""

    seq: int
    title: str
    places: Mapping[int, str]
    """Whose each was when this was worked out."""
    tries: Mapping[Try, Sequence[AttemptRow]]


_ATTEMPTS = select(*(attempts.c[name] for name in AttemptRow._fields)).order_by(attempts.c.number)


@dataclass(frozen=True, slots=True)
class ClassRoomStore:
    database: Database

    def behind(self, class_id: str) -> list[tuple[RoomRecord, int]]:
        """Each room whose log goes further than has been filed, with its last `seq`."""
        last = select(func.max(room_log.c.seq)).where(room_log.c.room_id == rooms.c.id).scalar_subquery()
        query = select(*(rooms.c[field.name] for field in fields(RoomRecord)), last).join(class_rooms)
        query = query.where(class_rooms.c.class_id == class_id, class_rooms.c.filed_seq < last)
        return [(RoomRecord(*row[:-1]), row[-1]) for row in self.database.read(query)]

    def filed(self, room_id: str) -> Filed | None:
        """None unless the room is a class's."""
        query = select(class_rooms.c.class_id, class_rooms.c.filed_seq).filter_by(room_id=room_id)
        return next((Filed(*row) for row in self.database.read(query)), None)

    def missing(self, room_id: str) -> list[str] | None:
        """The names of the members who have no place in it, alphabetically. None unless it is a class's."""
        seated = (
            select(students.c.member_id).filter_by(room_id=room_id).where(students.c.member_id.is_not(None))
        )
        unseated = (members.c.class_id == class_rooms.c.class_id) & members.c.id.not_in(seated)
        query = select(members.c.name).select_from(class_rooms).outerjoin(members, unseated)
        rows = self.database.read(query.where(class_rooms.c.room_id == room_id))
        return sorted((row.name for row in rows if row.name), key=alphabetical) if rows else None

    def places(self, room_id: str, seq: int) -> dict[int, str]:
        """The member in each place that had been taken by then."""
        return {row.student: row.member_id for row in self.database.read(_places(room_id, seq))}

    def file(self, room_id: str, before: Filed, filing: Filing) -> None:
        """One commit, of only what differs, since the class's answers wait behind it.

        Raises ConflictError if the room has been filed or deleted since `before`, or its places have changed.
        """
        its_tries = select(tries).filter_by(source=room_id)
        stored = {Try(*row) for row in self.database.read(its_tries)}
        changes = self._changes(stored, filing)

        def work(connection: Connection) -> None:
            take_turn(connection, before.class_id)
            as_read = update(class_rooms).filter_by(
                room_id=room_id, class_id=before.class_id, filed_seq=before.seq
            )
            is_ours = connection.execute(as_read.values(filed_seq=filing.seq, title=filing.title)).rowcount
            places = connection.execute(_places(room_id, filing.seq).with_for_update())
            if not is_ours or {row.student: row.member_id for row in places} != filing.places:
                raise ConflictError("the room has changed")
            if {Try(*row) for row in connection.execute(its_tries)} != stored:
                raise ConflictError("the room's tries have changed")
            for change in changes:
                change(connection)

        self.database.write(work)

    def _changes(self, stored: set[Try], filing: Filing) -> list[Write]:
        wanted = {(each.id, each.member_id, each.number) for each in filing.tries}
        kept = {each.id: each for each in stored if (each.id, each.member_id, each.number) in wanted}
        changes = [_erasing(each.id) for each in stored if each.id not in kept]
        for each, rows in paced(filing.tries.items()):
            old = self.database.read(_ATTEMPTS.filter_by(try_id=each.id)) if each.id in kept else []
            same = next(
                (at for at, (was, now) in enumerate(zip(old, rows, strict=False)) if tuple(was) != now),
                min(len(old), len(rows)),
            )
            if each != kept.get(each.id) or not same == len(old) == len(rows):
                changes.append(_rewriting(each, rows, same, is_new=each.id not in kept))
        return changes


def belonging(room_id: str, class_id: str, title: str, opener: str) -> Write:
    """For the commit that creates the room. Raises ConflictError if the class is gone."""

    def work(connection: Connection) -> None:
        take_turn(connection, class_id)
        row = {"room_id": room_id, "class_id": class_id, "title": title, "filed_seq": 1}
        connection.execute(insert(class_rooms), row)
        if not connection.execute(select(teachers).filter_by(room_id=room_id, owner=opener)).first():
            connection.execute(insert(teachers).values(room_id=room_id, owner=opener))

    return work


def _places(room_id: str, seq: int) -> Select[int, str]:
    taken = select(students.c.student, students.c.member_id).filter_by(room_id=room_id)
    return taken.where(students.c.member_id.is_not(None), students.c.student <= seq)


def _erasing(try_id: str) -> Write:
    return lambda connection: erase_tries(connection, id=try_id)


def _rewriting(changed: Try, rows: Sequence[AttemptRow], same: int, is_new: bool) -> Write:
    """The first `same` attempts stay."""
    fresh = [
        {**row._asdict(), "try_id": changed.id, "number": number}
        for number, row in enumerate(rows[same:], start=same + 1)
    ]

    def work(connection: Connection) -> None:
        if is_new:
            connection.execute(insert(tries), asdict(changed))
        else:
            connection.execute(update(tries).filter_by(id=changed.id).values(asdict(changed)))
            connection.execute(delete(attempts).filter_by(try_id=changed.id).where(attempts.c.number > same))
        if fresh:
            connection.execute(insert(attempts), fresh)

    return work
