"""The pages and routes for studying a lesson alone."""

from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, abort, render_template
from flask.typing import ResponseReturnValue

from webapp.exercises.model import Materials
from webapp.exercises.simulations import materials, start_simulations
from webapp.jobs.simulator import Simulator
from webapp.lessons.catalogue import STUDIES
from webapp.lessons.sharing import SECRET, shared_lesson
from webapp.lessons.study import Course, Standing, StepRequest, advance, begun, standing_in
from webapp.store.own_lessons.sharing import SharingStore
from webapp.store.pacing import paced
from webapp.store.progress import ProgressStore
from webapp.text import InputError, Text
from webapp.web import free_play
from webapp.web.errors import RequestError
from webapp.web.identity import own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.limits import API_CALLS
from webapp.web.services import database, lane, limit_rate, pace_call, services

blueprint = Blueprint("learn", __name__)

_NOT_SHARED = Text(
    "This lesson is not shared any more, or part of its link is missing. Ask whoever gave you the link."
)


@blueprint.get("/learn")
def index() -> str:
    progress = own_progress()
    lessons = [standing_in(progress, lesson) for lesson in STUDIES.values()]
    return render_template("learn.html", lessons=lessons, shared=list(_shared_standings(progress)))


@blueprint.get("/learn/<slug>")
def lesson_page(slug: str) -> ResponseReturnValue:
    if slug not in STUDIES:
        limit_rate(API_CALLS)
    try:
        course = _course(slug)
        lesson = standing_in(own_progress(), course).lesson
    except InputError as error:
        return render_template("learn/closed.html", problem=error.text), 404
    start_simulations(lesson.simulations, lesson_simulator())
    later = list(STUDIES.values())[list(STUDIES).index(slug) + 1 :] if slug in STUDIES else []
    return render_template(
        "learn/lesson.html",
        lesson=lesson,
        may_scroll=bool(lesson.edition),
        next_lesson=later[0] if later else None,
        has_newer=course.study().edition != lesson.edition,
    )


@blueprint.post("/api/page/learn/<slug>")
def step(slug: str) -> Response:
    pace_call()
    course, asked = _course(slug), read_body(StepRequest)
    reply = advance(own_progress(), course, lane_materials(), asked)
    return json_response(free_play.link_remover()(reply))


def _course(slug: str) -> Course:
    if course := STUDIES.get(slug) or shared_lesson(_sharing(), slug):
        return course
    if not SECRET.fullmatch(slug):
        abort(404)
    raise RequestError(404, "not_shared", _NOT_SHARED)


def _shared_standings(progress: ProgressStore) -> Iterator[Standing]:
    for slug in paced(begun(progress)):
        if course := shared_lesson(_sharing(), slug):
            with suppress(InputError):
                yield standing_in(progress, course)


def _sharing() -> SharingStore:
    return SharingStore(database())


def lane_materials() -> Materials:
    return materials(lane().odds, lesson_simulator())


def lesson_simulator() -> Simulator:
    """There are only a few simulations, each run once, so they need no place in the lab's queue."""
    return services().lanes.teachers.lab.simulator
