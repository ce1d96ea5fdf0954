"""What one browser has to do with classes, as their teacher or their student."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select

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

    def rooms(self) -> set[str]:
        """Those in which it may have a socket open."""
        members = select(sign_ins.c.member_id).filter_by(owner=self.owner)
        joined = self.database.read(select(students.c.room_id).where(students.c.owner.in_(members)))
        return self.rooms_taught() | {room_id for (room_id,) in joined}

    def leave_class_work(self) -> None:
        """Signs it out, and hands over the classes' rooms that it opened, so that erasing it takes neither.

        A place that it took before a room was added to a class stays its own to erase, as it was told then.
        """
        if not (self.rooms() or self.database.read(select(sign_ins).filter_by(owner=self.owner))):
            return

        def work(connection: Connection) -> None:
            gather_rooms(connection, CLASSES.lock(connection, self.owner))
            connection.execute(delete(sign_ins).filter_by(owner=self.owner))
            ask_for_scrub(connection)

        self.database.write(work)
