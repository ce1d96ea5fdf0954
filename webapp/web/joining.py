"""A student's pages: the way in, and the room itself."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.classroom.codes import LENGTH, read_code
from webapp.engine.names import is_called
from webapp.engine.text import InputError, Text
from webapp.store.rooms import Place
from webapp.web import limits
from webapp.web.addresses import is_own_address
from webapp.web.identity import asking_owner, browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.room_access import active_place, own_places, room_with_code
from webapp.web.services import check_doors, limit_rate, services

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
    places = own_places(code)
    if places and not (body.name.strip() or body.asked_for == code):
        return _ask_who(places)
    if place := next((place for place in places if is_called(place.name, body.name)), None):
        return _return_to(place)
    if places and body.asked_for != code:
        return _ask_who(places)
    record = places[0].room if places else room_with_code(code)
    services().rooms.running(record).join(browser_owner(), body.name, not is_own_address(request.remote_addr))
    if places:
        check_doors(record.id)
    return _go_to(code)


@blueprint.post("/api/page/rejoin")
def rejoin() -> Response:
    body = read_body(_Returning)
    limit_rate(limits.API_CALLS)
    for place in own_places(body.code):
        if str(place.student) == body.number:
            return _return_to(place)
    raise InputError("not_a_student", Text("You are no longer in this room."))


@blueprint.get("/room/<code>")
def room(code: str) -> ResponseReturnValue:
    if place := active_place(code):
        return render_template("class/student.html", record=place.room, student=place.student)
    return _form(code, shut_out=True), 403


def _return_to(place: Place) -> Response:
    if not place.active:
        services().rooms.store.choose(place.room.id, asking_owner(), place.student)
        check_doors(place.room.id)
    return _go_to(place.room.code)


def _go_to(code: str) -> Response:
    return json_response({"page": url_for(".room", code=code)})


def _ask_who(places: list[Place]) -> Response:
    return json_response({"who": render_template("class/who.html", places=places)})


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
