"""Opens a room for a class, or adds an earlier one to it."""

from flask import Blueprint, Response
from msgspec import Struct

from webapp.engine.rules import DEFAULT_RULES
from webapp.web.json_io import read_body
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.teaching import open_console

blueprint = Blueprint("class_rooms", __name__)


class _Opening(Struct, forbid_unknown_fields=True):
    plan: str | None = None


@blueprint.post("/api/page/classes/<class_id>/rooms")
def open_room(class_id: str) -> Response:
    group = own_class(class_id)
    return open_console(DEFAULT_RULES, read_body(_Opening).plan, group)
