"""Opening a table for friends, and joining one. Its id is the invitation."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, render_template, url_for
from msgspec import Struct

from webapp.engine.rules import read_rules, read_rules_text
from webapp.live.friends import USUAL_TURN_SECONDS, retake_seat, take_seat, way_back
from webapp.live.lobby import NewTable
from webapp.live.table import LiveTable
from webapp.text.names import read_name
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import NO_SUCH_TABLE, browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.entry import NextPage, WhoIsThis
from webapp.web.services import limit_rate, services
from webapp.web.staging import BROWSER_SETTINGS, link_arguments

blueprint = Blueprint("friends", __name__)


class _JoinBody(Struct, forbid_unknown_fields=True):
    name: str = ""
    asked_for: str = ""
    """The id of the table for which the page has asked who this is."""


class _RejoinBody(Struct, forbid_unknown_fields=True):
    number: str = ""


class _OpenBody(Struct, forbid_unknown_fields=True):
    name: str = ""
    rules: dict[str, Any] | None = None


@blueprint.get("/friends")
def opening_page() -> str:
    # Given now, so that a double click cannot open tables under two cookies.
    owner, rules = browser_owner(), asdict(read_rules_text(link_arguments()))
    back = way_back(services().lobby.store, owner)
    return render_template("friends.html", rules=rules, table_id=None, way_back=back)


@blueprint.get("/friends/<table_id>")
def invitation(table_id: str) -> str:
    seats = _shared_table(table_id).seats_of(browser_owner())
    return render_template("friends.html", table_id=table_id, seats=seats)


@blueprint.post("/api/page/friends")
def open_table() -> Response:
    body = read_body(_OpenBody)
    rules, name = read_rules(body.rules or {}), read_name(body.name)
    limit_rate(limits.NEW_TABLES)
    wanted = NewTable(rules, settings=BROWSER_SETTINGS, name=name, turn_seconds=USUAL_TURN_SECONDS)
    return _go_to(services().lobby.open_table(wanted, browser_owner()))


@blueprint.post("/api/page/friends/<table_id>")
def join(table_id: str) -> Response:
    body, table, owner = read_body(_JoinBody), _shared_table(table_id), browser_owner()
    if seats := take_seat(table, owner, read_name(body.name), BROWSER_SETTINGS, body.asked_for == table_id):
        return json_response(WhoIsThis(render_template("table/who.html", table_id=table_id, seats=seats)))
    return _go_to(table_id)


@blueprint.post("/api/page/friends/<table_id>/rejoin")
def rejoin(table_id: str) -> Response:
    number = read_body(_RejoinBody).number
    retake_seat(_shared_table(table_id), browser_owner(), number)
    return _go_to(table_id)


def _shared_table(table_id: str) -> LiveTable:
    limit_rate(limits.API_CALLS)
    if not (table := services().lobby.shared_table(table_id)):
        raise RequestError(404, "no_such_table", NO_SUCH_TABLE)
    return table


def _go_to(table_id: str) -> Response:
    return json_response(NextPage(url_for("tables.table", table_id=table_id)))
