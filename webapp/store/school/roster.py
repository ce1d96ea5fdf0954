"""Renames a member, renews their code, or merges two. Each is one commit."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, func, select, union, update

from webapp.store.access.holdings import rooms_in
from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import attempts, class_rooms, members, sign_ins, students, tries
from webapp.store.school.classes import take_turn
from webapp.store.school.members import NO_SUCH_MEMBER, Member
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import ask_for_scrub
from webapp.text import InputError, Text
from webapp.text.names import each_distinct, likeness


@dataclass(frozen=True, slots=True)
class RosterStore:
    """Each method raises InputError if a member has gone meanwhile."""

    database: Database

    def rename(self, member: Member, name: str) -> list[str]:
        """Gives the ids of the rooms in which a name has changed. Raises InputError if the name is taken."""
        room_ids: list[str] = []

        def work(connection: Connection) -> None:
            _hold(connection, member)
            others = (
                select(members.c.name).filter_by(class_id=member.class_id).where(members.c.id != member.id)
            )
            if likeness(name) in map(likeness, connection.scalars(others).all()):
                problem = Text("Another student has that name. Add an initial, or merge the two.")
                raise InputError("name_taken", problem)
            connection.execute(update(members).filter_by(id=member.id).values(name=name))
            room_ids[:] = _rooms_of(connection, member)
            for room_id in room_ids:
                _name_places(connection, room_id, member.id, name)
            ask_for_scrub(connection)

        self.database.write(work)
        return room_ids

    def renew(self, member: Member, code: str) -> None:
        """Signs all their browsers out. Raises ConflictError if the code is taken."""

        def work(connection: Connection) -> None:
            if _hold(connection, member)[0].code == code:
                raise ConflictError("the code is the same")
            connection.execute(update(members).filter_by(id=member.id).values(code=code))
            connection.execute(delete(sign_ins).filter_by(member_id=member.id))

        self.database.write(work)

    def merge(self, kept: Member, given_up: Member) -> list[str]:
        """Gives the ids of the rooms in which a place has moved."""
        if kept.id == given_up.id:
            raise InputError("same_student", Text("Choose another student to merge with."))
        room_ids: list[str] = []

        def work(connection: Connection) -> None:
            both = _hold(connection, kept, given_up)
            room_ids[:] = _rooms_of(connection, given_up)
            for room_id in room_ids:
                _move_places(connection, room_id, both[0], given_up)
            _move_tries(connection, kept, given_up)
            connection.execute(update(sign_ins).filter_by(member_id=given_up.id).values(member_id=kept.id))
            entered_at = min((each.entered_at for each in both if each.entered_at), default=None)
            earliest = {"added_at": min(each.added_at for each in both), "entered_at": entered_at}
            connection.execute(update(members).filter_by(id=kept.id).values(earliest))
            connection.execute(delete(members).filter_by(id=given_up.id))
            ask_for_scrub(connection)

        self.database.write(work)
        return room_ids


def _hold(connection: Connection, *wanted: Member) -> list[Member]:
    """As they stand now. Nobody else changes the class until the commit."""
    take_turn(connection, wanted[0].class_id)
    # On PostgreSQL, a place in a room that is being taken either comes first or waits.
    of_the_class = select(members).filter_by(class_id=wanted[0].class_id).with_for_update()
    rows = [connection.execute(of_the_class.filter_by(id=each.id)).first() for each in wanted]
    if not all(rows):
        raise InputError("no_such_student", NO_SUCH_MEMBER)
    return [Member(*row) for row in rows if row]


def _rooms_of(connection: Connection, member: Member) -> list[str]:
    its_rooms = rooms_in([member.class_id])
    seated = (
        select(students.c.room_id).filter_by(member_id=member.id).where(students.c.room_id.in_(its_rooms))
    )
    filed = select(tries.c.source).filter_by(member_id=member.id).where(tries.c.source.in_(its_rooms))
    return sorted(connection.scalars(union(seated, filed)))


def _name_places(connection: Connection, room_id: str, member_id: str, name: str) -> None:
    """The place in use gets the plain name."""
    everyone = (
        select(students).filter_by(room_id=room_id).order_by(students.c.active.desc(), students.c.student)
    )
    places = connection.execute(everyone).all()
    own = [place.student for place in places if place.member_id == member_id]
    labels = each_distinct([name] * len(own), (place.name for place in places if place.student not in own))
    for student, label in zip(own, labels, strict=True):
        connection.execute(update(students).filter_by(room_id=room_id, student=student).values(name=label))


def _move_places(connection: Connection, room_id: str, kept: Member, given_up: Member) -> None:
    """The room's tries are made again from its log, when its results are next read."""
    places = update(students).filter_by(room_id=room_id)
    connection.execute(places.filter_by(member_id=given_up.id).values(member_id=kept.id))
    connection.execute(places.filter_by(owner=given_up.id).values(owner=kept.id))
    # A student who came in twice is at the later place.
    latest = select(func.max(students.c.student)).filter_by(room_id=room_id, owner=kept.id, active=True)
    if in_use := connection.scalar(latest):
        connection.execute(places.filter_by(owner=kept.id).values(active=students.c.student == in_use))
    _name_places(connection, room_id, kept.id, kept.name)
    connection.execute(update(class_rooms).filter_by(room_id=room_id).values(filed_seq=0))
    for member in kept, given_up:
        erase_tries(connection, member_id=member.id, source=room_id)


def _move_tries(connection: Connection, kept: Member, given_up: Member) -> None:
    """A try keeps its id, so a page that is open on it goes on working."""
    theirs = tries.c.member_id.in_([kept.id, given_up.id])
    # This frees the numbers. On PostgreSQL it also waits for any answer that is being saved.
    connection.execute(update(tries).where(theirs).values(number=-tries.c.number))
    # A shoe has no attempts until it is over, though its cards have been seen.
    has_attempts = exists().where(attempts.c.try_id == tries.c.id)
    was_only_opened = tries.c.finished_at.is_(None) & (tries.c.done == 0) & ~has_attempts
    order = was_only_opened, tries.c.started_at, tries.c.number.desc(), tries.c.member_id != kept.id
    counted: Counter[str] = Counter()
    for try_id, source in connection.execute(
        select(tries.c.id, tries.c.source).where(theirs).order_by(*order)
    ).all():
        counted[source] += 1
        connection.execute(
            update(tries).filter_by(id=try_id).values(member_id=kept.id, number=counted[source])
        )
