"""What a page says about the try that it shows: whose it is, and how it stands."""

from dataclasses import dataclass

from webapp.school.results import Result, ResultIndex
from webapp.school.work import WITHDRAWN, Work
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import Member
from webapp.store.school.tries import ScoredTry, TryStore
from webapp.text import InputError


@dataclass(frozen=True, slots=True)
class Heading:
    member: Member
    group: ClassRecord
    result: Result
    current: ScoredTry

    @property
    def is_first(self) -> bool:
        return self.current == self.result.first


def heading_of(work: Work) -> Heading:
    """Raises InputError or StorageError."""
    member = work.member
    result = ResultIndex(TryStore(work.database).scored(member.class_id, member.id)).of(
        member.id, work.source
    )
    current = next((each for each in result.tries if each.id == work.current.id), None)
    if not (current and (group := ClassStore(work.database).find(member.class_id))):
        raise InputError("withdrawn", WITHDRAWN)
    return Heading(member, group, result, current)
