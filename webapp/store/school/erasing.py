"""Deletes a member, or what is left of a class."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from webapp.store.database import Database
from webapp.store.schema import assignments, class_rooms, class_teachers, classes, members, sign_ins, students
from webapp.store.school.classes import take_turn
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import ask_for_scrub


@dataclass(frozen=True, slots=True)
class ClassEraser:
    database: Database
    class_id: str

    def places_of(self, member_id: str) -> list[tuple[str, int]]:
        """Each room's id, with the member's number in it."""
        its_rooms = select(class_rooms.c.room_id).filter_by(class_id=self.class_id)
        query = select(students.c.room_id, students.c.student).filter_by(member_id=member_id)
        rows = self.database.read(query.where(students.c.room_id.in_(its_rooms)))
        return [(row.room_id, row.student) for row in rows]

    def delete_member(self, member_id: str) -> list[tuple[str, int]]:
        """With all that is theirs, in one commit. Gives the places that they still had."""
        its_rooms = select(class_rooms.c.room_id).filter_by(class_id=self.class_id)
        theirs = (students.c.member_id == member_id) & students.c.room_id.in_(its_rooms)
        left: list[tuple[str, int]] = []

        def work(connection: Connection) -> None:
            take_turn(connection, self.class_id)
            places = connection.execute(select(students.c.room_id, students.c.student).where(theirs))
            left[:] = [(row.room_id, row.student) for row in places]
            connection.execute(delete(students).where(theirs))
            erase_tries(connection, member_id=member_id)
            connection.execute(delete(sign_ins).filter_by(member_id=member_id))
            connection.execute(delete(members).filter_by(id=member_id))
            ask_for_scrub(connection)

        self.database.write(work)
        return left

    def close(self) -> None:
        """Nobody new joins a class that is being deleted."""
        closing = update(classes).filter_by(id=self.class_id).values(is_open=False)
        self.database.write(lambda connection: connection.execute(closing))

    def delete_class(self) -> None:
        """With its assignments. Raises ConflictError while it has a member or a room."""

        def work(connection: Connection) -> None:
            take_turn(connection, self.class_id)
            for kind in assignments, class_teachers:
                connection.execute(delete(kind).filter_by(class_id=self.class_id))
            connection.execute(delete(classes).filter_by(id=self.class_id))
            ask_for_scrub(connection, group=self.class_id)

        self.database.write(work)
