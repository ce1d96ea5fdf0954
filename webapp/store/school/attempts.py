"""Reads attempts back: those of one try, and a tally of a class's."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlalchemy import func, literal_column, select, true

from webapp.store.database import Database
from webapp.store.schema import attempts, class_rooms, tries
from webapp.store.school.by_member import read_by_member
from webapp.store.school.tries import Attempt, Role

_QUARTER_HOUR = 900
"""In every time zone, a day begins at a full one."""


class LikeAnswers(NamedTuple):
    """Like answers that one student gave within a quarter of an hour."""

    member_id: str
    misconception: str | None
    role: Role
    at: int
    answers: int


@dataclass(frozen=True, slots=True)
class AttemptStore:
    database: Database

    def of_try(self, try_id: str) -> list[Attempt]:
        """In order."""
        query = select(*(attempts.c[field.name] for field in fields(Attempt))).filter_by(try_id=try_id)
        return [Attempt(*row) for row in self.database.read(query.order_by(attempts.c.number))]

    def first_answers(self, class_id: str, member_id: str | None = None) -> list[LikeAnswers]:
        """In first tries only."""
        quarter = attempts.c.answered_at - attempts.c.answered_at % literal_column(str(_QUARTER_HOUR))
        alike = (attempts.c.misconception, attempts.c.role, quarter.label("quarter"))
        tally = select(*alike, func.count()).where(
            attempts.c.try_id == tries.c.id, attempts.c.role != "again"
        )
        if self.database.is_shared:
            # Given a plain join, PostgreSQL reads every class's attempts. SQLite has no LATERAL.
            of_try = tally.group_by(*alike).lateral()
            query = select(tries.c.member_id, of_try).select_from(tries.join(of_try, true()))
        else:
            query = tally.with_only_columns(tries.c.member_id, *alike, func.count())
            query = query.group_by(tries.c.member_id, *alike)
        query = query.where(tries.c.number == 1)
        return [LikeAnswers(*row) for row in read_by_member(self.database, query, class_id, member_id)]

    def rooms_held(self, class_id: str) -> dict[str, int]:
        """When the first student came, for each of the class's rooms that any came to."""
        first = select(func.min(tries.c.started_at)).where(tries.c.source == class_rooms.c.room_id)
        query = select(class_rooms.c.room_id, first.scalar_subquery()).filter_by(class_id=class_id)
        return {room_id: held_at for room_id, held_at in self.database.read(query) if held_at}
