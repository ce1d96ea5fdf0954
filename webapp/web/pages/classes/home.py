"""Starts a class, and shows its first page."""

import time

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.lessons.choices import choices_in
from webapp.school.classes import start_class, start_class_once
from webapp.school.due_dates import is_zone
from webapp.school.standing import standing_of
from webapp.store.school.classes import ClassStore
from webapp.web import limits
from webapp.web.callers import owner_of
from webapp.web.identity import browser_owner, holder_of, new_token, program_or_browser
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.classes.reach import reach
from webapp.web.pages.entry import NextPage
from webapp.web.pages.handover import answer_to_a_preview
from webapp.web.pages.lessons.access import library_of
from webapp.web.services import database, limit_rate

blueprint = Blueprint("classes", __name__)


class ClassBody(Struct, forbid_unknown_fields=True):
    name: str


class StartedClass(Struct):
    code: str
    token: str
    join_url: str
    teacher_url: str
    grades_csv_url: str


class _Starting(ClassBody):
    zone: str = ""


@blueprint.post("/api/v1/classes")
def start_for_a_program() -> Response:
    body, token = read_body(ClassBody), new_token()
    limit_rate(limits.NEW_ROOMS)
    group = start_class(ClassStore(database()), owner_of(token), body.name)
    home = f"/classes/{group.id}"
    return json_response(
        StartedClass(
            group.code, token, f"/join?code={group.code}", f"{home}?key={token}", f"{home}/grades.csv"
        )
    )


@blueprint.post("/api/page/classes")
def start() -> Response:
    body = read_body(_Starting)
    limit_rate(limits.NEW_ROOMS)
    zone = body.zone if is_zone(body.zone) else "UTC"
    group = start_class_once(ClassStore(database()), browser_owner(), body.name, zone)
    return json_response(NextPage(url_for(".page", class_id=group.id)))


@blueprint.get("/classes/<class_id>")
def page(class_id: str) -> ResponseReturnValue:
    if key := request.args.get("key"):
        return _enter_with(key, class_id)
    group = own_class(class_id)
    return render_template(
        "classes/home.html",
        group=group,
        standing=standing_of(database(), group),
        choices=choices_in(library_of(program_or_browser())),
        reach=reach(),
        now=time.time(),
    )


def _enter_with(key: str, class_id: str) -> ResponseReturnValue:
    if preview := answer_to_a_preview():
        return preview
    limit_rate(limits.API_CALLS)
    store = ClassStore(database())
    if (group := store.find(class_id)) and group.creator == holder_of(key):
        store.admit(class_id, browser_owner())
    # The key must not stay in the address bar, where a class could read it.
    return redirect(url_for(".page", class_id=class_id, lang=request.args.get("lang")), 303)
