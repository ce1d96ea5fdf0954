"""The editor. For a built-in lesson, the same page is for looking through."""

import json

from flask import Blueprint, Response, render_template
from msgspec import Struct

from webapp.lessons.editing.changes import Change
from webapp.lessons.editing.forms import Field, head_form, step_forms
from webapp.lessons.editing.new_steps import NewStep, new_steps
from webapp.lessons.editing.saving import Outcome, save
from webapp.lessons.editing.views import LessonView, lesson_view
from webapp.lessons.editing.worked_out import WorkedOut, worked_out
from webapp.lessons.library import Entry, in_address
from webapp.store.own_lessons.history import LessonHistory
from webapp.text import Text
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import give_cookie, program_or_browser
from webapp.web.json_io import json_response, read_body, to_json
from webapp.web.language import translator
from webapp.web.pages.lessons.access import lesson_at, library_of, make_room_for_a_lesson
from webapp.web.services import database, lane, limit_rate

blueprint = Blueprint("editor", __name__)


class EditorPage(Struct):
    key: str
    is_own: bool
    lesson: LessonView
    head_form: list[Field]
    forms: dict[str, list[Field]]
    new_steps: list[NewStep]


class Changed(Struct):
    outcome: Outcome
    lesson: LessonView


class Working(Struct):
    worked: WorkedOut | None


class _Sent(Struct, forbid_unknown_fields=True):
    change: Change | None = None
    """None only asks for the newest revision."""


class _Step(Struct, forbid_unknown_fields=True):
    step: str = ""


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


@blueprint.get("/lessons/<key>")
def page(key: str) -> str:
    entry = lesson_at(key)
    # Given now, so that a double click on "Make a copy" cannot make copies under two cookies.
    give_cookie()
    offered = new_steps(translator()) if entry.record else []
    start = EditorPage(
        in_address(entry.key), bool(entry.record), _view(entry), head_form(), step_forms(), offered
    )
    return render_template(
        "lessons/editor.html", entry=entry, start=json.loads(to_json(start)), key=start.key
    )


@blueprint.post("/api/page/lessons/<key>/change")
def change(key: str) -> Response:
    make_room_for_a_lesson()
    if not lesson_at(key).record:
        raise RequestError(403, "built_in", Text("This lesson is built in. Make a copy to change it."))
    sent = read_body(_Sent).change
    outcome = save(library_of(program_or_browser()), key, sent, translator()) if sent else "same"
    return json_response(Changed(outcome, _view(lesson_at(key))))


@blueprint.post("/api/page/lessons/<key>/worked-out")
def work_out(key: str) -> Response:
    steps, wanted = lesson_at(key).lesson.steps, read_body(_Step).step
    return json_response(
        Working(next((worked_out(each, lane().odds) for each in steps if each.id == wanted), None))
    )


def _view(entry: Entry) -> LessonView:
    return lesson_view(entry, LessonHistory(database()), translator())
