"""A room's websockets. The role comes from the connection, never from a message."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Blueprint, g, request
from flask_sock import Sock
from simple_websocket import Server

from webapp.classroom.room.audience import Listener
from webapp.classroom.room.live import LiveRoom
from webapp.classroom.room.messages import Role
from webapp.classroom.room.requests import StudentRequest, TeacherRequest
from webapp.store.errors import StorageError
from webapp.text import InputError, Text
from webapp.web.errors import RequestError
from webapp.web.identity import asking_owner, program_or_browser
from webapp.web.json_io import decode
from webapp.web.language import chosen
from webapp.web.pages.lessons.access import library_of
from webapp.web.room_access import is_teacher, own_room, place_in_use, room_with_id
from webapp.web.services import database, services
from webapp.web.sockets.access_watch import send_away, teaches
from webapp.web.sockets.connection import Connection

blueprint = Blueprint("room_sockets", __name__)


@blueprint.before_request
def take_place() -> None:
    """Before the upgrade, while a refusal can still be an HTTP status."""
    asked = request.view_args or {}
    if "code" in asked:
        place, member = place_in_use(asked["code"])
        if not place:
            raise RequestError(403, "not_a_student", Text("You are no longer in this room."))
        record, g.student, g.teacher = place.room, place.student, None
        g.signed_in = asking_owner() if member else None
    else:
        record = (own_room if asked["role"] == "teacher" else room_with_id)(asked["room_id"])
        g.teacher = program_or_browser() if is_teacher(record) else None
    g.room = services().rooms.running(record)


@Sock().route("/api/page/rooms/<room_id>/<any(teacher, projector):role>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def front_socket(websocket: Server, room_id: str, role: Role) -> None:
    room: LiveRoom = g.room
    teacher: str | None = g.teacher

    def direct(listener: Listener, data: str | bytes) -> None:
        if not (teacher and teaches(database(), room.record.id, teacher)):
            raise InputError("not_your_room", Text("Only the teacher can run the lesson."))
        room.direct(listener, _read(data, TeacherRequest), library_of(teacher).ready)

    _attend(Connection(websocket), room, role, None, f"{room_id}/{role}/{bool(teacher)}", direct)


@Sock().route("/api/page/room/<code>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def student_socket(websocket: Server, code: str) -> None:
    room: LiveRoom = g.room
    student = g.student

    def respond(listener: Listener, data: str | bytes) -> None:
        room.respond(listener, student, _read(data, StudentRequest))

    _attend(Connection(websocket), room, "student", student, f"{room.record.id}/{student}", respond)


def _read(data: str | bytes, shape: Any) -> Any:  # noqa: ANN401 (a union is not a `type`)
    return decode(data, shape, "bad_message")


def _attend(
    connection: Connection,
    room: LiveRoom,
    role: Role,
    student: int | None,
    sender: str,
    handle: Callable[[Listener, str | bytes], None],
) -> None:
    listener = Listener(role, student, chosen().code, connection.encode, connection.write, connection.hang_up)
    # A page that was opened for one pupil must not answer for the next on the same tablet.
    if request.args.get("student", student, type=int) != student:
        return send_away(listener)
    watch = services().access_watches.of(services().rooms.store, room.record.id)
    # If the room has just been deleted or cannot be read, the page reconnects and is told why.
    with suppress(InputError, StorageError), watch.holding(listener, g.teacher, g.get("signed_in")):
        try:
            if g.teacher or g.get("signed_in"):
                # It may have been shut out during the handshake.
                watch.catch_up()
            room.listen(listener)
            connection.serve(sender, lambda data: handle(listener, data))
        finally:
            room.leave(listener)
