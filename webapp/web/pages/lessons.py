"""The lessons' pages and routes."""

from flask import Blueprint, Response, abort, render_template

from webapp.jobs.simulator import Simulator
from webapp.lessons.catalogue import LESSONS
from webapp.lessons.progress import done_count
from webapp.lessons.simulations import materials, start_simulations
from webapp.lessons.study import StepRequest, advance, notice_of, stored_progress
from webapp.web.identity import give_cookie, own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.services import lane, pace_call, services

blueprint = Blueprint("learn", __name__)


@blueprint.get("/learn")
def index() -> str:
    stages = [(lesson, stored_progress(own_progress(), lesson)) for lesson in LESSONS.values()]
    lessons = [(lesson, done_count(lesson, kept.value), notice_of(kept)) for lesson, kept in stages]
    return render_template("learn.html", lessons=lessons)


@blueprint.get("/learn/<slug>")
def lesson_page(slug: str) -> str:
    lesson = LESSONS.get(slug) or abort(404)
    give_cookie()
    start_simulations(lesson, _simulator())
    later = list(LESSONS.values())[list(LESSONS).index(slug) + 1 :]
    return render_template("learn/lesson.html", lesson=lesson, next_lesson=later[0] if later else None)


@blueprint.post("/api/page/learn/<slug>")
def step(slug: str) -> Response:
    pace_call()
    lesson, asked = LESSONS.get(slug) or abort(404), read_body(StepRequest)
    return json_response(advance(own_progress(), lesson, materials(lane().odds, _simulator()), asked))


def _simulator() -> Simulator:
    """There are only a few simulations, each run once, so they need no place in the lab's queue."""
    return services().lanes.teachers.lab.simulator
