"""Opens rooms, finds running ones, and deletes them."""

import secrets
import time
from weakref import WeakValueDictionary

from webapp.classroom import events
from webapp.classroom.codes import new_code
from webapp.classroom.events import encode_entry
from webapp.classroom.live_room import LiveRoom
from webapp.classroom.plans import plan_named
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.store import erasing
from webapp.store.backups import erase_room_from_backups
from webapp.store.database import ConflictError
from webapp.store.rooms import RoomRecord, RoomStore, room_topic

_TRIES_FOR_A_FREE_CODE = 10


class Rooms:
    def __init__(self, store: RoomStore, odds: Odds) -> None:
        self.store = store
        self._odds = odds
        # A room stays in memory only while a connection holds it.
        self._running: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()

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
            room = self._running[record.id] = LiveRoom(self.store, record, self._odds)
            self.store.database.followers.add(room_topic(record.id), room)
        return room

    def delete(self, record: RoomRecord) -> bool:
        """False if traces are left in the database's file or in a backup."""
        backups = self._delete(record)
        return erasing.finish(self.store.database) and not backups

    def erase(self, owner: str) -> None:
        """Deletes the rooms that the owner opened, and takes them out of those that they joined."""
        for record in self.store.created_by(owner):
            self._delete(record)
        for record, student in self.store.attended_by(owner).items():
            self.running(record).remove(student)

    def _delete(self, record: RoomRecord) -> list[str]:
        self.store.delete(record.id)
        if room := self._running.get(record.id):
            room.catch_up()
        return erase_room_from_backups(self.store.database.path, record.id)
