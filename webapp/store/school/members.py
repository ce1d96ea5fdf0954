"""A class's students, and the browsers at which they are signed in."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from webapp.store.access.holdings import rooms_in
from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import classes, members, sign_ins, students
from webapp.store.school.classes import take_turn
from webapp.text import Text
from webapp.text.names import alphabetical

NO_SUCH_MEMBER = Text("That student is no longer in the class.")


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    """It has the form of an owner, and is no token's hash."""
    class_id: str
    name: str
    code: str
    """It signs any browser in as this student."""
    added_at: int
    entered_at: int | None = None
    """When they first signed in."""


@dataclass(frozen=True, slots=True)
class MemberStore:
    database: Database

    def add(self, class_id: str, make: Callable[[Sequence[Member]], Sequence[Member]]) -> Sequence[Member]:
        """`make` is given the class as it stands in the commit, and gives the newcomers. It must not block.

        Raises what `make` does, or ConflictError.
        """
        self.database.space.require(for_a_room=True)
        added: list[Member] = []

        def work(connection: Connection) -> None:
            added[:] = make(_present(connection, class_id))
            if added:
                connection.execute(insert(members), [asdict(member) for member in added])

        self.database.write(work)
        return added

    def enrol(
        self, class_id: str, owner: str, choose: Callable[[Sequence[Member], Member | None], Member | None]
    ) -> Member | None:
        """As `add`, for one whom it signs in. `choose` is also given whoever the owner is signed in as."""
        self.database.space.require(for_a_room=True)
        chosen: Member | None = None

        def work(connection: Connection) -> None:
            nonlocal chosen
            present = _present(connection, class_id)
            own_id = connection.scalar(select(sign_ins.c.member_id).filter_by(owner=owner, class_id=class_id))
            chosen = choose(present, next((member for member in present if member.id == own_id), None))
            if chosen and chosen.id != own_id:
                connection.execute(insert(members), asdict(chosen))
                _sign_in(connection, owner, chosen)

        self.database.write(work)
        return chosen

    def of_class(self, class_id: str) -> list[Member]:
        """In alphabetical order."""
        listed = self._where(members.c.class_id == class_id)
        return sorted(listed, key=lambda member: alphabetical(member.name))

    def size(self, class_id: str) -> int:
        query = select(func.count()).select_from(members).filter_by(class_id=class_id)
        return int(self.database.read(query)[0][0])

    def find(self, member_id: str) -> Member | None:
        return next(iter(self._where(members.c.id == member_id)), None)

    def with_code(self, code: str) -> Member | None:
        return next(iter(self._where(members.c.code == code)), None)

    def signed_in(self, owner: str) -> list[Member]:
        """At most one of each class."""
        return self._where(members.c.id.in_(select(sign_ins.c.member_id).filter_by(owner=owner)))

    def sign_in(self, owner: str, member: Member) -> None:
        """In place of any classmate. Raises ConflictError if the member's code is no longer theirs."""
        self.database.write(lambda connection: _sign_in(connection, owner, member))

    def sign_out(self, owner: str, leaving: Sequence[Member]) -> None:
        ids = [member.id for member in leaving]

        def work(connection: Connection) -> None:
            connection.execute(delete(sign_ins).filter_by(owner=owner).where(sign_ins.c.member_id.in_(ids)))
            _leave_places(connection, owner, students.c.member_id.in_(ids))

        self.database.write(work)

    def seated(self, room_id: str) -> set[tuple[str, int]]:
        """Each browser that is signed in as a member with a place in the room, with that student's number."""
        query = select(sign_ins.c.owner, students.c.student).where(sign_ins.c.member_id == students.c.owner)
        return {
            (row.owner, row.student) for row in self.database.read(query.where(students.c.room_id == room_id))
        }

    def _where(self, condition: ColumnElement[bool]) -> list[Member]:
        query = select(members).where(condition).order_by(members.c.added_at, members.c.id)
        return [Member(*row) for row in self.database.read(query)]


def _present(connection: Connection, class_id: str) -> list[Member]:
    if not take_turn(connection, class_id):
        raise ConflictError("the class is gone")
    return [Member(*row) for row in connection.execute(select(members).filter_by(class_id=class_id))]


def _sign_in(connection: Connection, owner: str, member: Member) -> None:
    # Like `take_turn`, this makes other servers' changes to the class wait.
    connection.execute(update(classes).filter_by(id=member.class_id).values(kept_at=int(time.time())))
    entering = update(members).filter_by(id=member.id, code=member.code)
    if not connection.execute(entering.values(entered_at=member.entered_at or int(time.time()))).rowcount:
        raise ConflictError("the code has been renewed")
    connection.execute(delete(sign_ins).filter_by(owner=owner, class_id=member.class_id))
    connection.execute(insert(sign_ins).values(owner=owner, class_id=member.class_id, member_id=member.id))
    its_rooms = rooms_in([member.class_id])
    not_theirs = students.c.member_id.is_distinct_from(member.id)
    _leave_places(connection, owner, students.c.room_id.in_(its_rooms) & not_theirs)


def _leave_places(connection: Connection, owner: str, whose: ColumnElement[bool]) -> None:
    """In a room that was added to the class later, a member's place is still their browser's."""
    connection.execute(update(students).filter_by(owner=owner).where(whose).values(active=False))
