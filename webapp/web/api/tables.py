"""The JSON API for hands and tables."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from webapp.engine.calculator import calculate
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.rules import read_rules
from webapp.live.settings import Settings
from webapp.web import limits
from webapp.web.callers import owner_of
from webapp.web.identity import new_token
from webapp.web.json_io import json_response, read_body
from webapp.web.services import limit_rate, services
from webapp.web.staging import new_table

blueprint = Blueprint("tables", __name__)


class HandBody(Struct, forbid_unknown_fields=True):
    cards: str = ""
    decks: int = 1


class TableBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] | None = None
    chips: int = STANDARD_BUY_IN
    stack: str | None = None
    seed: int | str | None = None
    coach: bool = False


class OpenedTable(Struct):
    id: str
    socket: str
    token: str


@blueprint.post("/hand")
def hand() -> Response:
    body = read_body(HandBody)
    return json_response(calculate(body.cards, body.decks))


@blueprint.post("/tables")
def open_table() -> Response:
    body = read_body(TableBody)
    settings = Settings(coach="before" if body.coach else "off")
    wanted = new_table(read_rules(body.rules or {}), body.chips, body.stack or "", body.seed, settings)
    limit_rate(limits.NEW_TABLES)
    token = new_token()
    table_id = services().lobby.open_table(wanted, owner_of(token))
    return json_response(OpenedTable(table_id, f"/api/v1/tables/{table_id}/socket", token))
