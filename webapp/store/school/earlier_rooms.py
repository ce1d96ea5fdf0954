"""Adds a room to a class after the fact. Its browsers keep their places, which only gain a member."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from webapp.store.database import Database
from webapp.store.schema import class_rooms, members, rooms, students
from webapp.store.school.classes import take_turn
from webapp.store.school.members import Member
from webapp.store.school.tries import erase_tries
from webapp.store.upkeep.erasing import ask_for_scrub
from webapp.text import InputError, Text

CHANGED = Text("This room or this class has changed meanwhile. Reload the page.")


class TakenPlace(NamedTuple):
    student: int
    name: str
    member_id: str | None
    owner: str


@dataclass(frozen=True, slots=True)
class Seating:
    class_id: str | None
    places: Sequence[TakenPlace]

    @property
    def typed(self) -> list[TakenPlace]:
        """The places that were taken with a typed name, and not by a student who was signed in."""
        return [place for place in self.places if place.owner != place.member_id]

    @property
    def may_leave(self) -> bool:
        """Out of its class, a signed-in student's place would be nobody's to erase."""
        return bool(self.class_id) and len(self.typed) == len(self.places)

    @property
    def version(self) -> str:
        matches = [(place.student, place.member_id) for place in self.typed]
        return hashlib.sha256(repr((self.class_id, matches)).encode()).hexdigest()[:16]


Decide = Callable[[Seating, Sequence[Member]], tuple[Mapping[int, str | None], Sequence[Member]]]
"""Gives each place's member, and those of them who are new. It must not block."""

_PLACES = select(*(students.c[name] for name in TakenPlace._fields)).order_by(students.c.student)


@dataclass(frozen=True, slots=True)
class EarlierRoom:
    database: Database
    room_id: str
    class_id: str

    def seating(self) -> Seating:
        held = self.database.read(select(class_rooms.c.class_id).filter_by(room_id=self.room_id))
        places = self.database.read(_PLACES.filter_by(room_id=self.room_id))
        return Seating(held[0].class_id if held else None, [TakenPlace(*row) for row in places])

    def match(self, title: str, decide: Decide) -> None:
        """One commit, which leaves the room to be filed. Raises InputError or StorageError."""
        self.database.space.require(for_a_room=True)

        def work(connection: Connection) -> None:
            seating = self._hold(connection)
            present = connection.execute(select(members).filter_by(class_id=self.class_id))
            matches, newcomers = decide(seating, [Member(*row) for row in present])
            if newcomers:
                connection.execute(insert(members), [asdict(member) for member in newcomers])
            self._unfile(connection)
            row = {"room_id": self.room_id, "class_id": self.class_id, "title": title, "filed_seq": 0}
            connection.execute(insert(class_rooms), row)
            for student, member_id in matches.items():
                place = update(students).filter_by(room_id=self.room_id, student=student)
                connection.execute(place.values(member_id=member_id))

        self.database.write(work)

    def take_out(self) -> None:
        """The room and the class's students both stay. Raises InputError or StorageError."""

        def work(connection: Connection) -> None:
            seating = self._hold(connection)
            if seating.class_id and not seating.may_leave:
                raise InputError("changed", CHANGED)
            self._unfile(connection)
            connection.execute(update(students).filter_by(room_id=self.room_id).values(member_id=None))
            ask_for_scrub(connection)

        self.database.write(work)

    def _hold(self, connection: Connection) -> Seating:
        """Nobody else changes the class or the room until the commit."""
        room = select(rooms.c.id).filter_by(id=self.room_id).with_for_update()
        are_there = take_turn(connection, self.class_id) and connection.scalar(room)
        class_id = connection.scalar(select(class_rooms.c.class_id).filter_by(room_id=self.room_id))
        if not are_there or class_id not in (None, self.class_id):
            raise InputError("changed", CHANGED)
        places = connection.execute(_PLACES.filter_by(room_id=self.room_id))
        return Seating(class_id, [TakenPlace(*row) for row in places])

    def _unfile(self, connection: Connection) -> None:
        connection.execute(delete(class_rooms).filter_by(room_id=self.room_id))
        erase_tries(connection, source=self.room_id)
