"""Opens a room for a class."""

from functools import partial

from webapp.classroom.lesson import Lesson
from webapp.classroom.reports.filing import WITHOUT_A_PLAN
from webapp.classroom.room.rooms import Rooms
from webapp.classroom.stored_lessons import WORDS
from webapp.engine.rules import Rules
from webapp.store.rooms import RoomRecord
from webapp.store.school.class_rooms import belonging
from webapp.store.school.classes import ClassRecord


def open_room_for(
    rooms: Rooms,
    group: ClassRecord,
    owner: str,
    rules: Rules,
    key: str | None = None,
    lesson: Lesson | None = None,
) -> RoomRecord:
    """The `owner` runs it, but it is the class's, so no guest browser can erase it. Raises StorageError."""
    title = WORDS.encode(lesson.title if lesson else WITHOUT_A_PLAN)
    also = partial(belonging, class_id=group.id, title=title, opener=owner)
    return rooms.open_room(rules, group.creator, key, lesson, also)
