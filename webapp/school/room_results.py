"""Brings what a class did in its rooms into its results."""

from webapp.classroom.room.rooms import Rooms
from webapp.store.school.class_rooms import ClassRoomStore


def catch_up(rooms: Rooms, class_id: str) -> None:
    """Call it before reading results. It is one query when no room is behind. Raises StorageError."""
    for record, last_seq in ClassRoomStore(rooms.store.database).behind(class_id):
        rooms.running(record).file(last_seq)
