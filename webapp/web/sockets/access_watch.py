"""Closes the open sockets of those who have lost their place in a room, on every server."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from webapp.classroom.room.audience import Listener
from webapp.classroom.room.messages import Gone
from webapp.store.access.teachers import Teachers
from webapp.store.database import Database
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore


class AccessWatch:
    def __init__(self, store: RoomStore, room_id: str) -> None:
        self._store = store
        self._room_id = room_id
        self._inside: dict[Listener, tuple[str | None, str | None]] = {}

    @contextmanager
    def holding(
        self, listener: Listener, teacher: str | None, signed_in: str | None = None
    ) -> Iterator[None]:
        """Each is an owner: by whose right the listener may run the lesson, or is at a member's place."""
        self._inside[listener] = teacher, signed_in
        try:
            yield
        finally:
            self._inside.pop(listener, None)

    def catch_up(self) -> None:
        inside = list(self._inside.items())
        database = self._store.database
        owners = {teacher for _, (teacher, _) in inside if teacher}
        teachers = {owner for owner in owners if teaches(database, self._room_id, owner)}
        students = self._store.active_students(self._room_id)
        seated = MemberStore(database).seated(self._room_id)
        for listener, (teacher, signed_in) in inside:
            if (
                (teacher and teacher not in teachers)
                or (listener.student and listener.student not in students)
                or (signed_in and (signed_in, listener.student) not in seated)
            ):
                send_away(listener)


class AccessWatches:
    def __init__(self) -> None:
        # A watch stays in memory only while a connection holds it.
        self._open: WeakValueDictionary[str, AccessWatch] = WeakValueDictionary()

    def of(self, store: RoomStore, room_id: str) -> AccessWatch:
        if (watch := self._open.get(room_id)) is None:
            watch = self._open[room_id] = AccessWatch(store, room_id)
            store.database.followers.add(_topic(room_id), watch)
        return watch

    def check(self, store: RoomStore, *room_ids: str) -> None:
        """After a change to who may be in the rooms."""
        for room_id in room_ids:
            if watch := self._open.get(room_id):
                watch.catch_up()
        if room_ids:
            store.database.announce(map(_topic, room_ids))


def teaches(database: Database, room_id: str, owner: str) -> bool:
    """A class's teacher is a teacher of its rooms."""
    if Teachers(database, room_id).include(owner):
        return True
    classes = ClassStore(database)
    return bool((group := classes.of_room(room_id)) and classes.is_taught_by(group.id, owner))


def send_away(listener: Listener) -> None:
    """Its page then reloads, and so learns what it may still see."""
    listener.send(Gone())
    listener.hang_up()


def _topic(room_id: str) -> str:
    return f"door/{room_id}"
