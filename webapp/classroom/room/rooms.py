"""Opens rooms, finds running ones, and deletes them."""

import secrets
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from webapp.classroom.lesson import Lesson
from webapp.classroom.room import events
from webapp.classroom.room.attendance import Attendance
from webapp.classroom.room.codes import with_free_code
from webapp.classroom.room.live import LiveRoom
from webapp.classroom.room.stored.log import RoomLog
from webapp.classroom.supplies import Supplies
from webapp.engine.rules import Rules
from webapp.exercises.model import Materials
from webapp.store.database import Write
from webapp.store.rooms import ROOM_LOG, RoomRecord, RoomStore


class Rooms:
    def __init__(self, store: RoomStore, materials: Materials) -> None:
        self.store = store
        self.supplies = Supplies(materials)
        # A room stays in memory only while a connection holds it.
        self._running: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._attendance = Attendance(store.database, self._take_attendance)
        self.chosen_origins: dict[str, str] = {}
        """For a room's id, the one of this machine's addresses that its teacher shows the class."""

    def open_room(
        self,
        rules: Rules,
        owner: str,
        key: str | None = None,
        lesson: Lesson | None = None,
        also: Callable[[str], Write] | None = None,
    ) -> RoomRecord:
        """With a lesson and its key, or with neither. `also` is given its id, and shares the commit.

        Raises StorageError.
        """
        first: list[events.RoomEvent] = [events.Opened(rules), events.Followed(key, None, lesson)]

        def create(code: str) -> RoomRecord:
            record = RoomRecord(secrets.token_hex(12), code, int(time.time()))
            first_entry = RoomLog(self.store.database, record.id).inserting(1, first)
            self.store.create(record, owner, first_entry, also(record.id) if also else None)
            return record

        return with_free_code(create)

    def running(self, record: RoomRecord) -> LiveRoom:
        """It may be behind its log until it is used, or told to catch up."""
        room = self._running.get(record.id)
        if room is None:
            room = self._running[record.id] = LiveRoom(self.store, record, self.supplies, self._attendance)
            self.store.database.followers.add(ROOM_LOG.topic(record.id), room)
        return room

    def taught_by(self, owner: str) -> list[tuple[RoomRecord, int]]:
        """With how many students each has."""
        return [(record, self.store.size(record.id)) for record in self.store.taught_by(owner)]

    def delete(self, record: RoomRecord) -> None:
        self.store.delete(record.id)
        self.chosen_origins.pop(record.id, None)
        if room := self._running.get(record.id):
            room.catch_up()

    def erase(self, owner: str) -> None:
        """Deletes the rooms that the owner opened, and takes them out of those that they joined."""
        for record in self.store.created_by(owner):
            self.delete(record)
        for place in self.store.places_of(owner):
            self.running(place.room).remove(place.student)

    def _take_attendance(self) -> None:
        for room in self._running.values():
            room.take_attendance()
