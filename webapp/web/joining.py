"""A student's pages: the way in, and the room itself."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.classroom.codes import LENGTH, read_code
from webapp.engine.text import InputError, Text
from webapp.web import limits
from webapp.web.addresses import is_own_address
from webapp.web.identity import browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.room_access import own_place, room_with_code
from webapp.web.services import limit_rate, services

blueprint = Blueprint("joining", __name__)


class _Joining(Struct, forbid_unknown_fields=True):
    code: str = ""
    name: str = ""


@blueprint.get("/join")
def form() -> ResponseReturnValue:
    code = request.args.get("code", "")
    return redirect(url_for(".room", code=place[0].code), 303) if (place := own_place(code)) else _form(code)


@blueprint.post("/api/page/join")
def join() -> Response:
    body = read_body(_Joining)
    if not read_code(body.code):
        raise InputError("no_code", Text("Type the code that is on the screen."))
    limit_rate(limits.API_CALLS)
    if place := own_place(body.code):
        record = place[0]
    else:
        record = room_with_code(body.code)
        services().rooms.running(record).join(
            browser_owner(), body.name, not is_own_address(request.remote_addr)
        )
    return json_response({"page": url_for(".room", code=record.code)})


@blueprint.get("/room/<code>")
def room(code: str) -> ResponseReturnValue:
    if place := own_place(code):
        return render_template("class/student.html", record=place[0])
    return _form(code, shut_out=True), 403


def _form(code: str, shut_out: bool = False) -> str:
    # The cookie is given now, so that pressing Join twice cannot make two students.
    latest = next(iter(services().rooms.store.attended_by(browser_owner())), None)
    return render_template("class/join.html", code=read_code(code)[:LENGTH], latest=latest, shut_out=shut_out)
