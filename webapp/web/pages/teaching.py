"""The teacher's pages: opening a room, its console and its projector."""

import time
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from babel.dates import format_timedelta
from flask import Blueprint, Response, render_template, request, stream_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct, field

from webapp.classroom.catalogue import ACTIVITY, offers
from webapp.classroom.room.stored.following import following_in
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules, read_rules_text
from webapp.lessons.choices import choices_for
from webapp.lessons.files import MAX_FILE_BYTES
from webapp.lessons.library import PLAN_ENTRIES, STUDY_ENTRIES
from webapp.school.class_rooms import open_room_for
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import MemberStore
from webapp.text import InputError, Plural
from webapp.text.names import tidied
from webapp.web import limits
from webapp.web.addresses import follows_networks
from webapp.web.callers import owner_of
from webapp.web.identity import browser_owner, new_token, program_or_browser
from webapp.web.json_io import json_response, read_body
from webapp.web.language import chosen
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.classes.of_a_room import class_facts
from webapp.web.pages.entry import NextPage
from webapp.web.pages.handover import PHONE_LINK_SECONDS, enter_with, offer_console
from webapp.web.pages.lessons.access import lesson_at, library_of, make_room_for_a_lesson, read_sent_file
from webapp.web.room_access import is_teacher, own_room, room_with_id, teachers_of
from webapp.web.services import database, limit_rate, recheck_access, services
from webapp.web.staging import link_arguments
from webapp.web.way_in import choose_origin, join_path, origin_of, qr_code, way_in

blueprint = Blueprint("teaching", __name__)

_FROM_A_FILE = "file"
"""The key of a lesson that is in no library."""
LONGEST_ROOM_NAME = 60


class RoomBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] | None = None
    lesson: str | None = None
    """The text of a lesson's file."""


class OpenedRoom(Struct):
    code: str
    token: str
    join_url: str
    projector_url: str
    teacher_url: str
    roster_csv_url: str


class PhoneLink(Struct):
    link: str
    qr: str
    seconds: int


class RoomName(Struct, forbid_unknown_fields=True):
    name: str | None = None


class _Opening(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] | None = None
    plan: str | None = None
    class_id: str | None = field(default=None, name="class")


class _Network(Struct, forbid_unknown_fields=True):
    origin: str = ""


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


@blueprint.app_template_filter()
def ago(timestamp: int) -> str:
    since = timedelta(seconds=min(timestamp - time.time(), -60))
    return format_timedelta(since, threshold=1, add_direction=True, locale=chosen().code)


blueprint.add_app_template_filter(ACTIVITY.encode, "as_request")


@blueprint.post("/api/v1/rooms")
def open_room() -> Response:
    make_room_for_a_lesson()
    body, token = read_body(RoomBody), new_token()
    rules = read_rules(body.rules or {})
    limit_rate(limits.NEW_ROOMS)
    lesson = None if body.lesson is None else read_sent_file(body.lesson.encode())
    record = services().rooms.open_room(rules, owner_of(token), _FROM_A_FILE if lesson else None, lesson)
    opened = OpenedRoom(
        code=record.code,
        token=token,
        join_url=join_path(record),
        projector_url=url_for(".projector", room_id=record.id),
        teacher_url=url_for(".console", room_id=record.id, key=token),
        roster_csv_url=url_for("reports.roster_csv", room_id=record.id),
    )
    return json_response(opened)


@blueprint.post("/api/page/rooms")
def open_lesson() -> Response:
    body = read_body(_Opening)
    group = own_class(body.class_id) if body.class_id else None
    return open_console(read_rules(body.rules or {}), body.plan, group)


def open_console(rules: Rules, plan: str | None, group: ClassRecord | None) -> Response:
    """Opens a room for the asker, and leads to it."""
    limit_rate(limits.NEW_ROOMS)
    owner, rooms = browser_owner(), services().rooms
    entry = lesson_at(plan) if plan else None
    key, lesson = (entry.key, entry.ready()) if entry else (None, None)
    if group:
        record = open_room_for(rooms, group, owner, rules, key, lesson)
    else:
        record = rooms.open_room(rules, owner, key, lesson)
    return json_response(NextPage(url_for("teaching.console", room_id=record.id)))


