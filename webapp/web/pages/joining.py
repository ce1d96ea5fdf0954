"""A student's pages: the way in, and the room itself."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.classroom.room.codes import LENGTH, read_code
from webapp.text import InputError, Text
from webapp.web import limits
from webapp.web.identity import browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.entry import NextPage, WhoIsThis
from webapp.web.room_access import active_place, join_room, own_places, rejoin_room
from webapp.web.services import limit_rate, services

blueprint = Blueprint("joining", __name__)


class _Joining(Struct, forbid_unknown_fields=True):
    code: str = ""
    name: str = ""
    asked_for: str = ""
    """The code of the room for which the page has asked who this is."""


class _Returning(Struct, forbid_unknown_fields=True):
    code: str = ""
    number: str = ""


@blueprint.get("/join")
def form() -> str:
    return _form(request.args.get("code", ""))


@blueprint.post("/api/page/join")
def join() -> Response:
    body = read_body(_Joining)
    if not (code := read_code(body.code)):
        raise InputError("no_code", Text("Type the code that is on the screen."))
    limit_rate(limits.API_CALLS)
    if places := join_room(code, body.name, was_asked_who=body.asked_for == code):
        return json_response(WhoIsThis(render_template("class/who.html", places=places)))
    return _go_to(code)


@blueprint.post("/api/page/rejoin")
def rejoin() -> Response:
    body = read_body(_Returning)
    limit_rate(limits.API_CALLS)
    return _go_to(rejoin_room(body.code, body.number).code)


@blueprint.get("/room/<code>")
def room(code: str) -> ResponseReturnValue:
    if place := active_place(code):
        return render_template("class/student.html", record=place.room, student=place.student)
    return _form(code, shut_out=True), 403


def _go_to(code: str) -> Response:
    return json_response(NextPage(url_for(".room", code=code)))


def _form(code: str, shut_out: bool = False) -> str:
    # The cookie is given now, so that pressing Join twice cannot make two students.
    latest = next(iter(services().rooms.store.places_of(browser_owner())), None)
    return render_template(
        "class/join.html",
        code=read_code(code)[:LENGTH],
        places=own_places(code),
        latest=latest and latest.room,
        shut_out=shut_out,
    )
