"""Starts a class, and shows its first page."""

from flask import Blueprint, Response
from msgspec import Struct

from webapp.school.classes import start_class
from webapp.store.school.classes import ClassStore
from webapp.web import limits
from webapp.web.callers import owner_of
from webapp.web.identity import new_token
from webapp.web.json_io import json_response, read_body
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
