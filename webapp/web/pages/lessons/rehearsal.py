"""A lesson's preview and its rehearsal, and the frames in which both show the room's own pages."""

from typing import Annotated

from flask import Blueprint, Response, render_template, url_for
from msgspec import Meta, Struct

from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.preview import preview
from webapp.store.rooms import RoomRecord
from webapp.web import free_play, guards, limits
from webapp.web.json_io import json_response, read_body
from webapp.web.language import translated
from webapp.web.pages.lessons.access import lesson_at
from webapp.web.services import limit_rate, pace_call, services

blueprint = Blueprint("rehearsal", __name__)

_NO_ROOM = RoomRecord("", "", 0)


class _Wanted(Struct, forbid_unknown_fields=True):
    step: str = ""
    question: Annotated[int, Meta(ge=1)] = 1


@blueprint.before_request
def limit_calls() -> None:
    pace_call()


@blueprint.app_template_global()
def frame_address(use: str, screen: str) -> str:
    """The page that asks for one may hold frames."""
    guards.let_hold_frames()
    return url_for("rehearsal.frame", use=use, screen=screen)


@blueprint.get("/frames/<any(preview, rehearsal):use>/<any(projector, phone):screen>")
def frame(use: str, screen: str) -> str:
    """It is empty until the page that holds it sends it a room."""
    guards.let_be_framed()
    return render_template(
        f"lessons/rehearsal/{screen}.html",
        record=_NO_ROOM,
        student=robots.YOU,
        can_drive=use == "rehearsal",
    )


@blueprint.get("/lessons/<key>/try")
def page(key: str) -> str:
    return render_template("lessons/rehearsal/page.html", entry=lesson_at(key), key=key)


@blueprint.post("/api/page/lessons/<key>/preview")
def preview_step(key: str) -> Response:
    lesson, wanted = lesson_at(key).lesson, read_body(_Wanted)
    limit_rate(limits.PREVIEWS)
    supplies = services().rooms.supplies
    shown = preview(lesson, wanted.step, wanted.question, supplies, robots.names(translated))
    return json_response(free_play.link_remover()(shown))
