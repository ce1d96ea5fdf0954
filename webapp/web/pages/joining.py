"""A student's way in, to a room or a class, and the room itself."""

import time

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.classroom.room.codes import read_code
from webapp.school.codes import CLASS_CODE_LENGTH, PERSONAL_CODE_LENGTH, grouped
from webapp.store.rooms import RoomRecord
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import Member
from webapp.text import InputError, Text
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.class_entry import (
    Joining,
    already_in,
    enter_as,
    enter_by_name,
    member_with_code,
    personal_code_in,
)
from webapp.web.pages.entry import NextPage, WhoIsThis
from webapp.web.pages.work.access import signed_in_classes
from webapp.web.room_access import (
    join_room,
    look_up,
    own_places,
    place_in_use,
    rejoin_room,
    room_with_code,
    seat_member,
)
from webapp.web.services import database, limit_rate, services

blueprint = Blueprint("joining", __name__)

_NEW_FOR_SECONDS = 600
_NO_SUCH_CLASS = Text("No class has that code. Check it, or ask your teacher for it.")


class _Returning(Struct, forbid_unknown_fields=True):
    code: str = ""
    number: str = ""


@blueprint.get("/join")
def form() -> str:
    return _form(request.args.get("code", ""))


@blueprint.post("/api/page/join")
def join() -> Response:
    body = read_body(Joining)
    if not (code := read_code(body.code)):
        raise InputError("no_code", Text("Type the code that is on the screen."))
    limit_rate(limits.API_CALLS)
    if len(code) > CLASS_CODE_LENGTH:
        entered = enter_as(member_with_code(code), body)
        return json_response(NextPage(url_for("work.page")) if isinstance(entered, Member) else entered)
    if len(code) == CLASS_CODE_LENGTH:
        unknown = RequestError(404, "no_such_class", _NO_SUCH_CLASS)
        return json_response(_join_class(look_up(code, ClassStore(database()).with_code, unknown), body))
    record = _known_room(code) or room_with_code(code)
    if group := ClassStore(database()).of_room(record.id):
        return json_response(_join_class(group, body, record))
    if places := join_room(record, body.name, was_asked_who=body.asked_for == code):
        return json_response(WhoIsThis(render_template("class/who.html", places=places)))
    return json_response(NextPage(url_for(".room", code=code)))


@blueprint.post("/api/page/rejoin")
def rejoin() -> Response:
    body = read_body(_Returning)
    limit_rate(limits.API_CALLS)
    return json_response(NextPage(url_for(".room", code=rejoin_room(body.code, body.number).code)))


@blueprint.get("/room/<code>")
def room(code: str) -> ResponseReturnValue:
    place, member = place_in_use(code)
    if not place:
        return _form(code, shut_out=True), 403
    return render_template("class/student.html", record=place.room, student=place.student, member=member)


def _join_class(group: ClassRecord, body: Joining, record: RoomRecord | None = None) -> NextPage | WhoIsThis:
    """And then its room, if that is whose code was typed."""
    entered: Member | WhoIsThis
    if (personal := personal_code_in(body)) is not None:
        entered = enter_as(member_with_code(personal, group), body)
    elif member := already_in(group, body):
        entered = member
    else:
        entered = enter_by_name(group, body, record)
    if isinstance(entered, WhoIsThis):
        return entered
    if record:
        seat_member(record, entered)
    # By the time and not by this call, whose first answer may have been lost.
    is_new = personal is None and body.name.strip() and time.time() - entered.added_at < _NEW_FOR_SECONDS
    page = url_for(".room", code=record.code) if record else url_for("work.page")
    return NextPage(page + ("#new-code" if is_new else ""))


def _known_room(code: str) -> RoomRecord | None:
    """It searches only the asker's own rooms and classes, so it helps no guess."""
    if places := own_places(code):
        return places[0].room
    for _, group in signed_in_classes():
        if any(each.code == code for each in AssignmentStore(database()).rooms_of(group.id)):
            return services().rooms.store.with_code(code)
    return None


def _form(typed_code: str, shut_out: bool = False) -> str:
    # The cookie is given now, so that pressing Join twice cannot make two students.
    latest = next(iter(services().rooms.store.places_of(browser_owner())), None)
    code, classes = read_code(typed_code)[:PERSONAL_CODE_LENGTH], signed_in_classes()
    record = _known_room(code)
    group = record and ClassStore(database()).of_room(record.id)
    is_personal = len(code) > CLASS_CODE_LENGTH
    return render_template(
        "class/join.html",
        code=grouped(code) if is_personal else code,
        is_personal=is_personal,
        places=[] if group else own_places(code),
        classes=classes,
        room_member=next((member for member, each in classes if group and each.id == group.id), None),
        latest=latest and latest.room,
        shut_out=shut_out,
    )
