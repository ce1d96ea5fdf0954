"""An assigned lesson, on the page of self-study."""

from flask import Blueprint, Response, render_template

from webapp.exercises.simulations import start_simulations
from webapp.lessons.study import StepRequest, steps_left
from webapp.school.doing.heading import heading_of
from webapp.school.doing.lesson import carry_out, is_built_in_study, laid_out
from webapp.school.tasks import LessonTask
from webapp.store.progress import ProgressStore
from webapp.web import free_play
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.learn import lane_materials, lesson_simulator
from webapp.web.pages.work.access import own_task
from webapp.web.services import pace_call

blueprint = Blueprint("work_lesson", __name__)


@blueprint.get("/work/<try_id>/lesson")
def page(try_id: str) -> str:
    work, task = own_task(try_id, LessonTask)
    study, may_scroll = laid_out(task.lesson), not is_built_in_study(task.lesson)
    start_simulations(study.simulations, lesson_simulator())
    return render_template("learn/lesson.html", lesson=study, may_scroll=may_scroll, work=heading_of(work))


@blueprint.get("/work/<try_id>/lesson/end")
def end(try_id: str) -> str:
    work, task = own_task(try_id, LessonTask)
    study = laid_out(task.lesson)
    left = steps_left(ProgressStore(work.database, try_id), study)
    return render_template("learn/end.html", lesson=study, left=left, work=heading_of(work))


@blueprint.post("/api/page/work/<try_id>/lesson")
def step(try_id: str) -> Response:
    pace_call()
    work, task = own_task(try_id, LessonTask)
    reply = carry_out(work, laid_out(task.lesson), lane_materials(), read_body(StepRequest))
    return json_response(free_play.link_remover()(reply))
