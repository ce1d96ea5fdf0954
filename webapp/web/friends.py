"""Opening a table for friends, and joining one. Its id is the invitation."""

from dataclasses import asdict
from typing import Any

import msgspec
from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.engine.names import read_name
from webapp.engine.rules import read_rules, read_rules_text
from webapp.live.lobby import NewTable
from webapp.live.table import LiveTable
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import NO_SUCH_TABLE, browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.services import limit_rate, services
from webapp.web.staging import BROWSER_SETTINGS, link_arguments

blueprint = Blueprint("friends", __name__)

USUAL_TURN_SECONDS = 30


class _Joining(Struct, forbid_unknown_fields=True):
    name: str = ""


class _Opening(_Joining):
    rules: dict[str, Any] | None = None


@blueprint.get("/friends")
def opening_page() -> str:
    return render_template("friends.html", rules=asdict(read_rules_text(link_arguments())), table_id=None)


@blueprint.get("/friends/<table_id>")
def invitation(table_id: str) -> ResponseReturnValue:
    _shared_table(table_id)
    if services().lobby.store.seat_of(table_id, browser_owner()) is not None:
        return redirect(url_for("pages.table", table_id=table_id), 303)
    return render_template("friends.html", table_id=table_id)


@blueprint.post("/api/page/friends")
def open_table() -> Response:
    body = read_body(_Opening)
    rules, name = read_rules(body.rules or {}), read_name(body.name)
    limit_rate(limits.NEW_TABLES)
    wanted = NewTable(rules, settings=BROWSER_SETTINGS, name=name, turn_seconds=USUAL_TURN_SECONDS)
    return _go_to(services().lobby.open_table(wanted, browser_owner()))


@blueprint.post("/api/page/friends/<table_id>")
def join(table_id: str) -> Response:
    name = read_name(read_body(_Joining).name)
    _shared_table(table_id).join(browser_owner(), name, msgspec.json.encode(BROWSER_SETTINGS).decode())
    return _go_to(table_id)


def _shared_table(table_id: str) -> LiveTable:
    limit_rate(limits.API_CALLS)
    lobby = services().lobby
    record = lobby.store.find(table_id)
    if record is None or not (table := lobby.running(record)).shared:
        raise RequestError(404, "no_such_table", NO_SUCH_TABLE)
    return table


def _go_to(table_id: str) -> Response:
    return json_response({"page": url_for("pages.table", table_id=table_id)})
