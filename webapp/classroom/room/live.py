"""One running room. Memory changes, and anyone hears of it, only after the commit."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import gevent
from gevent.event import Event

from webapp.classroom.reports.report import Reporter
from webapp.classroom.room import events, requests
from webapp.classroom.room.attendance import Attendance
from webapp.classroom.room.audience import Audience, Listener
from webapp.classroom.room.events import RoomEvent, unpacked
from webapp.classroom.room.log import RoomLog
from webapp.classroom.room.messages import Done
from webapp.classroom.room.running_order import upcoming
from webapp.classroom.room.state import Room
from webapp.classroom.room.students import admit, distinct_name, respond
from webapp.classroom.room.teacher import direct
from webapp.classroom.room.views import Movement
from webapp.classroom.supplies import NotMadeError, Supplies
from webapp.jobs.worker import WorkerError
from webapp.live.log import LiveLog
from webapp.live.messages import Refused
from webapp.live.turns import TurnClock
from webapp.store.database import Write
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.text import InputError, Text

logger = logging.getLogger(__name__)

NO_SUCH_ROOM = Text("There is no such room on this server.")


@dataclass(frozen=True, slots=True)
class _Waiting:
    listener: Listener
    student: int
    request: requests.StudentRequest
    replied: Event = field(default_factory=Event)


class LiveRoom(LiveLog[Room, list[RoomEvent]]):
    def __init__(
        self, store: RoomStore, record: RoomRecord, supplies: Supplies, attendance: Attendance
    ) -> None:
        super().__init__(RoomLog(store.database, record.id))
        self.record = record
        self.reporter = Reporter(store, record.id)
        self._store = store
        self._supplies = supplies
        self._attendance = attendance
        self._audience = Audience(self.state, supplies)
        self._names_changed = False
        self._waiting: list[_Waiting] = []
        self._answering: gevent.Greenlet[..., None] | None = None
        self._clock = TurnClock()

    def catch_up(self) -> None:
        with suppress(InputError):
            super().catch_up()

    def listen(self, listener: Listener) -> None:
        """Raises InputError or StorageError. Call `leave` afterwards, even then."""
        if listener.student is not None:
            self._attendance.enter(self.record.id, listener.student)
            if listener.student in self.state.absent:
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
        absent = self._attendance.absent(self.record.id, self.state.names)
        if absent != self.state.absent:
            self.state.absent = absent
            self._audience.tell_front_soon()

    def join(self, owner: str, typed_name: str, from_elsewhere: bool) -> None:
        """A browser that has joined under that name keeps its place. Raises InputError or StorageError."""

        def enrol() -> None:
            if not self._store.place_named(self.record.id, owner, typed_name):
                # A `seq` is never used twice, so neither is a student's number.
                name, student = admit(self.state, typed_name), self.state.seq + 1
                enrolling = self._store.enrolling(self.record.id, student, owner, name)
                self._commit_with_names([events.Joined(from_elsewhere)], enrolling)
                self._audience.tell_front_soon()

        self._in_turn(enrol)

    def remove(self, student: int) -> None:
        """For a student who erases their data."""
        with suppress(InputError):
            self._in_turn(lambda: self._change_names([], self._store.removing(self.record.id, student)))

    def direct(self, listener: Listener, request: requests.TeacherRequest) -> None:
        """Sends the listener exactly one reply."""
        try:
            self._in_turn_when_supplied(lambda: self._direct(request))
        except (InputError, StorageError, WorkerError) as error:
            listener.send(_refusal(request.id, error))
        else:
            listener.send(Done(request.id))

    def respond(self, listener: Listener, student: int, request: requests.StudentRequest) -> None:
        """Sends the listener exactly one reply. Requests that arrive together share a commit."""
        if isinstance(request, requests.ExerciseMove) and (assignment := self.state.assignment):
            # It is new to a server that has just started. If it cannot be made, the move is refused below.
            with suppress(InputError, WorkerError):
                self._supplies.make(assignment.name)
        waiting = _Waiting(listener, student, request)
        self._waiting.append(waiting)
        if not self._answering:
            self._answering = gevent.spawn(self._answer_waiting)
        waiting.replied.wait()

    def _in_turn(self, work: Callable[[], None]) -> None:
        with self._lock:
            self._up_to_date(work)

    def _in_turn_when_supplied(self, work: Callable[[], None]) -> None:
        """The room goes on while an exercise is being made."""
        while True:
            try:
                return self._in_turn(work)
            except NotMadeError as missing:
                self._supplies.make(missing.name)

    def _direct(self, request: requests.TeacherRequest) -> None:
        room, heard = self.state, events.Heard(request.id)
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
            self._move_on([heard, *direct(room, request, self._supplies)])

    def _change_names(self, happened: list[RoomEvent], change: Write) -> None:
        self._commit_with_names([*happened, events.NamesChanged()], change)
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
        screens = self._audience.screens
        for waiting in batch:
            try:
                own = respond(self.state, waiting.student, waiting.request, self._supplies, screens)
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
        if own and isinstance(played := own[0], events.Played) and self.state.contest:
            return self.state.contest.table_of(played.student), unpacked(played.moves)
        return None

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
        if are_arriving:
            # Their pages are still loading.
            self._attendance.see(self.record.id, names.keys() - room.names.keys())
        room.names, room.absent = names, self._attendance.absent(self.record.id, names)
        self._names_changed = False
        return True

    def _keep_pace(self) -> None:
        """The server presses for the teacher, but only to deal, and only while someone is there to see it."""
        room, cue = self.state, self.state.cue
        paced = room.table_use.pace and self._audience.has_front
        self._clock.start(
            room.pace if paced and upcoming(room)[0] == "deal" else None, lambda: self._tick(cue)
        )

    def _tick(self, cue: int) -> None:
        def deal() -> None:
            if self.state.cue == cue and self.state.pace and upcoming(self.state)[0] == "deal":
                self._move_on(direct(self.state, requests.Next("pace", cue), self._supplies))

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
