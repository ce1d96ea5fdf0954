"""The gradebook, its spreadsheet and its review lesson, and one student's results."""

import re
import time
from datetime import date, datetime
from io import BytesIO
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton, format_time
from flask import Blueprint, Response, send_file, stream_template, url_for

from webapp.school.doing.shoe import grade_shoes
from webapp.school.due_dates import day_in
from webapp.school.gradebook.answers import answers_in
from webapp.school.gradebook.export import grade_rows
from webapp.school.gradebook.reviewing import save_review
from webapp.school.gradebook.table import grades_of
from webapp.school.gradebook.trends import Trends, trends_of
from webapp.school.room_results import catch_up
from webapp.school.work import Work
from webapp.store.pacing import paced
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.attempts import AttemptStore
from webapp.store.school.classes import ClassRecord
from webapp.store.school.tries import TryStore
from webapp.text import Text
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import program_or_browser
from webapp.web.json_io import json_response
from webapp.web.language import chosen, day, translated, translator
from webapp.web.pages.classes.access import member_of, own_class
from webapp.web.pages.entry import NextPage
from webapp.web.pages.lessons.access import library_of
from webapp.web.pages.reports import csv_text
from webapp.web.services import database, lane, limit_rate, services

blueprint = Blueprint("grades", __name__)


@blueprint.app_template_filter()
def day_and_month(when: date) -> str:
    return format_skeleton("MMMd", datetime(when.year, when.month, when.day), locale=chosen().code)


@blueprint.app_template_filter()
def day_and_time(timestamp: int, zone: str) -> str:
    moment, locale = datetime.fromtimestamp(timestamp, ZoneInfo(zone)), chosen().code
    return f"{format_date(moment, 'medium', locale)}, {format_time(moment, 'short', locale=locale)}"


@blueprint.get("/classes/<class_id>/grades")
def page(class_id: str) -> str:
    group = _up_to_date(class_id)
    return _page("book", group, grades=grades_of(database(), group), trends=_trends(group))


@blueprint.get("/classes/<class_id>/grades.csv")
def spreadsheet(class_id: str) -> Response:
    group = _up_to_date(class_id)
    content = csv_text(grade_rows(grades_of(database(), group), translator(), time.time()))
    name = "-".join(["soft17", *re.findall(r"\w+", group.name), "grades.csv"])
    response = send_file(BytesIO(content.encode()), "text/csv", as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/api/page/classes/<class_id>/review")
def review(class_id: str) -> Response:
    group = _up_to_date(class_id)
    limit_rate(limits.NEW_LESSONS)
    today = day(day_in(group.zone, time.time()), "medium")
    title = translated(Text("Review for %(name)s, %(day)s", name=group.name, day=today))
    entry = save_review(library_of(program_or_browser()), _trends(group), title, translator())
    return json_response(NextPage(url_for("assigning.page", class_id=group.id, lesson=entry.key)))


@blueprint.get("/classes/<class_id>/students/<member_id>")
def student(class_id: str, member_id: str) -> str:
    group = _up_to_date(class_id)
    member = member_of(group, member_id)
    grades = grades_of(database(), group, member)
    return _page("student", group, member=member, grades=grades, trends=_trends(group, member.id))


@blueprint.get("/classes/<class_id>/students/<member_id>/tries/<try_id>")
def one_try(class_id: str, member_id: str, try_id: str) -> str:
    group = _up_to_date(class_id)
    member = member_of(group, member_id)
    theirs = TryStore(database()).scored(group.id, member.id)
    found = next((each for each in theirs if each.id == try_id), None)
    if not (found and (assignment := AssignmentStore(database()).find(found.source))):
        raise RequestError(404, "no_such_try", Text("That work is no longer in the gradebook."))
    work = Work(database(), member, assignment, found)
    return _page("try", group, member=member, work=work, answers=answers_in(work))


def _up_to_date(class_id: str) -> ClassRecord:
    """Raises RequestError for anyone but its teacher."""
    group = own_class(class_id)
    catch_up(services().rooms, group.id)
    grade_shoes(database(), lane().odds, group.id)
    return group


def _trends(group: ClassRecord, member_id: str | None = None) -> Trends:
    return trends_of(AttemptStore(database()).first_answers(group.id, member_id), group.zone)


def _page(name: str, group: ClassRecord, **own: object) -> str:
    return "".join(paced(stream_template(f"classes/grades/{name}.html", group=group, now=time.time(), **own)))
