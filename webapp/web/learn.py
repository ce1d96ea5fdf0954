"""The lessons' pages and routes."""

from dataclasses import replace
from typing import Literal

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from webapp.engine.text import Text
from webapp.store.database import ConflictError
from webapp.store.documents import Document, read_document
from webapp.teach.course import progress as course
from webapp.teach.course.catalogue import LESSONS
from webapp.teach.course.lesson import Lesson
from webapp.teach.course.progress import Progress
from webapp.teach.course.screen import Screen
from webapp.web.identity import give_cookie, own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.learn_materials import materials, start_simulations
from webapp.web.services import pace_call

blueprint = Blueprint("learn", __name__)

_UNREAD = Text(
    "Your earlier progress in this lesson cannot be read. "
    "It is kept untouched, and what you do here is saved beside it."
)


class _Request(Struct, forbid_unknown_fields=True):
    command: Literal["show", "move", "go", "repeat", "restart"] = "show"
    value: str = ""
    """The move, or the name of the step to go to."""
    step: str = ""
    revision: int = 0
    """With `step`, what the page was showing. A request from any other screen is not carried out."""


class _Reply(Struct):
    step: str
    title: Text
    revision: int
    done: tuple[str, ...]
    can_repeat: bool
    carried_out: bool
    screen: Screen
    notice: Text | None = None


@blueprint.get("/learn")
def index() -> str:
    stages = [(lesson, _read(lesson)) for lesson in LESSONS.values()]
    lessons = [(lesson, course.done_count(lesson, kept.value), _notice(kept)) for lesson, kept in stages]
    return render_template("learn.html", lessons=lessons)


@blueprint.get("/learn/<slug>")
def lesson_page(slug: str) -> str:
    lesson = LESSONS.get(slug) or abort(404)
    give_cookie()
    start_simulations(lesson)
    later = list(LESSONS.values())[list(LESSONS).index(slug) + 1 :]
    return render_template("learn/lesson.html", lesson=lesson, next_lesson=later[0] if later else None)


@blueprint.post("/api/page/learn/<slug>")
def advance(slug: str) -> Response:
    pace_call()
    lesson, asked = LESSONS.get(slug) or abort(404), read_body(_Request)
    kept = _read(lesson)
    progress = kept.value
    is_fresh = (asked.step, asked.revision) == (course.current(lesson, progress).name, progress.revision)
    if asked.command == "show" or not is_fresh:
        reply = _reply(lesson, progress, carried_out=False)
        reply.notice = _notice(kept)
        return json_response(reply)
    changed = replace(_after(lesson, progress, asked), revision=progress.revision + 1)
    # The reply comes first, so that a step whose odds fail never becomes the one that a reload opens.
    reply = _reply(lesson, changed, carried_out=True)
    try:
        kept.save(changed)
    except ConflictError:
        reply = _reply(lesson, _read(lesson).value, carried_out=False)
    return json_response(reply)


def _after(lesson: Lesson, progress: Progress, asked: _Request) -> Progress:
    match asked.command:
        case "move":
            return course.moved(lesson, progress, materials(), asked.value)
        case "go":
            return course.gone_to(lesson, progress, asked.value)
        case "repeat":
            return course.repeated(lesson, progress)
        case _:
            return Progress()


def _reply(lesson: Lesson, progress: Progress, carried_out: bool) -> _Reply:
    step, screen = course.current(lesson, progress), course.screen(lesson, progress, materials())
    repeatable = course.can_repeat(lesson, progress)
    return _Reply(step.name, step.title, progress.revision, progress.done, repeatable, carried_out, screen)


def _read(lesson: Lesson) -> Document[Progress]:
    return read_document(own_progress(), f"lesson/{lesson.slug}", Progress)


def _notice(kept: Document[Progress]) -> Text | None:
    return _UNREAD if kept.is_stand_in else None
