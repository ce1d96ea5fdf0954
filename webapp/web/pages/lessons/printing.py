"""A lesson's worksheet, and its key."""

from functools import partial

import gevent
from flask import Blueprint, Response, render_template

from webapp.exercises.simulations import materials
from webapp.lessons.faults import faults_of
from webapp.lessons.worksheet import Paper, paper_of
from webapp.web.json_io import json_response
from webapp.web.limits import CALL_SPACING_SECONDS, PRINTS
from webapp.web.pages.lessons.access import lesson_at
from webapp.web.services import limit_rate, pace_call, services

blueprint = Blueprint("printing", __name__)


@blueprint.get("/lessons/<key>/worksheet")
def worksheet_page(key: str) -> str:
    return _page(key, is_key=False)


@blueprint.get("/lessons/<key>/answers")
def answers_page(key: str) -> str:
    return _page(key, is_key=True)


@blueprint.post("/api/page/lessons/<key>/worksheet")
def worksheet(key: str) -> Response:
    return json_response(_paper(key).worksheet)


@blueprint.post("/api/page/lessons/<key>/answers")
def answers(key: str) -> Response:
    return json_response(_paper(key).key)


def _page(key: str, is_key: bool) -> str:
    """It opens at once, and then asks for its questions, whose odds may take seconds."""
    entry = lesson_at(key)
    if faults := faults_of(entry.lesson):
        return render_template("lessons/worksheet_faults.html", entry=entry, faults=faults)
    return render_template("lessons/worksheet.html", entry=entry, is_key=is_key)


def _paper(key: str) -> Paper:
    pace_call()
    limit_rate(PRINTS)
    lesson, teachers = lesson_at(key).ready(), services().lanes.teachers
    # Cached odds wait for nothing, so a long lesson would fill the event loop.
    pause = partial(gevent.sleep, CALL_SPACING_SECONDS)
    return paper_of(lesson, materials(teachers.odds, teachers.lab.simulator), pause)
