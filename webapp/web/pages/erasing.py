"""Erase my data: the list of what would go, and the erasure."""

from flask import Blueprint, Response
from msgspec import Struct

from webapp.school.erasing import erase_browser
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.owners import aliases_of
from webapp.text import InputError, Text
from webapp.web.identity import asking_owner, forget_browser
from webapp.web.inventory import erasure_plan, rooms_open_to
from webapp.web.json_io import json_response, read_body
from webapp.web.loopback import way_to_forget
from webapp.web.services import pace_call, recheck_access, services

blueprint = Blueprint("erasing", __name__)
blueprint.before_request(pace_call)


class _EraseBody(Struct, forbid_unknown_fields=True):
    confirmed: bool = False


class ErasureDone(Struct):
    page: str | None
    """Clears the cookie that the browser keeps under `localhost`, if it has one."""


@blueprint.post("/api/page/history/erasure-plan")
def plan() -> Response:
    return json_response(erasure_plan(asking_owner()))


@blueprint.post("/api/page/history/erase")
def erase() -> Response:
    if not read_body(_EraseBody).confirmed:
        raise InputError("not_confirmed", Text("Nothing was erased, as it was not confirmed."))
    owner, rooms = asking_owner(), services().rooms
    database = rooms.store.database
    entered, aliases = rooms_open_to(owner), aliases_of(database, owner)
    erase_browser(rooms, owner)
    LessonStore(database).erase(owner)
    rooms.erase(owner)
    services().lobby.erase(owner)
    recheck_access(*entered)
    response = json_response(ErasureDone(way_to_forget([owner, *aliases])))
    forget_browser(response)
    return response
