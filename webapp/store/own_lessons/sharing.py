"""A lesson's link for self-study, and the editions that its learners began."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.store.schema import lesson_editions, lessons


@dataclass(frozen=True, slots=True)
class Edition:
    name: str
    """Later ones sort later."""
    document: str


@dataclass(frozen=True, slots=True)
class SharingStore:
    database: Database

    def shared(self, secret: str) -> LessonRecord | None:
        query = select(lessons).filter_by(share=secret, is_shared=True)
        return next((LessonRecord(*row) for row in self.database.read(query)), None)

    def set_shared(self, lesson_id: str, is_shared: bool) -> None:
        def work(connection: Connection) -> None:
            connection.execute(update(lessons).filter_by(id=lesson_id).values(is_shared=is_shared))

        self.database.write(work)

    def edition(self, lesson_id: str, **matching: str) -> Edition | None:
        """The newest, of those with that `edition` or `document` if one is given."""
        query = select(lesson_editions.c.edition, lesson_editions.c.document)
        query = query.filter_by(lesson_id=lesson_id, **matching).order_by(lesson_editions.c.edition.desc())
        return next((Edition(*row) for row in self.database.read(query.limit(1))), None)

    def keep(self, lesson_id: str, edition: Edition) -> None:
        if self.edition(lesson_id, edition=edition.name):
            return
        self.database.space.require()
        row = {"lesson_id": lesson_id, "edition": edition.name, "document": edition.document}

        def work(connection: Connection) -> None:
            connection.execute(insert(lesson_editions).values(row))

        # Another learner has just kept it, or the lesson has just been deleted.
        with suppress(ConflictError):
            self.database.write(work)
