"""Renames a class, keeps it or deletes it."""

import time
from typing import Literal

from flask import Blueprint, Response, render_template
from msgspec import Struct

from webapp.school.classes import read_class_name
from webapp.school.erasing import delete_class
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.idleness import was_used_since
from webapp.web.inventory import contents_of
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.classes.home import ClassBody
from webapp.web.pages.entry import NextPage
from webapp.web.services import database, services

blueprint = Blueprint("class_settings", __name__)
blueprint.add_app_template_global(contents_of, "class_contents")

IDLE_SECONDS = 365 * 24 * 3600


class _Keeping(Struct, forbid_unknown_fields=True):
    shown_on: Literal["teach", "class"] = "class"


@blueprint.app_template_global()
def is_idle(group: ClassRecord) -> bool:
    return not was_used_since(database(), group, int(time.time()) - IDLE_SECONDS)


@blueprint.get("/classes/<class_id>/settings")
def page(class_id: str) -> str:
    return render_template("classes/settings.html", group=own_class(class_id))


@blueprint.post("/api/page/classes/<class_id>/rename")
def rename(class_id: str) -> Response:
    group = own_class(class_id)
    ClassStore(database()).change(group.id, name=read_class_name(read_body(ClassBody).name))
    return json_response(NextPage(f"/classes/{group.id}/settings#class-name"))


@blueprint.post("/api/page/classes/<class_id>/keep")
def keep(class_id: str) -> Response:
    group, shown_on = own_class(class_id), read_body(_Keeping).shown_on
    ClassStore(database()).change(group.id, kept_at=int(time.time()))
    back = f"/class#class-{group.code}" if shown_on == "teach" else f"/classes/{group.id}#assignments"
    return json_response(NextPage(back))


@blueprint.post("/api/page/classes/<class_id>/delete")
def delete(class_id: str) -> Response:
    delete_class(services().rooms, own_class(class_id))
    return json_response(NextPage("/class?deleted=class"))
