"""Finds lessons for an operator, who has no teacher's cookie."""

from collections.abc import Iterator

from sqlalchemy import select

from webapp.store.database import Database
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.store.schema import lessons

CODE_LENGTH = 10
"""Longer than a room's, so that the two cannot be mistaken."""


def code_of(record: LessonRecord) -> str:
    return record.id[:CODE_LENGTH].upper()


def every_lesson(database: Database) -> Iterator[LessonRecord]:
    """The last to be changed comes last. They are read one by one, as they may not all fit in memory."""
    for (lesson_id,) in database.read(select(lessons.c.id).order_by(lessons.c.changed_at, lessons.c.id)):
        yield from (LessonRecord(*row) for row in database.read(select(lessons).filter_by(id=lesson_id)))


def creator_by_code(database: Database, code: str) -> str | None:
    """None unless exactly one lesson has it."""
    rows = database.read(
        select(lessons.c.creator).where(lessons.c.id.startswith(code.lower(), autoescape=True))
    )
    return rows[0].creator if len(rows) == 1 else None
