"""How far a class has come with its assignments, for its teacher's first page."""

from dataclasses import dataclass

from webapp.school.assignments import Source
from webapp.store.database import Database
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassRecord
from webapp.store.school.members import MemberStore


@dataclass(frozen=True, slots=True)
class ClassStanding:
    students: int
    assignments: list[tuple[Source, int]]
    """Newest first, each with how many students have finished it."""
    rooms: list[tuple[Source, str]]
    """Newest first, each with its code."""


def standing_of(database: Database, group: ClassRecord) -> ClassStanding:
    store = AssignmentStore(database)
    finished = store.finished_counts(group.id)
    return ClassStanding(
        MemberStore(database).size(group.id),
        [(Source.of_assignment(each), finished.get(each.id, 0)) for each in store.of_class(group.id)[::-1]],
        [(Source.of_room(each, group.zone), each.code) for each in store.rooms_of(group.id)[::-1]],
    )
