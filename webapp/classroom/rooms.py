"""Opens rooms, finds running ones, and deletes them."""

import secrets
import time
from weakref import WeakValueDictionary

from webapp.classroom import events
from webapp.classroom.attendance import Attendance
from webapp.classroom.codes import new_code
from webapp.classroom.events import encode_entry
from webapp.classroom.live_room import LiveRoom
from webapp.classroom.plans import plan_named
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.store.database import ConflictError
from webapp.store.rooms import RoomRecord, RoomStore, room_topic

_TRIES_FOR_A_FREE_CODE = 10


class Rooms:
    def __init__(self, store: RoomStore, odds: Odds) -> None:
        self.store = store
        self._odds = odds
        # A room stays in memory only while a connection holds it.
        self._running: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._attendance = Attendance(store.database, self._take_attendance)
        self.chosen_origins: dict[str, str] = {}
        """For a room's id, the one of this machine's addresses that its teacher shows the class."""

    def open_room(self, rules: Rules, owner: str, plan: str | None = None) -> RoomRecord:
        """Raises InputError or StorageError."""
        first = encode_entry([events.Opened(rules), events.Followed(plan_named(plan).key if plan else None)])
        for _ in range(_TRIES_FOR_A_FREE_CODE):
            record = RoomRecord(secrets.token_hex(12), new_code(), int(time.time()))
            try:
                self.store.create(record, owner, first)
            except ConflictError:
                continue
            return record
        raise ConflictError("no room code is free")

    def running(self, record: RoomRecord) -> LiveRoom:
        """It may be behind its log until it is used, or told to catch up."""
        room = self._running.get(record.id)
        if room is None:
            room = self._running[record.id] = LiveRoom(self.store, record, self._odds, self._attendance)
            self.store.database.followers.add(room_topic(record.id), room)
        return room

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
