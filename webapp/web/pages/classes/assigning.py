"""Gives an assignment, moves its due date, or takes it back."""

from dataclasses import replace
from typing import Annotated, Literal

from flask import Blueprint, Response, render_template, request, url_for
from msgspec import Meta, Struct, convert, structs

from webapp.challenge.levels import LEVELS
from webapp.challenge.shoes import Shoes
from webapp.drills.catalogue import DRILLS
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import read_rules_text
from webapp.lessons.choices import choices_in
from webapp.school.assignments import give, new_id
from webapp.school.due_dates import is_zone, read_due
from webapp.school.tasks import DrillTask, LessonTask, ShoeTask, Task
from webapp.store.school.assignments import AssignmentRecord, AssignmentStore, Kind
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.text import Text
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import program_or_browser
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.classes.access import own_class
from webapp.web.pages.classes.reach import reach
from webapp.web.pages.entry import NextPage
from webapp.web.pages.lessons.access import lesson_at, library_of
from webapp.web.services import database, limit_rate

blueprint = Blueprint("assigning", __name__)

_LEVELS = {str(number): number for number in LEVELS}


class _Due(Struct, forbid_unknown_fields=True):
    due: str = ""
    zone: str = ""


class _Assigning(DrillOptions, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The form's fields, of which each kind reads its own."""

    kind: Kind
    key: Annotated[str, Meta(pattern=r"\A([0-9a-f]{22})?\Z")] = ""
    due: str = ""
    zone: str = ""
    lesson: str = ""
    drill: str = ""
    rules: str = "default"
    goal: str = ""
    level: Literal["1", "2", "3"] = "1"

    def task(self) -> Task:
        if self.kind == "lesson":
            return LessonTask(lesson_at(self.lesson).ready())
        if self.kind == "shoe":
            return ShoeTask(Shoes.of(database()).new_code(), _LEVELS[self.level])
        options = convert(structs.asdict(self), DrillOptions)
        setup = DrillSetup(read_rules_text({"rules": self.rules}), options)
        return DrillTask.checked(self.drill, setup, self.goal)


@blueprint.get("/classes/<class_id>/assign")
def page(class_id: str) -> str:
    group, key = own_class(class_id), request.args.get("lesson")
    return render_template(
        "classes/assign.html",
        group=group,
        key=new_id(),
        entry=lesson_at(key) if key else None,
        choices=choices_in(library_of(program_or_browser())),
        drills=DRILLS,
        usual=structs.asdict(DrillOptions()),
        rule_sets=RULE_SETS,
        levels=LEVELS,
        reach=reach(),
    )


@blueprint.post("/api/page/classes/<class_id>/assignments")
def assign(class_id: str) -> Response:
    group, body = own_class(class_id), read_body(_Assigning)
    limit_rate(limits.NEW_LESSONS)
    task, due_at = body.task(), read_due(body.due, body.zone)
    given = give(AssignmentStore(database()), _in_zone(group, body.zone), task, due_at, body.key)
    return _back_to(group, f"assignment-{given.id}")


@blueprint.post("/api/page/classes/<class_id>/assignments/<assignment_id>/due")
def move_due_date(class_id: str, assignment_id: str) -> Response:
    group, body = own_class(class_id), read_body(_Due)
    if not (given := _given_to(group, assignment_id)):
        raise RequestError(404, "no_such_assignment", Text("This assignment has been taken back."))
    due_at = read_due(body.due, body.zone)
    AssignmentStore(database()).set_due(given.id, due_at, _in_zone(group, body.zone).zone)
    return _back_to(group, f"assignment-{given.id}")


@blueprint.post("/api/page/classes/<class_id>/assignments/<assignment_id>/delete")
def delete(class_id: str, assignment_id: str) -> Response:
    if given := _given_to(group := own_class(class_id), assignment_id):
        AssignmentStore(database()).delete(given)
    return _back_to(group, "assignments")


def _given_to(group: ClassRecord, assignment_id: str) -> AssignmentRecord | None:
    given = AssignmentStore(database()).find(assignment_id)
    return given if given and given.class_id == group.id else None


def _in_zone(group: ClassRecord, zone: str) -> ClassRecord:
    """A class follows its teacher's clock. One that a program started has had none."""
    if zone == group.zone or not is_zone(zone):
        return group
    ClassStore(database()).change(group.id, zone=zone)
    return replace(group, zone=zone)


def _back_to(group: ClassRecord, place: str) -> Response:
    return json_response(NextPage(url_for("classes.page", class_id=group.id, _anchor=place)))
