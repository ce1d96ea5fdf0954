"""An assigned shoe, on the challenge's own table and scorecard."""

from flask import Blueprint, render_template
from msgspec.structs import replace

from webapp.challenge.levels import LEVELS
from webapp.school.doing.heading import heading_of
from webapp.school.doing.shoe import challenger_of, dealt, grade_shoes
from webapp.school.tasks import ShoeTask
from webapp.school.work import Work
from webapp.web.pages.challenge import add_moves, for_templates, render_scorecard
from webapp.web.pages.work.access import own_task, own_work
from webapp.web.services import lane, pace_call

blueprint = Blueprint("work_shoe", __name__)
blueprint.context_processor(for_templates)
calls = Blueprint("calls", __name__, url_prefix="/api/page/work/<try_id>/shoe")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)
add_moves(calls, lambda try_id: challenger_of(own_work(try_id, "shoe"), lane().odds))


@blueprint.get("/work/<try_id>/shoe")
def page(try_id: str) -> str:
    work, task = own_task(try_id, ShoeTask)
    if work.current.finished_at:
        return _scorecard(work, work.current.finished_at)
    shoe_try = dealt(work, task, lane().odds)
    return render_template(
        "challenge/shoe.html", shoe_try_id=shoe_try.id, level=LEVELS[shoe_try.level], work=heading_of(work)
    )


def _scorecard(work: Work, finished_at: int) -> str:
    grade_shoes(work.database, lane().odds, work.member.class_id, work.member.id)
    if cards := challenger_of(work, lane().odds).record().value.scorecards:
        return render_scorecard(replace(cards[0], finished_at=finished_at), work=heading_of(work))
    return render_template("work/handed_in.html", work=heading_of(work))
