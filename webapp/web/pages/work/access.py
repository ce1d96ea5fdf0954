"""Who may open a try: the student whose it is, at a browser where they are signed in."""

from typing import TypeVar

from webapp.school.tasks import Task
from webapp.school.work import Work
from webapp.store.school.assignments import AssignmentStore, Kind
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import Member, MemberStore
from webapp.store.school.tries import TryStore
from webapp.text import Text
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner
from webapp.web.services import database, recheck_class

Wanted = TypeVar("Wanted", bound=Task)

_NOT_YOURS = Text(
    "This work is not open on this device. You may have been signed out, or your teacher has taken it back."
)


def not_yours() -> RequestError:
    return RequestError(403, "not_your_work", _NOT_YOURS)


def signed_in() -> list[Member]:
    return MemberStore(database()).signed_in(asking_owner())


def signed_in_classes() -> list[tuple[Member, ClassRecord]]:
    store = ClassStore(database())
    return [(member, group) for member in signed_in() if (group := store.find(member.class_id))]


def sign_out(leaving: list[Member]) -> None:
    MemberStore(database()).sign_out(asking_owner(), leaving)
    for member in leaving:
        recheck_class(member.class_id)


def own_member(member_id: str) -> Member:
    """Raises RequestError."""
    if not (member := next((each for each in signed_in() if each.id == member_id), None)):
        raise not_yours()
    return member


def own_work(try_id: str, kind: Kind) -> Work:
    """Each call names its try, so a page left open on a shared tablet cannot answer for the next student.

    Raises RequestError, which is the same for somebody else's try as for none.
    """
    current = TryStore(database()).find(try_id)
    member = next((each for each in signed_in() if current and each.id == current.member_id), None)
    assignment = AssignmentStore(database()).find(current.source) if current and member else None
    if not (current and member and assignment and assignment.kind == kind):
        raise not_yours()
    return Work(database(), member, assignment, current)


def own_task(try_id: str, wanted: type[Wanted]) -> tuple[Work, Wanted]:
    """As `own_work`, with what was set."""
    work = own_work(try_id, wanted.kind)
    task = work.task()
    assert isinstance(task, wanted)
    return work, task
