"""A lesson's row, and who may open it."""

import secrets
import time
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, func, insert, select

from webapp.store.access.holdings import LESSONS
from webapp.store.database import Database
from webapp.store.schema import authors, lessons
from webapp.store.upkeep.erasing import OF_A_LESSON, ask_for_scrub


@dataclass(frozen=True, slots=True)
class LessonRecord:
    id: str
    """It opens nothing for anyone but an author."""
    creator: str
    revision: int
    """Goes up with every change, and with every undoing of one."""
    changed_at: int
    share: str
    """The secret in its link for self-study, which works while it `is_shared`."""
    is_shared: bool
    document: str


@dataclass(frozen=True, slots=True)
class LessonStore:
    """An `owner` is the hash of a token, never the token."""

    database: Database

    def create(self, owner: str, document: str) -> LessonRecord:
        self.database.space.require(for_a_room=True)
        lesson_id, share = secrets.token_hex(10), secrets.token_hex(11)
        record = LessonRecord(lesson_id, owner, 1, int(time.time()), share, False, document)

        def work(connection: Connection) -> None:
            connection.execute(insert(lessons), asdict(record))
            connection.execute(insert(authors).values(lesson_id=lesson_id, owner=owner))

        self.database.write(work)
        return record

    def find(self, lesson_id: str, owner: str) -> LessonRecord | None:
        query = select(lessons).join(authors).filter_by(lesson_id=lesson_id, owner=owner)
        return next((LessonRecord(*row) for row in self.database.read(query)), None)

    def written_by(self, owner: str) -> list[LessonRecord]:
        """The last to be changed first."""
        query = select(lessons).join(authors).filter_by(owner=owner)
        newest_first = query.order_by(lessons.c.changed_at.desc(), lessons.c.id)
        return [LessonRecord(*row) for row in self.database.read(newest_first)]

    def count(self, owner: str) -> int:
        return int(self.database.read(select(func.count()).select_from(authors).filter_by(owner=owner))[0][0])

    def delete(self, lesson_id: str) -> None:
        def work(connection: Connection) -> None:
            # On PostgreSQL this makes other servers' changes to the lesson wait, and then fail.
            connection.execute(select(lessons.c.id).filter_by(id=lesson_id).with_for_update())
            for kind in OF_A_LESSON:
                connection.execute(delete(kind).filter_by(lesson_id=lesson_id))
            connection.execute(delete(lessons).filter_by(id=lesson_id))
            ask_for_scrub(connection, lesson=lesson_id)

        self.database.write(work)

    def erase(self, owner: str) -> None:
        """Deletes those that the owner created."""
        for (lesson_id,) in self.database.read(LESSONS.created_by(owner)):
            self.delete(lesson_id)
