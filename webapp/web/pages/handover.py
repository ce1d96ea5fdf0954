"""Links that open a room's console in another browser: the API's, for good, and the others once."""

from flask import Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.store.access.teachers import Teachers
from webapp.store.rooms import RoomRecord
from webapp.text import Text
from webapp.web.callers import owner_of
from webapp.web.errors import ErrorAnswer, Problem
from webapp.web.identity import browser_owner, holder_of, new_token, program_or_browser
from webapp.web.json_io import json_response
from webapp.web.room_access import NotTeacherError, is_teacher, teachers_of

PHONE_LINK_SECONDS = 120
_LOOKING_AHEAD = ("Sec-Purpose", "Purpose", "X-Purpose")


def offer_console(teachers: Teachers, seconds: int, recovers: bool = False) -> str:
    """A path that works once, within that time."""
    key = new_token()
    teachers.offer(owner_of(key), seconds, recovers)
    return f"/class/{teachers.room_id}?key={key}"


def answer_to_a_preview() -> Response | None:
    """A browser throws it away, and asks again when the link is really opened."""
    if request.method == "HEAD":
        return Response(status=204)
    return Response(status=412) if any(name in request.headers for name in _LOOKING_AHEAD) else None


def enter_with(key: str, record: RoomRecord) -> ResponseReturnValue:
    teachers, link = teachers_of(record), owner_of(key)
    if preview := answer_to_a_preview():
        return preview
    if teachers.opened_by(holder_of(key)):
        teachers.add(browser_owner())
    elif not is_teacher(record):
        if not teachers.is_offered(link):
            raise NotTeacherError(403, "not_your_room", Text("This link has been used, or is too old."))
        teachers.claim(link, browser_owner())
    elif teachers.brings_lessons(link) and not teachers.opened_by(owner := program_or_browser()):
        # It has the console already, and so its cookie is proven.
        teachers.claim(link, owner)
        teachers.spend_claim(owner)
    # The key must not stay in the address bar, where a class could read it.
    return redirect(url_for(".console", room_id=record.id, lang=request.args.get("lang")), 303)


def refuse(error: NotTeacherError) -> Response:
    if request.path.startswith("/api/"):
        return json_response(ErrorAnswer(Problem(error.code, error.text)), error.status)
    page = render_template(
        "class/not_yours.html", problem=error.text, is_class=error.code == "not_your_class"
    )
    return make_response(page, error.status)
