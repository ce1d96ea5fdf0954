"""The lessons' pages and routes."""

from dataclasses import replace
from typing import Literal

import msgspec
from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from webapp.engine.text import Text
from webapp.store.database import ConflictError
from webapp.teach.course import progress as course
from webapp.teach.course.catalogue import LESSONS
from webapp.teach.course.lesson import Lesson
from webapp.teach.course.progress import Progress
from webapp.teach.course.screen import Screen
from webapp.web.identity import browser_owner, own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.learn_materials import materials, warm_up
from webapp.web.services import pace_call

blueprint = Blueprint("learn", __name__)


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


@blueprint.get("/learn")
def index() -> str:
    store = own_progress()
    stages = [(lesson, _read(store.load(_topic(lesson)))) for lesson in LESSONS.values()]
    lessons = [(lesson, course.done_count(lesson, progress)) for lesson, progress in stages]
    return render_template("learn.html", lessons=lessons)


@blueprint.get("/learn/<slug>")
def lesson_page(slug: str) -> str:
    lesson = LESSONS.get(slug) or abort(404)
    browser_owner()
    warm_up(lesson)
    later = list(LESSONS.values())[list(LESSONS).index(slug) + 1 :]
    return render_template("learn/lesson.html", lesson=lesson, next_lesson=later[0] if later else None)


@blueprint.post("/api/page/learn/<slug>")
def advance(slug: str) -> Response:
    pace_call()
    lesson, asked, store = LESSONS.get(slug) or abort(404), read_body(_Request), own_progress()
    stored = store.load(_topic(lesson))
    progress = _read(stored)
    is_fresh = (asked.step, asked.revision) == (course.current(lesson, progress).name, progress.revision)
    if asked.command == "show" or not is_fresh:
        return json_response(_reply(lesson, progress, carried_out=False))
    changed = replace(_after(lesson, progress, asked), revision=progress.revision + 1)
    # The reply comes first, so that a step whose odds fail never becomes the one that a reload opens.
    reply = _reply(lesson, changed, carried_out=True)
    try:
        store.save(_topic(lesson), msgspec.json.encode(changed).decode(), replacing=stored)
    except ConflictError:
        reply = _reply(lesson, _read(store.load(_topic(lesson))), carried_out=False)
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


def _topic(lesson: Lesson) -> str:
    return f"lesson/{lesson.slug}"


def _read(stored: str | None) -> Progress:
    """A document that cannot be read starts the lesson afresh, so that it never locks a learner out."""
    try:
        return msgspec.json.decode(stored or "{}", type=Progress)
    except msgspec.DecodeError:
        return Progress()
