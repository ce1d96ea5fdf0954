"""A room whose log keeps nothing, with robots for its class."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

import gevent
from gevent.event import Event

from webapp.classroom.lesson import FindLesson, Lesson, no_lesson
from webapp.classroom.reports.report import Report, report_of
from webapp.classroom.reports.transcript import Transcript
from webapp.classroom.room import requests
from webapp.classroom.room.audience import Listener
from webapp.classroom.room.directed import DirectedRoom
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room
from webapp.classroom.supplies import Supplies
from webapp.jobs.worker import WorkerError
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.intentions import Intentions
from webapp.live.messages import Refused
from webapp.store.database import Write
from webapp.text import InputError, Text

BEAT_SECONDS = 0.5
MOST_ENTRIES = 20_000
"""A built-in lesson takes some hundreds."""

_CONSOLE_ONLY = (requests.Start, requests.Follow, requests.Stage, requests.Skip, requests.SetPace)
_NOT_HERE = Text("A rehearsal keeps to its lesson and its class.")
_DEAF = Listener("student", None, "", lambda _message: b"", lambda _text: None, lambda: None)


class _Unkept:
    def __init__(self, room: Room) -> None:
        self._room = room

    def start(self) -> Room:
        return self._room

    load = start

    def after(self, state: Room, entry: list[RoomEvent]) -> Room:
        state.apply(entry)
        return state

    def follow(self, state: Room) -> Iterator[tuple[list[RoomEvent], Room]]:
        return iter(())

    def append(self, before: Room, entry: list[RoomEvent], also: Write | None = None) -> None:
        if before.seq >= MOST_ENTRIES:
            raise InputError("rehearsal_too_long", Text("This rehearsal has grown too long. Start it again."))


class Rehearsal(DirectedRoom):
    def __init__(self, lesson: Lesson, supplies: Supplies, names: dict[int, str], dice: Random) -> None:
        # Nothing waits for the teacher's own phone, which is counted only once it has answered.
        self._transcript = Transcript(names=names, absent={robots.YOU})
        for entry in robots.opening(lesson):
            self._transcript.apply(entry)
        super().__init__(_Unkept(self._transcript), supplies)
        self._intentions = Intentions(self._transcript, supplies, dice)
        self._dice = dice
        self._stopped = Event()

    def start(self) -> None:
        """The robots act by themselves until `stop`."""
        gevent.spawn(self._keep_acting)

    def stop(self) -> None:
        """Does not block. A robot that is waiting for odds is the last to act."""
        self._stopped.set()

    def direct(
        self, listener: Listener, request: requests.TeacherRequest, find: FindLesson = no_lesson
    ) -> None:
        if isinstance(request, _CONSOLE_ONLY):
            return listener.send(Refused(request.id, "not_in_a_rehearsal", _NOT_HERE))
        # A teacher who presses on need not wait for robots, and still gets a whole class's answers.
        if isinstance(request, requests.Next) and request.cue == self.state.cue:
            while self.act(share=1):
                pass
        return super().direct(listener, request, find)

    def act(self, share: float | None = None) -> bool:
        """That share of the class does the next thing that it has to. True if anything came of it."""
        before = self.state.seq
        # The room says itself when an exercise or the odds fail, and the next beat tries again.
        with suppress(InputError, WorkerError):
            due = list(self._intentions.due().items())
            share = share or (0.2 if self.state.poll else 0.7)
            for robot, request in self._dice.sample(due, min(len(due), round(share * len(robots.ROBOTS)))):
                self.respond(_DEAF, robot, request)
        return self.state.seq > before

    def report(self) -> Report:
        room = self._transcript
        nobody_joined = room.switches.phoneless and not (room.last_answers or room.players)
        with self._lock:
            return report_of(replace(room, names={}) if nobody_joined else room)

    def _keep_acting(self) -> None:
        while not self._stopped.wait(BEAT_SECONDS):
            self.act()

    def _manage(self, request: requests.Rename | requests.Remove) -> None:
        raise InputError("not_in_a_rehearsal", _NOT_HERE)

    def _caught_up(self, before: Room, news: list[list[RoomEvent]]) -> None:
        """No other server knows of it."""
