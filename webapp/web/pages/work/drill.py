"""An assigned drill, on the drills' own page."""

from typing import Any

from flask import Blueprint, Response, render_template

from webapp.drills.catalogue import DRILLS
from webapp.drills.drill import Drill
from webapp.drills.practice import Practice
from webapp.school.doing.drill import practice_of
from webapp.school.doing.heading import heading_of
from webapp.school.tasks import DrillTask
from webapp.web.json_io import json_response
from webapp.web.pages.drills import add_answering, render_drill
from webapp.web.pages.work.access import own_task
from webapp.web.services import lane, pace_call

blueprint = Blueprint("work_drill", __name__)
calls = Blueprint("calls", __name__, url_prefix="/api/page/work/<try_id>/drill")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)


@blueprint.get("/work/<try_id>/drill")
def page(try_id: str) -> str:
    work, task = own_task(try_id, DrillTask)
    if work.current.finished_at:
        return render_template("work/handed_in.html", work=heading_of(work))
    return render_drill(DRILLS[task.drill], task.setup, work=heading_of(work), unread_records={})


@calls.post("/question")
def question(try_id: str) -> Response:
    """The setup is the teacher's, whatever the page sends."""
    work, task = own_task(try_id, DrillTask)
    return json_response(practice_of(work, task, lane().odds).ask(DRILLS[task.drill], task.setup))


def _opened(try_id: str) -> tuple[Practice, Drill[Any]]:
    work, task = own_task(try_id, DrillTask)
    return practice_of(work, task, lane().odds), DRILLS[task.drill]


add_answering(calls, "", _opened)
