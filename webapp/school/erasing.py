"""Removes a student or deletes a class, and tells the rooms that are running."""

from collections.abc import Iterable
from contextlib import suppress

from webapp.classroom.room.rooms import Rooms
from webapp.store.errors import StorageError
from webapp.store.pacing import paced
from webapp.store.school.browsers import ClassTies
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.erasing import ClassEraser
from webapp.store.school.members import Member


def remove_member(rooms: Rooms, member: Member) -> None:
    """A room's log keeps their answers, without a name. Raises StorageError."""
    eraser = ClassEraser(rooms.store.database, member.class_id)
    _unseat(rooms, eraser.places_of(member.id))
    # They may have joined a room meanwhile.
    _unseat(rooms, eraser.delete_member(member.id))


def delete_class(rooms: Rooms, group: ClassRecord) -> None:
    """With its students, its assignments and its rooms. Raises StorageError."""

    def delete_room(room_id: str) -> None:
        if record := rooms.store.find(room_id):
            rooms.delete(record)

    ClassEraser(rooms.store.database, group.id).delete_class(delete_room)


def erase_browser(rooms: Rooms, owner: str) -> None:
    """Deletes the classes that it started, and leaves others whole. Call it before `Rooms.erase`."""
    ClassTies(rooms.store.database, owner).leave_class_work()
    for group in ClassStore(rooms.store.database).taught_by(owner):
        if group.creator == owner:
            delete_class(rooms, group)


def _unseat(rooms: Rooms, places: Iterable[tuple[str, int]]) -> None:
    for room_id, student in paced(places):
        # A room whose log is damaged must not keep a student in the class.
        with suppress(StorageError):
            if record := rooms.store.find(room_id):
                rooms.running(record).remove(student)
