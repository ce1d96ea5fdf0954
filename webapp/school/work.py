"""One student at one assignment: begins a try, and keeps its place together with its attempts."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from webapp.school.assignments import Source
from webapp.school.tasks import TASK, Task
from webapp.store.database import Database, Write
from webapp.store.errors import ConflictError, StorageError
from webapp.store.progress import ProgressStore
from webapp.store.school.assignments import AssignmentRecord, AssignmentStore
from webapp.store.school.members import Member
from webapp.store.school.tries import Try, TryStore
from webapp.text import InputError, Text

MOST_TRIES = 20
WITHDRAWN = Text("Your teacher has taken this assignment back.")


@dataclass(frozen=True, slots=True)
class Work:
    database: Database
    member: Member
    assignment: AssignmentRecord
    current: Try

    @property
    def source(self) -> Source:
        return Source.of_assignment(self.assignment)

    def task(self) -> Task:
        """Raises InputError or StorageError."""
        if not (document := AssignmentStore(self.database).document(self.assignment.id)):
            raise InputError("withdrawn", WITHDRAWN)
        try:
            return _decoded(document)
        except ValueError as error:
            raise StorageError(f"assignment {self.assignment.id} is damaged: {error}") from error

    def progress(self, record: Callable[[str, str | None, str], Write]) -> ProgressStore:
        """`record` is given each topic that is saved, with its old and new state, and gives a `recording`."""
        return ProgressStore(self.database, self.current.id, record)


def begin(store: TryStore, member: Member, assignment: AssignmentRecord, number: str = "") -> Try:
    """The try of that number, or else the first that is unfinished, or else a new one.

    Raises InputError or StorageError.
    """

    def so_far() -> list[Try]:
        return [each for each in store.scored(member.class_id, member.id) if each.source == assignment.id]

    earlier = so_far()
    if meant := next((each for each in earlier if str(each.number) == number), None):
        return meant
    if all(each.finished_at for each in earlier):
        if len(earlier) >= MOST_TRIES:
            raise InputError("too_many_tries", Text("You have used all your tries at this assignment."))
        begun = Try(secrets.token_hex(32), member.id, assignment.id, len(earlier) + 1, int(time.time()))
        # A double click or another device has just begun it.
        with suppress(ConflictError):
            store.add(member.class_id, begun)
    if not (unfinished := next((each for each in so_far() if not each.finished_at), None)):
        raise InputError("withdrawn", WITHDRAWN)
    return unfinished


_decoded = lru_cache(maxsize=32)(TASK.decode)
