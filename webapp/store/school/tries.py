"""The one record of an attempt. A try is one student's pass through an assignment or a room."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from webapp.store.database import Database, Write
from webapp.store.errors import ConflictError, ErasedError
from webapp.store.schema import assignments, attempts, progress, tries
from webapp.store.school.by_member import read_by_member
from webapp.store.school.classes import take_turn

Role = Literal["scored", "check", "again", "game"]
"""Only a first answer is scored, and none in the check before or after a lesson.

A mistake in a game of Duplicate is kept for its misconception alone.
"""


@dataclass(frozen=True, slots=True)
class Attempt:
    question: str
    """A key, which is the same whenever the same question is answered in this try."""
    answer: str
    verdict: Literal["right", "close", "better", "mistake"]
    misconception: str | None = None
    role: Role = "scored"


@dataclass(frozen=True, slots=True)
class Try:
    id: str
    """It has the form of an owner, and owns the try's rows in `progress`."""
    member_id: str
    source: str
    """The id of the assignment or the room."""
    number: int
    started_at: int
    finished_at: int | None = None
    done: int = 0
    length: int = 0
    """What `done` is a part of. 0 where that is not told."""


@dataclass(frozen=True, slots=True)
class ScoredTry(Try):
    right: int = 0
    answered: int = 0


@dataclass(frozen=True, slots=True)
class TryStore:
    database: Database

    def add(self, class_id: str, begun: Try) -> None:
        """Raises ConflictError if its number is taken, or its member or its assignment is gone."""
        self.database.space.require(for_a_room=True)

        def work(connection: Connection) -> None:
            take_turn(connection, class_id)
            if not connection.scalar(select(assignments.c.id).filter_by(id=begun.source)):
                raise ConflictError("the assignment is gone")
            connection.execute(insert(tries), asdict(begun))

        self.database.write(work)

    def find(self, try_id: str) -> Try | None:
        return next((Try(*row) for row in self.database.read(select(tries).filter_by(id=try_id))), None)

    def ungraded_shoes(self, class_id: str, member_id: str | None = None) -> list[Try]:
        """Those that are handed in, and have no attempts yet."""
        query = select(tries).join(assignments, assignments.c.id == tries.c.source)
        query = query.where(assignments.c.class_id == class_id, assignments.c.kind == "shoe")
        if member_id:
            query = query.where(tries.c.member_id == member_id)
        graded = select(attempts.c.number).where(attempts.c.try_id == tries.c.id).exists()
        return [
            Try(*row) for row in self.database.read(query.where(tries.c.finished_at.is_not(None), ~graded))
        ]

    def scored(self, class_id: str, member_id: str | None = None) -> list[ScoredTry]:
        """The tries of a class, or of one of its members. Earlier numbers come first."""
        # Subqueries need no sorting, and leave PostgreSQL no way but the index.
        answered = select(func.count()).where(attempts.c.try_id == tries.c.id, attempts.c.role == "scored")
        right = answered.where(attempts.c.verdict != "mistake")
        query = select(tries, right.scalar_subquery(), answered.scalar_subquery())
        rows = read_by_member(self.database, query, class_id, member_id)
        return sorted((ScoredTry(*row) for row in rows), key=lambda each: each.number)


def recording(
    try_id: str,
    made: Sequence[Attempt],
    done: int,
    length: int,
    is_finished: bool,
    is_graded_afterwards: bool = False,
) -> Write:
    """Write it in the commit that saves the learner's place, so that no attempt is lost or doubled.

    A question that this try has answered, and any once it is finished, is recorded as answered again.
    Attempts that are graded afterwards were made in time, so they are scored, and dated by the try's end.
    """
    now = int(time.time())

    def work(connection: Connection) -> None:
        before = connection.execute(
            select(tries.c.finished_at).filter_by(id=try_id).with_for_update()
        ).first()
        if not before:
            raise ErasedError("the try has been erased")
        if not before.finished_at:
            reached = {"done": done, "length": length, "finished_at": now if is_finished else None}
            connection.execute(update(tries).filter_by(id=try_id).values(reached))
        if not made:
            return
        earlier = list(connection.scalars(select(attempts.c.question).filter_by(try_id=try_id)))
        is_over = before.finished_at and not is_graded_afterwards
        answered_at = (is_graded_afterwards and before.finished_at) or now
        rows = []
        for attempt in made:
            role = "again" if is_over or attempt.question in earlier else attempt.role
            earlier.append(attempt.question)
            stamp = {"try_id": try_id, "number": len(earlier), "answered_at": answered_at}
            rows.append(asdict(attempt) | stamp | {"role": role})
        connection.execute(insert(attempts), rows)

    return work


def erase_tries(connection: Connection, **matching: str) -> None:
    """Those with that `member_id`, `source` or `id`, with their attempts and their progress."""
    doomed = select(tries.c.id).filter_by(**matching)
    # On PostgreSQL, an answer that is being saved either comes first or finds its try gone.
    connection.execute(doomed.with_for_update())
    connection.execute(delete(progress).where(progress.c.owner.in_(doomed)))
    connection.execute(delete(attempts).where(attempts.c.try_id.in_(doomed)))
    connection.execute(delete(tries).filter_by(**matching))
