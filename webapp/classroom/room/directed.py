"""One running room. Memory changes, and anyone hears of it, only after the commit."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import gevent
from gevent.event import Event

from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.lesson import FindLesson, no_lesson
from webapp.classroom.room import events, requests
from webapp.classroom.room.audience import Audience, Listener
from webapp.classroom.room.events import RoomEvent, unpacked
from webapp.classroom.room.messages import Done
from webapp.classroom.room.running_order import upcoming
from webapp.classroom.room.state import Room
from webapp.classroom.room.students import respond
from webapp.classroom.room.teacher import direct
from webapp.classroom.room.views import Movement
from webapp.classroom.supplies import NotMadeError, Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.jobs.worker import WorkerError
from webapp.live.log import Keeper, LiveLog
from webapp.live.messages import Refused
from webapp.live.turns import TurnClock
from webapp.store.errors import StorageError
from webapp.text import InputError, Text

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Waiting:
    listener: Listener
    student: int
    request: requests.StudentRequest
    replied: Event = field(default_factory=Event)


class DirectedRoom(LiveLog[Room, list[RoomEvent]]):
    """All that a class and a rehearsal have in common."""

    def __init__(self, log: Keeper[Room, list[RoomEvent]], supplies: Supplies) -> None:
        super().__init__(log)
        self._supplies = supplies
        self._audience = Audience(self.state, supplies)
        self._waiting: list[_Waiting] = []
        self._answering: gevent.Greenlet[..., None] | None = None
        self._clock = TurnClock()

    def listen(self, listener: Listener) -> None:
        """Raises InputError or StorageError. Call `leave` afterwards, even then."""
        self._in_turn(lambda: self._audience.welcome(listener))
        if self._clock.seconds_left is None:
            self._keep_pace()

    def leave(self, listener: Listener) -> None:
        self._audience.forget(listener)
        if not self._audience.has_front:
            self._clock.stop()

    def direct(
        self, listener: Listener, request: requests.TeacherRequest, find: FindLesson = no_lesson
    ) -> None:
        """Sends the listener exactly one reply. `find` gives the lessons that this teacher may follow."""
        try:
            self._in_turn_when_supplied(lambda: self._direct(request, find))
        except (InputError, StorageError, WorkerError) as error:
            listener.send(_refusal(request.id, error))
        else:
            listener.send(Done(request.id))
            self._make_next_exercise()

    def respond(self, listener: Listener, student: int, request: requests.StudentRequest) -> None:
        """Sends the listener exactly one reply. Requests that arrive together share a commit."""
        if isinstance(request, requests.ExerciseMove) and (handout := self.state.handout):
            # It is new to a server that has just started. If it cannot be made, the move is refused below.
            with suppress(InputError, WorkerError):
                self._supplies.make(handout.name)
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

    def _make_next_exercise(self) -> None:
        """Its simulations run during the step before it, so that a class does not wait for them."""

        def make(name: ExerciseName) -> None:
            # The step will ask again, and report the failure.
            with suppress(InputError, WorkerError):
                self._supplies.make(name)

        lesson, place = self.state.lesson, self.state.place
        following = 0 if place is None else place + 1
        activity = lesson.steps[following].activity if lesson and following < len(lesson.steps) else None
        if isinstance(activity, LessonExercise) and (named := activity.name.find()) and named.simulations:
            gevent.spawn(make, activity.name)

    def _direct(self, request: requests.TeacherRequest, find: FindLesson) -> None:
        if request.id in self.state.heard:
            return
        if isinstance(request, requests.Rename | requests.Remove):
            self._manage(request)
        else:
            self._move_on([events.Heard(request.id), *direct(self.state, request, self._supplies, find)])

    @abstractmethod
    def _manage(self, request: requests.Rename | requests.Remove) -> None:
        """Names are not in the log. Raises InputError or StorageError."""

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
                self._move_on(direct(self.state, requests.Next("pace", cue), self._supplies, no_lesson))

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
