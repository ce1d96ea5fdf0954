"""Tells everyone in a room what they may know. Nothing here blocks, so a stalled phone delays nobody."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import gevent

from webapp.classroom.room.commentary import Commentary
from webapp.classroom.room.contest import Standing
from webapp.classroom.room.messages import Gone, Message, Role, RoomView, TableView, You
from webapp.classroom.room.playback import Playback
from webapp.classroom.room.screens import Screens
from webapp.classroom.room.state import Room
from webapp.classroom.room.views import (
    Movement,
    has_answered,
    own_view,
    playback_on_show,
    room_view,
    table_view,
)
from webapp.classroom.supplies import Supplies
from webapp.exercises.model import Moves

MERGE_SECONDS = 0.05
"""A message for each answer in a big class would swamp the projector."""

_FRONT: tuple[Role, ...] = ("teacher", "projector")


@dataclass(frozen=True, eq=False, slots=True)
class Listener:
    """One connection. None of its functions may block."""

    role: Role
    student: int | None
    language: str
    encode: Callable[[Message], bytes]
    write: Callable[[bytes], None]
    hang_up: Callable[[], None]

    def send(self, message: Message) -> None:
        self.write(self.encode(message))


class Audience:
    def __init__(self, room: Room, supplies: Supplies) -> None:
        self._room = room
        self._commentary = Commentary(room, supplies.odds, self.tell_front_soon)
        self.screens = Screens(room, supplies, self._tell_screen, lambda: any(self._listeners.values()))
        self._listeners: dict[Role, list[Listener]] = {"teacher": [], "projector": [], "student": []}
        self._told: tuple[Playback, int] | None = None
        self._yours: dict[Listener, You] = {}
        self._merging: gevent.Greenlet[..., None] | None = None

    @property
    def has_front(self) -> bool:
        return any(self._listeners[role] for role in _FRONT)

    @property
    def has_console(self) -> bool:
        return bool(self._listeners["teacher"])

    def welcome(self, listener: Listener) -> None:
        if listener.student is not None and listener.student not in self._room.names:
            return _dismiss(listener)
        self._listeners[listener.role].append(listener)
        listener.send(self._view(listener.role, table_view(self._room, None)))
        self.screens.refresh()
        if listener.student is None:
            return self._commentary.refresh()
        return self._tell_own([listener])

    def forget(self, listener: Listener) -> None:
        if listener in self._listeners[listener.role]:
            self._listeners[listener.role].remove(listener)
        self._yours.pop(listener, None)

    def tell_all(self) -> None:
        room, playback = self._room, playback_on_show(self._room)
        movement = (
            playback.since(self._told[1]) if playback and self._told and self._told[0] is playback else None
        )
        self._told = (playback, playback.position) if playback else None
        self._broadcast((*_FRONT, "student"), table_view(room, movement))
        self.tell_students()
        if self.has_front:
            self._commentary.refresh()

    def tell_students(self) -> None:
        """Each their own part, if it has changed."""
        for listener in list(self._listeners["student"]):
            if listener.student not in self._room.names:
                self.forget(listener)
                _dismiss(listener)
        self._tell_own(self._listeners["student"])
        self.screens.refresh()

    def acknowledge(self, replies: dict[int, tuple[Listener, str, Movement | None]]) -> None:
        """To each student whose request has been carried out, and to their other tabs."""
        standings = self._standings()
        for listener in self._listeners["student"]:
            if listener.student in replies:
                asker, request_id, movement = replies[listener.student]
                you = own_view(
                    self._room, self.screens, listener.student, standings.get(listener.student), movement
                )
                you.ack = request_id if listener is asker else None
                listener.send(you)
                self._yours.pop(listener, None)
        self.screens.refresh()
        # Once the last answer is in, there is nothing left to merge with.
        if all(has_answered(self._room, self.screens, student) for student in self._room.present):
            self._tell_front()
        else:
            self.tell_front_soon()

    def tell_front_soon(self) -> None:
        if self._merging is None and self.has_front:
            self._merging = gevent.spawn_later(MERGE_SECONDS, self._tell_merged)

    def dismiss_all(self) -> None:
        for listeners in self._listeners.values():
            while listeners:
                _dismiss(listeners.pop())

    def _tell_screen(self, moves: Moves) -> None:
        """To those who were waiting for it."""
        if not (handout := self._room.handout):
            return
        if handout.questions or (not handout.open and handout.teachers.moves == moves):
            self._broadcast(["student"], None)
        waiting = {student for student in self._room.names if handout.work_of(student).moves == moves}
        self._tell_own([listener for listener in self._listeners["student"] if listener.student in waiting])
        self.tell_front_soon()

    def _tell_merged(self) -> None:
        self._merging = None
        self._tell_front()

    def _tell_front(self) -> None:
        self._broadcast(_FRONT, table_view(self._room, None))

    def _broadcast(self, roles: Iterable[Role], table: TableView | None) -> None:
        for role in roles:
            if listeners := self._listeners[role]:
                view, texts = self._view(role, table), {}
                for listener in listeners:
                    if listener.language not in texts:
                        texts[listener.language] = listener.encode(view)
                    listener.write(texts[listener.language])

    def _view(self, role: Role, table: TableView | None) -> RoomView:
        return room_view(
            self._room, self.screens, role, table, self._commentary.outlook(), self._commentary.explanation()
        )

    def _tell_own(self, listeners: list[Listener]) -> None:
        standings = self._standings()
        for listener in listeners:
            assert listener.student is not None
            you = own_view(self._room, self.screens, listener.student, standings.get(listener.student))
            if you != self._yours.get(listener):
                self._yours[listener] = you
                listener.send(you)

    def _standings(self) -> dict[int, Standing]:
        contest = self._room.contest
        over = contest.standings(self._room.names) if contest and not contest.open else []
        return {standing.student: standing for standing in over}


def _dismiss(listener: Listener) -> None:
    listener.send(Gone())
    listener.hang_up()
