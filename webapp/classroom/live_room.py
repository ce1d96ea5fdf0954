"""One running room. Memory changes, and anyone hears of it, only after the commit."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

from webapp.classroom import events, requests
from webapp.classroom.attendance import Attendance
from webapp.classroom.audience import Audience, Listener
from webapp.classroom.director import direct
from webapp.classroom.events import RoomEvent, decode_entry, encode_entry, unpacked
from webapp.classroom.messages import Done
from webapp.classroom.room import Room
from webapp.classroom.running_order import upcoming
from webapp.classroom.steps import CountCheck, Demo
from webapp.classroom.students import admit, distinct_name, respond
from webapp.classroom.views import Movement
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.live.messages import Refused
from webapp.live.turns import TurnClock
from webapp.store.database import ConflictError, StorageError, Write
from webapp.store.rooms import RoomRecord, RoomStore

logger = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")

NO_SUCH_ROOM = Text("There is no such room on this server.")


@dataclass(frozen=True, slots=True)
class _Waiting:
    listener: Listener
    student: int
    request: requests.StudentRequest
    replied: Event = field(default_factory=Event)


class LiveRoom:
    def __init__(self, store: RoomStore, record: RoomRecord, odds: Odds, attendance: Attendance) -> None:
        self.record = record
        self.room = Room()
        self._store = store
        self._odds = odds
        self._attendance = attendance
        self._audience = Audience(self.room, odds)
        self._lock = Semaphore()
        self._waiting: list[_Waiting] = []
        self._answering: gevent.Greenlet[..., None] | None = None
        self._clock = TurnClock()

    def catch_up(self) -> None:
        """Memory is only a cache of the log, to which another server may have written."""
        with self._lock, suppress(InputError):
            self._catch_up()

    def listen(self, listener: Listener) -> None:
        """Raises InputError or StorageError. Call `leave` afterwards, even then."""
        if listener.student is not None:
            self._attendance.enter(self.record.id, listener.student)
            if listener.student in self.room.absent:
                self.take_attendance()
        self._in_turn(lambda: self._audience.welcome(listener))
        if self._clock.seconds_left is None:
            self._keep_pace()

    def leave(self, listener: Listener) -> None:
        self._audience.forget(listener)
        if listener.student is not None:
            self._attendance.leave(self.record.id, listener.student)
        if not self._audience.has_front:
            self._clock.stop()

    def take_attendance(self) -> None:
        """Does not block."""
        absent = self._attendance.absent(self.record.id, self.room.names)
        if absent != self.room.absent:
            self.room.absent = absent
            self._audience.tell_front_soon()

    def join(self, owner: str, typed_name: str, from_elsewhere: bool) -> None:
        """A browser that has joined under that name keeps its place. Raises InputError or StorageError."""

        def enrol() -> None:
            if not self._store.place_named(self.record.id, owner, typed_name):
                # A `seq` is never used twice, so neither is a student's number.
                name, student = admit(self.room, typed_name), self.room.seq + 1
                enrolling = self._store.enrolling(self.record.id, student, owner, name)
                self._attendance.see(self.record.id, [student])
                self._commit([events.Joined(from_elsewhere)], enrolling)
                self._audience.tell_front_soon()

        self._in_turn(enrol)

    def remove(self, student: int) -> None:
        """For a student who erases their data."""
        with suppress(InputError):
            self._in_turn(lambda: self._change_names([], self._store.removing(self.record.id, student)))

    def direct(self, listener: Listener, request: requests.TeacherRequest) -> None:
        """Sends the listener exactly one reply."""
        try:
            self._in_turn(lambda: self._direct(request))
        except (InputError, StorageError, WorkerError) as error:
            listener.send(_refusal(request.id, error))
        else:
            listener.send(Done(request.id))

    def respond(self, listener: Listener, student: int, request: requests.StudentRequest) -> None:
        """Sends the listener exactly one reply. Requests that arrive together share a commit."""
        waiting = _Waiting(listener, student, request)
        self._waiting.append(waiting)
        if not self._answering:
            self._answering = gevent.spawn(self._answer_waiting)
        waiting.replied.wait()

    def _in_turn(self, work: Callable[[], Outcome]) -> Outcome:
        """`work` is tried again whenever another server has written first."""
        with self._lock:
            self._catch_up()
            while True:
                try:
                    return work()
                except ConflictError:
                    if not self._catch_up():
                        raise

    def _direct(self, request: requests.TeacherRequest) -> None:
        room, heard = self.room, events.Heard(request.id)
        if request.id in room.heard:
            return
        if isinstance(request, requests.Rename | requests.Remove):
            if request.student not in room.names:
                raise InputError("no_such_student", Text("That student is no longer in the room."))
            if isinstance(request, requests.Rename):
                name = distinct_name(room, request.name, request.student)
                self._change_names([heard], self._store.renaming(self.record.id, request.student, name))
            else:
                self._change_names([heard], self._store.removing(self.record.id, request.student))
        else:
            self._move_on([heard, *direct(room, request, self._odds)])

    def _change_names(self, happened: list[RoomEvent], change: Write) -> None:
        self._commit([*happened, events.NamesChanged()], change)
        self._audience.tell_all()

    def _move_on(self, happened: list[RoomEvent]) -> None:
        self._commit(happened)
        self._audience.tell_all()
        self._keep_pace()

    def _answer_waiting(self) -> None:
        while self._waiting:
            # One request from each student, so that none depends on another in the same commit.
            batch = {waiting.student: waiting for waiting in reversed(self._waiting)}
            self._waiting = [waiting for waiting in self._waiting if batch[waiting.student] is not waiting]
            try:
                self._in_turn(lambda: self._answer(batch.values()))  # noqa: B023 (it runs at once)
            except (InputError, StorageError) as error:
                for waiting in batch.values():
                    waiting.listener.send(_refusal(waiting.request.id, error))
            finally:
                for waiting in batch.values():
                    waiting.replied.set()

    def _answer(self, batch: Iterable[_Waiting]) -> None:
        happened: list[RoomEvent] = []
        replies: dict[int, tuple[Listener, str, Movement | None]] = {}
        refusals: list[tuple[Listener, Refused]] = []
        for waiting in batch:
            try:
                own = respond(self.room, waiting.student, waiting.request, self._odds)
            except (InputError, WorkerError) as error:
                refusals.append((waiting.listener, _refusal(waiting.request.id, error)))
            else:
                happened += own
                replies[waiting.student] = waiting.listener, waiting.request.id, self._movement(own)
        if happened:
            self._commit(happened)
        for listener, refusal in refusals:
            listener.send(refusal)
        self._audience.acknowledge(replies)

    def _movement(self, own: list[RoomEvent]) -> Movement | None:
        if own and isinstance(played := own[0], events.Played) and self.room.contest:
            return self.room.contest.player(played.student).table, unpacked(played.moves)
        return None

    def _commit(self, happened: list[RoomEvent], names: Write | None = None) -> None:
        seq = self.room.seq + 1
        self._store.append(self.record.id, seq, encode_entry(happened), names)
        roster = self._store.names(self.record.id) if names else self.room.names
        self.room.apply(seq, happened)
        self.room.names = roster

    def _catch_up(self) -> bool:
        """True if there was news. Raises InputError once the room has been deleted."""
        room, entries = self.room, self._read_log()
        if not entries:
            if self._store.find(self.record.id):
                return False
            self._audience.dismiss_all()
            raise InputError("no_such_room", NO_SUCH_ROOM)
        kinds = {type(event) for _seq, happened in entries for event in happened}
        names = self._store.names(self.record.id) if kinds & {events.Joined, events.NamesChanged} else None
        if names and room.seq:
            # They have just joined through another server, and their pages are still loading.
            self._attendance.see(self.record.id, names.keys() - room.names.keys())
        for seq, happened in entries:
            room.apply(seq, happened)
        if names is not None:
            room.names, room.absent = names, self._attendance.absent(self.record.id, names)
        if kinds <= {events.Answered, events.Played, events.Joined}:
            self._audience.tell_students()
            self._audience.tell_front_soon()
        else:
            self._audience.tell_all()
            self._keep_pace()
        return True

    def _read_log(self) -> list[tuple[int, list[RoomEvent]]]:
        stored = self._store.entries_after(self.record.id, self.room.seq)
        try:
            return [(seq, decode_entry(text)) for seq, text in stored]
        except ValueError as error:
            raise StorageError(f"the log of room {self.record.code} is damaged: {error}") from error

    def _keep_pace(self) -> None:
        """The server presses for the teacher, but only to deal, and only while someone is there to see it."""
        room, cue = self.room, self.room.cue
        paced = isinstance(room.activity, Demo | CountCheck) and self._audience.has_front
        self._clock.start(
            room.pace if paced and upcoming(room)[0] == "deal" else None, lambda: self._tick(cue)
        )

    def _tick(self, cue: int) -> None:
        def deal() -> None:
            if self.room.cue == cue and self.room.pace and upcoming(self.room)[0] == "deal":
                self._move_on(direct(self.room, requests.Next("pace", cue), self._odds))

        try:
            self._in_turn(deal)
        except (InputError, StorageError, WorkerError) as error:
            logger.error("A paced demo could not go on: %s", error)
            self._keep_pace()


def _refusal(request_id: str, error: InputError | StorageError | WorkerError) -> Refused:
    if isinstance(error, InputError):
        return Refused(request_id, error.code, error.text)
    if isinstance(error, WorkerError):
        return Refused(request_id, "odds_failed", Text("The odds could not be worked out. Try again."))
    logger.error("A room could not be saved: %s", error)
    return Refused(request_id, "storage_failed", Text("That could not be saved. Try again."))
