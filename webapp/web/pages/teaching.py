"""The teacher's pages: opening a room, its console, its projector and its report."""

from dataclasses import asdict
from datetime import date
from typing import Any

from babel.dates import format_date
from flask import Blueprint, Response, render_template, request, stream_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.classroom.catalogue import ACTIVITY, offers
from webapp.classroom.plans import PLANS
from webapp.classroom.reports.export import Rows, question_rows, roster_rows
from webapp.classroom.reports.report import Report
from webapp.coach.words import PLAYS
from webapp.engine.cards import Cards, rank_of
from webapp.engine.rules import read_rules, read_rules_text
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.text.spreadsheet import BYTE_ORDER_MARK, csv_lines
from webapp.web import limits
from webapp.web.addresses import follows_networks
from webapp.web.callers import owner_of
from webapp.web.identity import browser_owner, new_token, program_or_browser
from webapp.web.json_io import json_response, read_body
from webapp.web.language import chosen, translator
from webapp.web.pages.entry import NextPage
from webapp.web.pages.handover import PHONE_LINK_SECONDS, enter_with, offer_console, refuse
from webapp.web.room_access import NotTeacherError, is_teacher, own_room, room_with_id, teachers_of
from webapp.web.services import limit_rate, recheck_access, services
from webapp.web.staging import link_arguments
from webapp.web.way_in import choose_origin, join_path, origin_of, qr_code, way_in

blueprint = Blueprint("teaching", __name__)
blueprint.register_error_handler(NotTeacherError, refuse)


class RoomBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] | None = None


class OpenedRoom(Struct):
    code: str
    token: str
    join_url: str
    projector_url: str
    teacher_url: str
    roster_csv_url: str


class PhoneLink(Struct):
    link: str
    qr: str
    seconds: int


class _Opening(RoomBody):
    plan: str | None = None


class _Network(Struct, forbid_unknown_fields=True):
    origin: str = ""


@blueprint.before_request
def limit_calls() -> None:
    limit_rate(limits.API_CALLS)


@blueprint.app_template_filter()
def day(timestamp: int) -> str:
    return format_date(date.fromtimestamp(timestamp), "long", chosen().code)


@blueprint.app_template_filter()
def ranks(cards: Cards) -> str:
    return ",".join(map(rank_of, cards))


blueprint.add_app_template_filter(ACTIVITY.encode, "as_request")


@blueprint.post("/api/v1/rooms")
def open_room() -> Response:
    rules, token = read_rules(read_body(RoomBody).rules or {}), new_token()
    limit_rate(limits.NEW_ROOMS)
    record = services().rooms.open_room(rules, owner_of(token))
    opened = OpenedRoom(
        code=record.code,
        token=token,
        join_url=join_path(record),
        projector_url=url_for(".projector", room_id=record.id),
        teacher_url=url_for(".console", room_id=record.id, key=token),
        roster_csv_url=url_for(".roster_csv", room_id=record.id),
    )
    return json_response(opened)


@blueprint.post("/api/page/rooms")
def open_lesson() -> Response:
    body = read_body(_Opening)
    rules = read_rules(body.rules or {})
    limit_rate(limits.NEW_ROOMS)
    record = services().rooms.open_room(rules, browser_owner(), body.plan)
    return json_response(NextPage(url_for(".console", room_id=record.id)))


@blueprint.get("/class")
def index() -> str:
    rules = read_rules_text({name: text for name, text in link_arguments().items() if name != "deleted"})
    # Given now, so that a double click on a plan cannot open rooms under two cookies.
    taught = services().rooms.taught_by(browser_owner())
    return render_template("class/index.html", plans=PLANS.values(), rules=asdict(rules), taught=taught)


@blueprint.get("/class/<room_id>")
def console(room_id: str) -> ResponseReturnValue:
    if key := request.args.get("key"):
        return enter_with(key, room_with_id(room_id))
    return _front_page("class/console.html", own_room(room_id))


@blueprint.get("/class/<room_id>/projector")
def projector(room_id: str) -> str:
    return _front_page("class/projector.html", room_with_id(room_id))


@blueprint.get("/api/page/rooms/<room_id>/way-in")
def show_way_in(room_id: str) -> Response:
    return json_response(way_in(room_with_id(room_id)))


@blueprint.post("/api/page/rooms/<room_id>/way-in")
def choose_way_in(room_id: str) -> Response:
    record = own_room(room_id)
    if origin := read_body(_Network).origin:
        choose_origin(record, origin)
    return json_response(way_in(record))


@blueprint.post("/api/page/rooms/<room_id>/key")
def new_key(room_id: str) -> Response:
    """A link that opens the console on another of the teacher's devices."""
    record = own_room(room_id)
    limit_rate(limits.NEW_ROOMS)
    link = origin_of(record) + offer_console(teachers_of(record), PHONE_LINK_SECONDS)
    return json_response(PhoneLink(link, qr_code(link), PHONE_LINK_SECONDS))


@blueprint.post("/api/page/rooms/<room_id>/shut-out")
def shut_out(room_id: str) -> Response:
    teachers_of(own_room(room_id)).shut_out_all_but(program_or_browser())
    recheck_access(room_id)
    return json_response({})


@blueprint.post("/api/page/rooms/<room_id>/delete")
def delete(room_id: str) -> Response:
    services().rooms.delete(own_room(room_id))
    return json_response(NextPage(url_for(".index", deleted="all")))


@blueprint.get("/class/<room_id>/report")
def report(room_id: str) -> str:
    record, made = _report(room_id)
    return "".join(paced(stream_template("class/report.html", record=record, report=made, plays=PLAYS)))


@blueprint.get("/class/<room_id>/roster.csv")
def roster_csv(room_id: str) -> Response:
    record, made = _report(room_id)
    return _csv(f"soft17-{record.code}-students", roster_rows(made))


@blueprint.get("/class/<room_id>/questions.csv")
def questions_csv(room_id: str) -> Response:
    record, made = _report(room_id)
    return _csv(f"soft17-{record.code}-questions", question_rows(made, translator()))


def _report(room_id: str) -> tuple[RoomRecord, Report]:
    room = services().rooms.running(own_room(room_id))
    return room.record, room.reporter.report()


def _csv(name: str, rows: Rows) -> Response:
    content = BYTE_ORDER_MARK + csv_lines(paced(rows), decimal_comma=translator().point == ",")
    return Response(
        content, mimetype="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}.csv"'}
    )


def _front_page(template: str, record: RoomRecord) -> str:
    return render_template(
        template,
        record=record,
        plans=PLANS.values(),
        offers=offers(),
        can_drive=is_teacher(record),
        way=way_in(record),
        follows_networks=follows_networks(),
    )
