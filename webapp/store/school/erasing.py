"""Deletes a member or a class. Either stays listed until the last commit, so it can be tried again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from webapp.store.access.holdings import rooms_in
from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import assignments, class_teachers, classes, members, sign_ins, students
from webapp.store.school.classes import take_turn
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import ask_for_scrub

_SWEEPS = 5


@dataclass(frozen=True, slots=True)
class ClassEraser:
    database: Database
    class_id: str

    def places_of(self, member_id: str) -> list[tuple[str, int]]:
        """Each room's id, with the member's number in it."""
        query = select(students.c.room_id, students.c.student).filter_by(member_id=member_id)
        rows = self.database.read(query.where(students.c.room_id.in_(rooms_in([self.class_id]))))
        return [(row.room_id, row.student) for row in rows]

    def delete_member(self, member_id: str) -> list[tuple[str, int]]:
        """With all that is theirs, in one commit. Gives the places that they still had."""
        theirs = (students.c.member_id == member_id) & students.c.room_id.in_(rooms_in([self.class_id]))
        left: list[tuple[str, int]] = []

        def work(connection: Connection) -> None:
            take_turn(connection, self.class_id)
            # On PostgreSQL, a place that is being taken either comes first or finds its member gone.
            connection.execute(select(members.c.id).filter_by(id=member_id).with_for_update())
            places = connection.execute(select(students.c.room_id, students.c.student).where(theirs))
            left[:] = [(row.room_id, row.student) for row in places]
            connection.execute(delete(students).where(theirs))
            erase_tries(connection, member_id=member_id)
            connection.execute(delete(sign_ins).filter_by(member_id=member_id))
            connection.execute(delete(members).filter_by(id=member_id))
            ask_for_scrub(connection)

        self.database.write(work)
        return left

    def delete_class(self, delete_room: Callable[[str], None]) -> None:
        """One room or one member in a commit, so that nobody else waits for long. Raises StorageError."""
        closing = update(classes).filter_by(id=self.class_id).values(is_open=False)
        self.database.write(lambda connection: connection.execute(closing))
        # Its teacher may add a room or a student meanwhile, in another tab.
        for _ in range(_SWEEPS):
            for (room_id,) in self.database.read(rooms_in([self.class_id])):
                delete_room(room_id)
            for (member_id,) in self.database.read(select(members.c.id).filter_by(class_id=self.class_id)):
                self.delete_member(member_id)
            with suppress(ConflictError):
                return self.database.write(self._delete_the_rest)
        raise ConflictError("the class is still being added to")

    def _delete_the_rest(self, connection: Connection) -> None:
        take_turn(connection, self.class_id)
        for kind in assignments, class_teachers:
            connection.execute(delete(kind).filter_by(class_id=self.class_id))
        connection.execute(delete(classes).filter_by(id=self.class_id))
        ask_for_scrub(connection, group=self.class_id)
