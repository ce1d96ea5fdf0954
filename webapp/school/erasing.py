"""Removes a student or deletes a class. Either stays listed until the last commit, to be tried again."""

from collections.abc import Iterable
from contextlib import suppress

from webapp.classroom.room.rooms import Rooms
from webapp.store.errors import ConflictError, StorageError
from webapp.store.pacing import paced
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassRecord
from webapp.store.school.erasing import ClassEraser
from webapp.store.school.members import Member, MemberStore

_SWEEPS = 5


def remove_member(rooms: Rooms, member: Member) -> None:
    """A room's log keeps their answers, without a name. Raises StorageError."""
    eraser = ClassEraser(rooms.store.database, member.class_id)
    _unseat(rooms, eraser.places_of(member.id))
    # They may have joined a room meanwhile.
    _unseat(rooms, eraser.delete_member(member.id))


def delete_class(rooms: Rooms, group: ClassRecord) -> None:
    """One room or one member in a commit, so that nobody else waits for long. Raises StorageError."""
    database = rooms.store.database
    eraser = ClassEraser(database, group.id)
    eraser.close()
    # Its teacher may add a room or a student meanwhile, in another tab.
    for _ in range(_SWEEPS):
        for room in AssignmentStore(database).rooms_of(group.id):
            if record := rooms.store.find(room.id):
                rooms.delete(record)
        for member in MemberStore(database).of_class(group.id):
            eraser.delete_member(member.id)
        with suppress(ConflictError):
            eraser.delete_class()
            return
    raise ConflictError("the class is still being added to")


def _unseat(rooms: Rooms, places: Iterable[tuple[str, int]]) -> None:
    for room_id, student in paced(places):
        # A room whose log is damaged must not keep a student in the class.
        with suppress(StorageError):
            if record := rooms.store.find(room_id):
                rooms.running(record).remove(student)
