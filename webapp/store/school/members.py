"""A class's students, and the browsers at which they are signed in."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import members, sign_ins
from webapp.store.school.classes import take_turn
from webapp.text.names import alphabetical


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

    def add(
        self, class_id: str, make: Callable[[Sequence[Member]], Sequence[Member]], owner: str | None = None
    ) -> Sequence[Member]:
        """`make` is given the class as it stands in the commit, and gives the newcomers. It must not block.

        An `owner` is signed in as the one newcomer. Raises what `make` does, or ConflictError.
        """
        self.database.space.require(for_a_room=True)
        added: list[Member] = []

        def work(connection: Connection) -> None:
            if not take_turn(connection, class_id):
                raise ConflictError("the class is gone")
            present = connection.execute(select(members).filter_by(class_id=class_id))
            added[:] = make([Member(*row) for row in present])
            if added:
                connection.execute(insert(members), [asdict(member) for member in added])
            if owner and added:
                _sign_in(connection, owner, added[0])

        self.database.write(work)
        return added

    def of_class(self, class_id: str) -> list[Member]:
        """In alphabetical order."""
        listed = self._where(members.c.class_id == class_id)
        return sorted(listed, key=lambda member: alphabetical(member.name))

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

    def sign_out(self, owner: str) -> None:
        """Of every class."""
        self.database.write(lambda connection: connection.execute(delete(sign_ins).filter_by(owner=owner)))

    def _where(self, condition: ColumnElement[bool]) -> list[Member]:
        query = select(members).where(condition).order_by(members.c.added_at, members.c.id)
        return [Member(*row) for row in self.database.read(query)]


def _sign_in(connection: Connection, owner: str, member: Member) -> None:
    take_turn(connection, member.class_id)
    entering = update(members).filter_by(id=member.id, code=member.code)
    if not connection.execute(entering.values(entered_at=member.entered_at or int(time.time()))).rowcount:
        raise ConflictError("the code has been renewed")
    connection.execute(delete(sign_ins).filter_by(owner=owner, class_id=member.class_id))
    connection.execute(insert(sign_ins).values(owner=owner, class_id=member.class_id, member_id=member.id))
