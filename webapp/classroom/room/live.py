"""A stored room, with the names of those who are in it. Other servers may be running it too."""

from contextlib import suppress

import gevent

from webapp.classroom.reports.filing import file_room
from webapp.classroom.reports.report import Reporter
from webapp.classroom.room import events, requests
from webapp.classroom.room.attendance import Attendance
from webapp.classroom.room.audience import Audience, Listener
from webapp.classroom.room.directed import DirectedRoom
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room
from webapp.classroom.room.stored.log import RoomLog
from webapp.classroom.room.students import admit, distinct_name
from webapp.classroom.supplies import Supplies
from webapp.live.turns import TurnClock
from webapp.store.database import Write
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.store.school.class_rooms import ClassRoomStore
from webapp.text import InputError, Text

NO_SUCH_ROOM = Text("There is no such room on this server.")
CLASS_LIST_SECONDS = 2.0
"""How soon a console hears of a change to the class, which is in no log, and may be made on any server."""


class LiveRoom(DirectedRoom):
    def __init__(
        self, store: RoomStore, record: RoomRecord, supplies: Supplies, attendance: Attendance
    ) -> None:
        super().__init__(RoomLog(store.database, record.id), supplies)
        self.record = record
        self.reporter = Reporter(store, record.id)
        self._store = store
        self._class_rooms = ClassRoomStore(store.database)
        self._class_clock = TurnClock()
        self._attendance = attendance
        self._names_changed = False

    def catch_up(self) -> None:
        with suppress(InputError):
            super().catch_up()

    def listen(self, listener: Listener) -> None:
        if listener.student is not None:
            self._attendance.enter(self.record.id, listener.student)
            if listener.student in self.state.absent:
                self.take_attendance()
        super().listen(listener)
        if listener.role == "teacher":
            self._watch_class()

    def leave(self, listener: Listener) -> None:
        super().leave(listener)
        if not self._audience.has_console:
            self._class_clock.stop()
        if listener.student is not None:
            self._attendance.leave(self.record.id, listener.student)

    def take_attendance(self) -> None:
        """Does not block."""
        absent = self._attendance.absent(self.record.id, self.state.names)
        if absent != self.state.absent:
            self.state.absent = absent
            self._audience.tell_front_soon()

    def join(self, owner: str, typed_name: str, from_elsewhere: bool, member_id: str | None = None) -> None:
        """A browser that has joined under that name keeps its place, and so does a member of a class.

        A member is their own `owner`. Raises InputError or StorageError.
        """

        def has_a_place() -> bool:
            if member_id:
                places = self._store.places_of(owner)
                return any(place.active and place.room.id == self.record.id for place in places)
            return bool(self._store.place_named(self.record.id, owner, typed_name))

        def enrol() -> None:
            if not has_a_place():
                # A `seq` is never used twice, so neither is a student's number.
                name, student = admit(self.state, typed_name), self.state.seq + 1
                enrolling = self._store.enrolling(self.record.id, student, owner, name, member_id)
                self._commit_with_names([events.Joined(from_elsewhere)], enrolling)
                self._audience.tell_front_soon()

        self._in_turn(enrol)

    def remove(self, student: int) -> None:
        """For a student who erases their data."""
        with suppress(InputError):
            self._in_turn(lambda: self._change_names([], self._store.removing(self.record.id, student)))

    def file(self, up_to: int) -> None:
        """For its class, if it has one. The lesson goes on meanwhile."""
        file_room(self._store, self.reporter, self.record.id, up_to)

    def show_new_names(self) -> None:
        """After they were changed from outside the room. Raises InputError or StorageError."""
        self._in_turn(lambda: self._change_names([], lambda _: None))

    def _manage(self, request: requests.Rename | requests.Remove) -> None:
        room, heard = self.state, events.Heard(request.id)
        if request.student not in room.names:
            raise InputError("no_such_student", Text("That student is no longer in the room."))
        if isinstance(request, requests.Rename):
            if self._class_rooms.filed(self.record.id):
                raise InputError("named_by_class", Text("Rename this student in the class’s list."))
            name = distinct_name(room, request.name, request.student)
            self._change_names([heard], self._store.renaming(self.record.id, request.student, name))
        else:
            self._change_names([heard], self._store.removing(self.record.id, request.student))

    def _move_on(self, happened: list[RoomEvent]) -> None:
        super()._move_on(happened)
        if self.state.ended and self.state.missing is not None:
            # So that the gradebook finds nothing to wait for.
            gevent.spawn(self.file, self.state.seq)

    def _watch_class(self) -> None:
        with suppress(StorageError), self._lock:
            missing = self._class_rooms.missing(self.record.id)
            if missing != self.state.missing:
                self.state.missing = missing
                self._audience.tell_front_soon()
        if self._audience.has_console and self.state.missing is not None:
            self._class_clock.start(CLASS_LIST_SECONDS, self._watch_class)

    def _change_names(self, happened: list[RoomEvent], change: Write) -> None:
        self._commit_with_names([*happened, events.NamesChanged()], change)
        self._audience.tell_all()

    def _caught_up(self, before: Room, news: list[list[RoomEvent]]) -> None:
        """Raises InputError once the room has been deleted."""
        kinds = {type(event) for happened in news for event in happened}
        if not (news or self._store.find(self.record.id)):
            self._audience.dismiss_all()
            raise InputError("no_such_room", NO_SUCH_ROOM)
        if is_opening := before is not self.state:
            self._audience = Audience(self.state, self._supplies)
        self._names_changed |= is_opening or bool(kinds & {events.Joined, events.NamesChanged})
        has_new_names = self._read_names(are_arriving=not is_opening)
        if is_opening or not kinds <= {events.Answered, events.Played, events.Worked, events.Joined}:
            self._audience.tell_all()
            self._keep_pace()
        elif news or has_new_names:
            self._audience.tell_students()
            self._audience.tell_front_soon()

    def _commit_with_names(self, happened: list[RoomEvent], change: Write) -> None:
        self._commit(happened, change)
        self._names_changed = True
        self._read_names(are_arriving=True)

    def _read_names(self, are_arriving: bool) -> bool:
        """True if they had changed. After a read that failed, the next catch-up tries again."""
        if not self._names_changed:
            return False
        room, names = self.state, self._store.names(self.record.id)
        room.missing = self._class_rooms.missing(self.record.id)
        if are_arriving:
            # Their pages are still loading.
            self._attendance.see(self.record.id, names.keys() - room.names.keys())
        room.names, room.absent = names, self._attendance.absent(self.record.id, names)
        self._names_changed = False
        return True
