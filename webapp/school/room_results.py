"""Brings what a class did in its rooms into its results."""

from webapp.classroom.room.rooms import Rooms
from webapp.store.school.attempts import AttemptStore
from webapp.store.school.class_rooms import ClassRoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import Member, MemberStore


def catch_up(rooms: Rooms, class_id: str) -> None:
    """Call it before reading results. It is one query when no room is behind. Raises StorageError."""
    for record, last_seq in ClassRoomStore(rooms.store.database).behind(class_id):
        rooms.running(record).file(last_seq)


def was_expected(member: Member, held_at: int | None) -> bool:
    """Nobody missed a room that came before they did, or one that no student has joined."""
    return held_at is not None and member.added_at <= held_at


def absent_from(rooms: Rooms, room_id: str) -> list[str]:
    """The names, as the gradebook has them. There are none in a room without a class. Raises StorageError."""
    database = rooms.store.database
    if not (group := ClassStore(database).of_room(room_id)):
        return []
    catch_up(rooms, group.id)
    held_at = AttemptStore(database).rooms_held(group.id).get(room_id)
    missing = set(ClassRoomStore(database).missing(room_id) or ())
    listed = MemberStore(database).of_class(group.id)
    return [member.name for member in listed if member.name in missing and was_expected(member, held_at)]
