"""What one browser has to do with classes, as their teacher or their student."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, union, update

from webapp.store.access.holdings import CLASSES, gather_rooms, rooms_in
from webapp.store.database import Database
from webapp.store.schema import sign_ins, students
from webapp.store.upkeep.erasing import ask_for_scrub


@dataclass(frozen=True, slots=True)
class ClassTies:
    database: Database
    owner: str

    def rooms_taught(self) -> set[str]:
        return {room_id for (room_id,) in self.database.read(rooms_in(CLASSES.of(self.owner)))}

    def places(self) -> set[tuple[str, int]]:
        """Each room's id and number at which it answers for a member."""
        places = select(students.c.room_id, students.c.student).where(students.c.member_id.is_not(None))
        members = select(sign_ins.c.member_id).filter_by(owner=self.owner)
        both = union(places.filter_by(owner=self.owner), places.where(students.c.owner.in_(members)))
        return {(room_id, student) for room_id, student in self.database.read(both)}

    def rooms(self) -> set[str]:
        """Those in which it may have a socket open."""
        return self.rooms_taught() | {room_id for room_id, _student in self.places()}

    def leave_class_work(self) -> None:
        """Signs it out, and hands over what it holds of any class, so that erasing the browser takes none."""
        if not (self.rooms() or self.database.read(select(sign_ins).filter_by(owner=self.owner))):
            return

        def work(connection: Connection) -> None:
            gather_rooms(connection, CLASSES.lock(connection, self.owner))
            connection.execute(delete(sign_ins).filter_by(owner=self.owner))
            held = update(students).filter_by(owner=self.owner).where(students.c.member_id.is_not(None))
            connection.execute(held.values(owner=students.c.member_id, active=False))
            ask_for_scrub(connection)

        self.database.write(work)
