"""Students by assignments and rooms, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.school.assignments import Source, sources_of
from webapp.school.results import Result, ResultIndex
from webapp.school.room_results import was_expected
from webapp.store.database import Database
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.attempts import AttemptStore
from webapp.store.school.classes import ClassRecord
from webapp.store.school.members import Member, MemberStore
from webapp.store.school.tries import TryStore


@dataclass(frozen=True, slots=True)
class ClassLine:
    """One column's first tries, added up."""

    right: int
    answered: int
    finished: int


@dataclass(frozen=True, slots=True)
class Grades:
    members: Sequence[Member]
    sources: Sequence[Source]
    """Oldest first."""
    results: ResultIndex
    rooms_held: Mapping[str, int]

    def was_absent(self, member: Member, result: Result) -> bool:
        return not result.tries and was_expected(member, self.rooms_held.get(result.source.id))

    def class_line(self, source: Source) -> ClassLine:
        firsts = [first for member in self.members if (first := self.results.of(member.id, source).first)]
        return ClassLine(
            sum(each.right for each in firsts),
            sum(each.answered for each in firsts),
            sum(bool(each.finished_at) for each in firsts),
        )


def grades_of(database: Database, group: ClassRecord, only: Member | None = None) -> Grades:
    return Grades(
        [only] if only else MemberStore(database).of_class(group.id),
        sources_of(AssignmentStore(database), group),
        ResultIndex(TryStore(database).scored(group.id, only.id if only else None)),
        AttemptStore(database).rooms_held(group.id),
    )
