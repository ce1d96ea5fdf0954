"""What a student has been set, and the calls that begin it or sign them out."""

import time

from flask import Blueprint, Response, current_app, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from webapp.classroom.room.codes import read_code
from webapp.classroom.room.live import NO_SUCH_ROOM
from webapp.school.codes import PERSONAL_CODE_LENGTH, grouped
from webapp.school.doing.shoe import grade_shoes
from webapp.school.overview import overview_of
from webapp.school.work import MOST_TRIES, WITHDRAWN, begin
from webapp.store.errors import ErasedError
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.tries import TryStore
from webapp.text import InputError
from webapp.web.errors import RequestError
from webapp.web.identity import give_cookie
from webapp.web.json_io import json_response, read_body
from webapp.web.limits import API_CALLS
from webapp.web.pages.entry import NextPage
from webapp.web.pages.work.access import not_yours, own_member, sign_out, signed_in, signed_in_classes
from webapp.web.room_access import room_with_id, seat_member
from webapp.web.services import database, lane, limit_rate, services

blueprint = Blueprint("work", __name__)
blueprint.add_app_template_filter(grouped, "in_threes")
blueprint.add_app_template_global(signed_in)


class _Beginning(Struct, forbid_unknown_fields=True):
    member: str
    assignment: str
    number: str = ""
    """Of the try that the page offered, so that a page which is out of date begins no other."""


class _Entering(Struct, forbid_unknown_fields=True):
    member: str
    code: str


class _Leaving(Struct, forbid_unknown_fields=True):
    code: str = ""
    """Of the room or the class that the next student will want."""


class SignedIn(Struct):
    members: list[str]


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(API_CALLS)


@blueprint.app_errorhandler(ErasedError)
def refuse_erased_work(_error: ErasedError) -> ResponseReturnValue | HTTPException:
    """As a moment later, and not as a failure of the database."""
    return current_app.handle_user_exception(not_yours())


@blueprint.get("/work")
def page() -> ResponseReturnValue:
    if not (classes := signed_in_classes()):
        return redirect(url_for("joining.form"), 303)
    give_cookie()
    for member, group in classes:
        grade_shoes(database(), lane().odds, group.id, member.id)
    now = time.time()
    overviews = [overview_of(services().rooms, group, member, now) for member, group in classes]
    return render_template("work/overview.html", overviews=overviews, now=now, most_tries=MOST_TRIES)


@blueprint.get("/api/page/work/who")
def who() -> Response:
    return json_response(SignedIn([member.id for member in signed_in()]))


@blueprint.post("/api/page/work/begin")
def begin_try() -> Response:
    body = read_body(_Beginning)
    member = own_member(body.member)
    given = AssignmentStore(database()).of_class(member.class_id)
    if not (assignment := next((each for each in given if each.id == body.assignment), None)):
        raise InputError("withdrawn", WITHDRAWN)
    begun = begin(TryStore(database()), member, assignment, body.number)
    return json_response(NextPage(f"/work/{begun.id}/{assignment.kind}"))


@blueprint.post("/api/page/work/room")
def enter_room() -> Response:
    """It names the member, so a page left open cannot take the next student in."""
    body = read_body(_Entering)
    member = own_member(body.member)
    held = AssignmentStore(database()).rooms_of(member.class_id)
    if not (room := next((each for each in held if each.code == body.code), None)):
        raise RequestError(404, "no_such_room", NO_SUCH_ROOM)
    seat_member(room_with_id(room.id), member)
    return json_response(NextPage(url_for("joining.room", code=room.code)))


@blueprint.post("/api/page/work/sign-out")
def leave() -> Response:
    code = read_code(read_body(_Leaving).code)
    sign_out(signed_in())
    is_shared = 0 < len(code) < PERSONAL_CODE_LENGTH
    return json_response(NextPage(url_for("joining.form", code=code if is_shared else None)))
