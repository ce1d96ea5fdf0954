"""A room's report, and its spreadsheets."""

from flask import Blueprint, Response, stream_template

from webapp.classroom.reports.export import Rows, question_rows, roster_rows
from webapp.classroom.reports.report import Report
from webapp.coach.words import PLAYS
from webapp.engine.cards import Cards, rank_of
from webapp.school.room_results import absent_from
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.text.spreadsheet import BYTE_ORDER_MARK, csv_lines
from webapp.web import limits
from webapp.web.language import translator
from webapp.web.pages.classes.of_a_room import class_facts, classes_to_match
from webapp.web.room_access import own_room
from webapp.web.services import limit_rate, services

blueprint = Blueprint("reports", __name__)


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


@blueprint.app_template_filter()
def ranks(cards: Cards) -> str:
    return ",".join(map(rank_of, cards))


@blueprint.get("/class/<room_id>/report")
def report(room_id: str) -> str:
    record, made = _report(room_id)
    page = stream_template(
        "class/report.html",
        record=record,
        report=made,
        plays=PLAYS,
        missing=absent_from(services().rooms, record.id),
        hosts=classes_to_match(record),
        **class_facts(record),
    )
    return "".join(paced(page))


@blueprint.get("/class/<room_id>/roster.csv")
def roster_csv(room_id: str) -> Response:
    record, made = _report(room_id)
    return _csv(f"soft17-{record.code}-students", roster_rows(made))


@blueprint.get("/class/<room_id>/questions.csv")
def questions_csv(room_id: str) -> Response:
    record, made = _report(room_id)
    return _csv(f"soft17-{record.code}-questions", question_rows(made, translator()))


def _report(room_id: str) -> tuple[RoomRecord, Report]:
    record = own_room(room_id)
    return record, services().rooms.running(record).reporter.report()


def csv_text(rows: Rows) -> str:
    """As the asker's spreadsheet expects it."""
    return BYTE_ORDER_MARK + csv_lines(paced(rows), decimal_comma=translator().point == ",")


def _csv(name: str, rows: Rows) -> Response:
    content = csv_text(rows)
    return Response(
        content, mimetype="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}.csv"'}
    )
