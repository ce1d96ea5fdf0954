"""A room's websockets. The role comes from the connection, never from a message."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Blueprint, g, request
from flask_sock import Sock
from simple_websocket import Server

from webapp.classroom.audience import Listener
from webapp.classroom.live_room import LiveRoom
from webapp.classroom.messages import Role
from webapp.classroom.requests import StudentRequest, TeacherRequest
from webapp.engine.text import InputError, Text
from webapp.store.database import StorageError
from webapp.web.errors import RequestError
from webapp.web.json_io import decode
from webapp.web.language import chosen
from webapp.web.room_access import is_teacher, own_place, own_room, room_with_id
from webapp.web.services import services
from webapp.web.sockets import Line

blueprint = Blueprint("room_sockets", __name__)


@blueprint.before_request
def take_place() -> None:
    """Before the upgrade, while a refusal can still be an HTTP status."""
    asked = request.view_args or {}
    if "code" in asked:
        if not (place := own_place(asked["code"])):
            raise RequestError(403, "not_a_student", Text("You are no longer in this room."))
        record, g.student = place
    else:
        record = (own_room if asked["role"] == "teacher" else room_with_id)(asked["room_id"])
        g.can_drive = is_teacher(record)
    g.room = services().rooms.running(record)


@Sock().route("/api/page/rooms/<room_id>/<any(teacher, projector):role>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def front_socket(websocket: Server, room_id: str, role: Role) -> None:
    room: LiveRoom = g.room
    can_drive = g.can_drive

    def direct(listener: Listener, data: str | bytes) -> None:
        if not can_drive:
            raise InputError("not_your_room", Text("Only the teacher can run the lesson."))
        room.direct(listener, _read(data, TeacherRequest))

    _attend(Line(websocket), room, role, None, f"{room_id}/{role}/{can_drive}", direct)


@Sock().route("/api/page/room/<code>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def student_socket(websocket: Server, code: str) -> None:
    room: LiveRoom = g.room
    student = g.student

    def respond(listener: Listener, data: str | bytes) -> None:
        room.respond(listener, student, _read(data, StudentRequest))

    _attend(Line(websocket), room, "student", student, f"{room.record.id}/{student}", respond)


def _read(data: str | bytes, shape: Any) -> Any:  # noqa: ANN401 (a union is not a `type`)
    return decode(data, shape, "bad_message")


def _attend(
    line: Line,
    room: LiveRoom,
    role: Role,
    student: int | None,
    sender: str,
    handle: Callable[[Listener, str | bytes], None],
) -> None:
    listener = Listener(role, student, chosen().code, line.encode, line.write, line.hang_up)
    # If the room has just been deleted or cannot be read, the page reconnects and is told why.
    with suppress(InputError, StorageError):
        try:
            room.listen(listener)
            line.serve(sender, lambda data: handle(listener, data))
        finally:
            room.leave(listener)
