"""A rehearsal's websocket. It carries the projector and the phone, and the rehearsal lasts as long as it."""

import time
from dataclasses import replace
from random import Random
from typing import Any

from flask import Blueprint, render_template, request
from flask_sock import Sock
from msgspec import Struct
from simple_websocket import Server

from webapp.classroom.lesson import Lesson
from webapp.classroom.room import messages
from webapp.classroom.room.audience import Listener
from webapp.classroom.room.requests import Go, StudentRequest, Switch, TeacherRequest
from webapp.coach.words import PLAYS
from webapp.lessons.faults import faults_of
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.room import Rehearsal
from webapp.live.messages import ActionId
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomRecord
from webapp.text import InputError, Text
from webapp.web import limits
from webapp.web.callers import cookie_token
from webapp.web.json_io import decode
from webapp.web.language import chosen, translated
from webapp.web.pages.lessons.access import lesson_at
from webapp.web.services import limit_rate, services
from webapp.web.sockets.connection import Connection

blueprint = Blueprint("rehearsing", __name__)

_SET_ASIDE = Text("This rehearsal was set aside, since too many were open.")


class _Envelope(Struct):
    id: ActionId
    action: str
    phone: bool = False
    """Whether the teacher sends it as a student."""
    at: str | None = None
    """A step's id. This and `phoneless` are for `begin`."""
    phoneless: bool = False


class ScriptLine(Struct):
    id: str
    title: Text
    minutes: int
    notes: tuple[Text, ...]


class Begun(Struct, tag="begun"):
    """Before the first views of a new rehearsal."""

    title: Text
    steps: list[ScriptLine]


class Halted(Struct, tag="halted"):
    """There is no rehearsal until the page asks to `begin`."""

    reason: Text
    faults: list[Text] = []


class Reported(Struct, tag="reported"):
    ack: str
    page: str
    """The room's own report, as HTML."""


Reply = messages.Reply | Reported
Message = messages.Message | Begun | Halted | Reported


@blueprint.before_request
def admit() -> None:
    """Before the upgrade, while a refusal can still be an HTTP status."""
    limit_rate(limits.REHEARSALS)
    lesson_at((request.view_args or {})["key"])


@Sock().route("/api/page/lessons/<key>/try/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def rehearsal_socket(websocket: Server, key: str) -> None:
    connection, person = Connection(websocket), cookie_token(request) or request.remote_addr or ""
    line = _Line(connection, key, person)
    try:
        line.begin(request.args.get("step"), request.args.get("phones") == "no")
        connection.serve(f"rehearsal/{person}", line.handle)
    finally:
        line.end()


class _Line:
    def __init__(self, connection: Connection, key: str, person: str) -> None:
        self._connection = connection
        self._key = key
        self._person = person
        self._places = services().rehearsals
        self._rehearsal: Rehearsal | None = None
        ways = chosen().code, connection.encode, connection.write, connection.hang_up
        self._projector = Listener("projector", None, *ways)
        self._phone = Listener("student", robots.YOU, *ways)

    def begin(self, step_id: str | None, phoneless: bool) -> None:
        """With the lesson as it is saved now."""
        self.end()
        try:
            lesson = lesson_at(self._key).lesson
        except InputError as error:
            return self._connection.send(Halted(error.text))
        except StorageError:
            return self._connection.send(
                Halted(Text("The server could not use its database. Its window says why."))
            )
        # A fault's field is named as in a file, which this teacher may never have seen.
        if faults := [replace(fault, field="").told for fault in faults_of(lesson)]:
            return self._connection.send(Halted(Text("Finish the lesson first"), faults))
        return self._rehearse(lesson, step_id, phoneless)

    def end(self) -> None:
        self._places.give_up(self._set_aside)
        if rehearsal := self._rehearsal:
            self._rehearsal = None
            rehearsal.stop()
            rehearsal.leave(self._projector)
            rehearsal.leave(self._phone)

    def handle(self, data: str | bytes) -> None:
        asked: _Envelope = _read(data, _Envelope)
        if asked.action == "begin":
            self.begin(asked.at, asked.phoneless)
            return self._connection.send(messages.Done(asked.id))
        if not (rehearsal := self._rehearsal):
            raise InputError("no_rehearsal", Text("No rehearsal is running."))
        self._places.use(self._set_aside, self._person)
        if asked.action == "report":
            return self._connection.send(Reported(asked.id, _report_page(rehearsal)))
        if asked.phone:
            return rehearsal.respond(self._phone, robots.YOU, _read(data, StudentRequest))
        return rehearsal.direct(self._projector, _read(data, TeacherRequest))

    def _rehearse(self, lesson: Lesson, step_id: str | None, phoneless: bool) -> None:
        script = [ScriptLine(step.id, step.title, step.minutes, step.notes) for step in lesson.steps]
        self._connection.send(Begun(lesson.title, script))
        self._places.use(self._set_aside, self._person)
        rehearsal = Rehearsal(lesson, services().rooms.supplies, robots.names(translated), Random())
        self._rehearsal = rehearsal
        rehearsal.start()
        # Before anyone listens, so that the page never hears of the lobby and forgets its step.
        if phoneless:
            rehearsal.direct(self._projector, Switch("phoneless", "phoneless", on=True))
        for place in (place for place, step in enumerate(lesson.steps) if step.id == step_id):
            rehearsal.direct(self._projector, Go("begin", place))
        rehearsal.listen(self._projector)
        rehearsal.listen(self._phone)

    def _set_aside(self) -> None:
        self.end()
        self._connection.send(Halted(_SET_ASIDE))


def _report_page(rehearsal: Rehearsal) -> str:
    record = RoomRecord("", translated(Text("Rehearsal")), int(time.time()))
    return render_template("class/report.html", record=record, report=rehearsal.report(), plays=PLAYS)


def _read(data: str | bytes, shape: Any) -> Any:  # noqa: ANN401 (a union is not a `type`)
    return decode(data, shape, "bad_message")
