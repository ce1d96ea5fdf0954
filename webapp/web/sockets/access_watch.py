"""Closes the open sockets of those who have lost their place in a room, on every server."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from webapp.classroom.room.audience import Listener
from webapp.classroom.room.messages import Gone
from webapp.store.access.teachers import Teachers
from webapp.store.rooms import RoomStore


class AccessWatch:
    def __init__(self, store: RoomStore, room_id: str) -> None:
        self._store = store
        self._room_id = room_id
        self._inside: dict[Listener, str | None] = {}

    @contextmanager
    def holding(self, listener: Listener, teacher: str | None) -> Iterator[None]:
        """`teacher` is the owner by whose right the listener may run the lesson."""
        self._inside[listener] = teacher
        try:
            yield
        finally:
            self._inside.pop(listener, None)

    def catch_up(self) -> None:
        inside = list(self._inside.items())
        teachers = Teachers(self._store.database, self._room_id).owners()
        students = self._store.active_students(self._room_id)
        for listener, teacher in inside:
            if (teacher and teacher not in teachers) or (
                listener.student and listener.student not in students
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

    def check(self, store: RoomStore, room_id: str) -> None:
        """After a change to who may be in the room."""
        if watch := self._open.get(room_id):
            watch.catch_up()
        store.database.announce([_topic(room_id)])


def send_away(listener: Listener) -> None:
    """Its page then reloads, and so learns what it may still see."""
    listener.send(Gone())
    listener.hang_up()


def _topic(room_id: str) -> str:
    return f"door/{room_id}"
