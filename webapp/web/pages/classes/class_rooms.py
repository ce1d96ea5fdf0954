"""Opens a room for a class, or adds an earlier one to it."""

from flask import Blueprint, Response, stream_template
from msgspec import Struct

from webapp.engine.rules import DEFAULT_RULES
from webapp.school.earlier_rooms import add_room, matching_for
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord
from webapp.store.school.earlier_rooms import EarlierRoom
from webapp.text import Text
from webapp.web.errors import RequestError
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.classes.of_a_room import may_add
from webapp.web.pages.entry import NextPage
from webapp.web.pages.teaching import open_console
from webapp.web.room_access import own_room
from webapp.web.services import database, recheck_access, services

blueprint = Blueprint("class_rooms", __name__)


class _ChosenPlan(Struct, forbid_unknown_fields=True):
    plan: str | None = None


@blueprint.post("/api/page/classes/<class_id>/rooms")
def open_room(class_id: str) -> Response:
    group = own_class(class_id)
    return open_console(DEFAULT_RULES, read_body(_ChosenPlan).plan, group)


@blueprint.get("/classes/<class_id>/rooms/<room_id>")
def matching(class_id: str, room_id: str) -> str:
    group, record = _both(class_id, room_id)
    offered = matching_for(database(), group, record)
    return "".join(
        paced(stream_template("classes/matching.html", group=group, record=record, matching=offered))
    )


@blueprint.post("/api/page/classes/<class_id>/rooms/<room_id>")
def add(class_id: str, room_id: str) -> Response:
    """The body has a choice under each place's number, and what the page had `seen`."""
    group, record = _both(class_id, room_id)
    choices = read_body(dict[str, str])
    add_room(services().rooms, group, record, choices.pop("seen", ""), choices)
    return json_response(NextPage(f"/class/{record.id}/report"))


@blueprint.post("/api/page/classes/<class_id>/rooms/<room_id>/take-out")
def take_out(class_id: str, room_id: str) -> Response:
    group, record = _both(class_id, room_id)
    EarlierRoom(database(), record.id, group.id).take_out()
    recheck_access(record.id)
    return json_response(NextPage(f"/class/{record.id}/report"))


def _both(class_id: str, room_id: str) -> tuple[ClassRecord, RoomRecord]:
    """Raises RequestError."""
    group, record = own_class(class_id), own_room(room_id)
    if not may_add(record, group):
        problem = Text("You can add only a room that you opened, and that is in no other class.")
        raise RequestError(403, "not_your_room", problem)
    return group, record
