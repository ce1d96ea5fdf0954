"""Opening a table for friends, and joining one. Its id is the invitation."""

import time
from dataclasses import asdict, dataclass
from typing import Any

import msgspec
from flask import Blueprint, Response, render_template, url_for
from msgspec import Struct

from webapp.engine.names import is_called, read_name
from webapp.engine.rules import read_rules, read_rules_text
from webapp.engine.text import InputError, Text
from webapp.live.lobby import NewTable
from webapp.live.table import LiveTable
from webapp.store.database import StorageError
from webapp.store.tables import SeatRecord
from webapp.web import limits
from webapp.web.errors import RequestError
from webapp.web.identity import NO_SUCH_TABLE, browser_owner
from webapp.web.json_io import json_response, read_body
from webapp.web.services import limit_rate, services
from webapp.web.staging import BROWSER_SETTINGS, link_arguments

blueprint = Blueprint("friends", __name__)

USUAL_TURN_SECONDS = 30
_RECENT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class WayBack:
    table_id: str
    timed_out: bool
    is_recent: bool
    """They have played there lately, and did not choose to leave."""


class _Joining(Struct, forbid_unknown_fields=True):
    name: str = ""
    asked_for: str = ""
    """The id of the table for which the page has asked who this is."""


class _Returning(Struct, forbid_unknown_fields=True):
    number: str = ""


class _Opening(Struct, forbid_unknown_fields=True):
    name: str = ""
    rules: dict[str, Any] | None = None


@blueprint.get("/friends")
def opening_page() -> str:
    # Given now, so that a double click cannot open tables under two cookies.
    owner, rules = browser_owner(), asdict(read_rules_text(link_arguments()))
    return render_template("friends.html", rules=rules, table_id=None, way_back=way_back_to_friends(owner))


@blueprint.get("/friends/<table_id>")
def invitation(table_id: str) -> str:
    seats = _shared_table(table_id).seats_of(browser_owner())
    return render_template("friends.html", table_id=table_id, seats=seats)


@blueprint.post("/api/page/friends")
def open_table() -> Response:
    body = read_body(_Opening)
    rules, name = read_rules(body.rules or {}), read_name(body.name)
    limit_rate(limits.NEW_TABLES)
    wanted = NewTable(rules, settings=BROWSER_SETTINGS, name=name, turn_seconds=USUAL_TURN_SECONDS)
    return _go_to(services().lobby.open_table(wanted, browser_owner()))


@blueprint.post("/api/page/friends/<table_id>")
def join(table_id: str) -> Response:
    body, table, owner = read_body(_Joining), _shared_table(table_id), browser_owner()
    name, seats = read_name(body.name), table.seats_of(owner)
    if seat := next((seat for seat in seats if is_called(seat.name or "", name)), None):
        return _return_to(table, table_id, seat)
    if seats and body.asked_for != table_id:
        return json_response({"who": render_template("table/who.html", table_id=table_id, seats=seats)})
    table.join(owner, name, msgspec.json.encode(BROWSER_SETTINGS).decode())
    return _go_to(table_id)


@blueprint.post("/api/page/friends/<table_id>/rejoin")
def rejoin(table_id: str) -> Response:
    number, table = read_body(_Returning).number, _shared_table(table_id)
    for seat in table.seats_of(browser_owner()):
        if str(seat.seat) == number:
            return _return_to(table, table_id, seat)
    raise InputError("not_your_table", Text("That seat is gone. Type your name to join again."))


def way_back_to_friends(owner: str) -> WayBack | None:
    store = services().lobby.store
    if not (last := next(iter(store.lately_played(owner, with_friends=True)), None)):
        return None
    try:
        ledger = store.load(last.table_id)
    except StorageError:
        # A damaged table must not take the page that links to it with it.
        return None
    timed_out = last.seat in ledger.timed_out
    has_left = last.seat not in ledger.table.present and not timed_out
    return WayBack(last.table_id, timed_out, not has_left and time.time() - last.at < _RECENT_SECONDS)


def _return_to(table: LiveTable, table_id: str, seat: SeatRecord) -> Response:
    if not seat.active:
        table.return_to(seat)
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