@blueprint.get("/class")
def index() -> str:
    rules = read_rules_text({name: text for name, text in link_arguments().items() if name != "deleted"})
    # Given now, so that a double click on a plan cannot open rooms under two cookies.
    owner, rooms = browser_owner(), services().rooms
    taught = [
        (record, record.name or following_in(rooms.store, record.id).title, size)
        for record, size in paced(rooms.taught_by(owner))
    ]
    own_classes = ClassStore(database()).taught_by(owner)
    page = stream_template(
        "class/index.html",
        plans=PLAN_ENTRIES,
        studies=STUDY_ENTRIES,
        shelf=library_of(owner).shelf(),
        taught=taught,
        classes=[(group, MemberStore(database()).size(group.id)) for group in paced(own_classes)],
        rules=asdict(rules),
        most_bytes=MAX_FILE_BYTES,
    )
    return "".join(paced(page))


@blueprint.get("/class/<room_id>")
def console(room_id: str) -> ResponseReturnValue:
    if key := request.args.get("key"):
        return enter_with(key, room_with_id(room_id))
    record = own_room(room_id)
    following = following_in(services().rooms.store, record.id)
    return _front_page(
        "class/console.html",
        record,
        following=following,
        choices=choices_for(library_of(program_or_browser()), following),
        has_own_rules=following.own_rules != DEFAULT_RULES,
        **class_facts(record),
    )


@blueprint.get("/class/<room_id>/projector")
def projector(room_id: str) -> str:
    return _front_page("class/projector.html", room_with_id(room_id))


@blueprint.get("/api/page/rooms/<room_id>/way-in")
def show_way_in(room_id: str) -> Response:
    return json_response(way_in(room_with_id(room_id)))


@blueprint.post("/api/page/rooms/<room_id>/way-in")
def choose_way_in(room_id: str) -> Response:
    record = own_room(room_id)
    if origin := read_body(_Network).origin:
        choose_origin(record, origin)
    return json_response(way_in(record))


@blueprint.post("/api/page/rooms/<room_id>/name")
def rename(room_id: str) -> Response:
    record, name = own_room(room_id), tidied(read_body(RoomName).name or "")
    if len(name) > LONGEST_ROOM_NAME:
        problem = Plural(
            "A room name has at most %(count)s character.",
            "A room name has at most %(count)s characters.",
            count=LONGEST_ROOM_NAME,
        )
        raise InputError("bad_name", problem)
    services().rooms.store.rename(record.id, name or None)
    return json_response(RoomName(name or None))


@blueprint.post("/api/page/rooms/<room_id>/key")
def new_key(room_id: str) -> Response:
    """A link that opens the console on another of the teacher's devices."""
    record = own_room(room_id)
    limit_rate(limits.NEW_ROOMS)
    link = origin_of(record) + offer_console(teachers_of(record), PHONE_LINK_SECONDS)
    return json_response(PhoneLink(link, qr_code(link), PHONE_LINK_SECONDS))


@blueprint.post("/api/page/rooms/<room_id>/shut-out")
def shut_out(room_id: str) -> Response:
    teachers_of(own_room(room_id)).shut_out_all_but(program_or_browser())
    recheck_access(room_id)
    return json_response({})


@blueprint.post("/api/page/rooms/<room_id>/delete")
def delete(room_id: str) -> Response:
    services().rooms.delete(own_room(room_id))
    return json_response(NextPage(url_for(".index", deleted="all")))


def _front_page(template: str, record: RoomRecord, **own: object) -> str:
    return render_template(
        template,
        record=record,
        offers=offers(),
        can_drive=is_teacher(record),
        way=way_in(record),
        follows_networks=follows_networks(),
        **own,
    )
