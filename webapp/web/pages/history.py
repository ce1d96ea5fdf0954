"""The history page and its routes. Each shows only the tables of the browser that asks."""

from typing import Annotated

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from webapp.engine.count import SYSTEMS
from webapp.history.export import csv_chunks
from webapp.history.own_tables import own_tables, table_to_show
from webapp.history.seat_history import History, Replay
from webapp.text import InputError, Text
from webapp.web.identity import asking_owner, own_seat
from webapp.web.json_io import json_response, read_body
from webapp.web.services import lane, pace_call, services

blueprint = Blueprint("history", __name__)
blueprint.before_request(pace_call)

_PATIENCE_SECONDS = 0.5


class _TablesBody(Struct, forbid_unknown_fields=True):
    older_than: str | None = None


class _RoundsBody(Struct, forbid_unknown_fields=True):
    before: Annotated[int, Meta(ge=1)] | None = None
    mistakes: bool = False


class _ReplayBody(Struct, forbid_unknown_fields=True):
    mistakes: bool = False


class FoundReplay(Struct, omit_defaults=True):
    replay: Replay | None
    """None while the history has yet to reach that round."""
    system: Text | str = ""


@blueprint.get("/history")
@blueprint.get("/history/<table_id>")
def page(table_id: str | None = None) -> str:
    store, owner = services().lobby.store, asking_owner()
    if table_id:
        own_seat(table_id)
    shown, several = table_id or table_to_show(store, owner), len(store.seats_of(owner, 2)) > 1
    return render_template("history.html", shown=shown, home=store.home_of(owner), several=several)


@blueprint.get("/history/<table_id>/rounds/<int:number>")
def round_page(table_id: str, number: int) -> str:
    own_seat(table_id)
    return render_template("history/replay.html", shown=table_id, number=number)


@blueprint.get("/history/<table_id>/rounds.csv")
def export(table_id: str) -> Response:
    history, _ = _history(table_id, patience=None)
    decimal_comma = request.args.get("decimal") == "comma"
    chunks = csv_chunks(history.every_round(), history.has_several_spots(), decimal_comma)
    saved_as = {"Content-Disposition": f'attachment; filename="soft17-{table_id}.csv"'}
    return Response(chunks, mimetype="text/csv", headers=saved_as)


@blueprint.post("/api/page/history/tables")
def tables() -> Response:
    return json_response(
        own_tables(services().lobby.store, asking_owner(), read_body(_TablesBody).older_than)
    )


@blueprint.post("/api/page/history/<table_id>")
def overview(table_id: str) -> Response:
    history, caught_up = _history(table_id)
    return json_response(history.overview(caught_up))


@blueprint.post("/api/page/history/<table_id>/rounds")
def rounds(table_id: str) -> Response:
    body = read_body(_RoundsBody)
    history, _ = _history(table_id)
    return json_response(history.page(body.before, body.mistakes))


@blueprint.post("/api/page/history/<table_id>/rounds/<int:number>")
def replay(table_id: str, number: int) -> Response:
    body = read_body(_ReplayBody)
    history, caught_up = _history(table_id)
    if found := history.replay(number, body.mistakes, lane().odds):
        return json_response(FoundReplay(found, SYSTEMS[found.round.system].title))
    if not caught_up and number > history.last_round:
        return json_response(FoundReplay(None))
    problem = Text("You have not finished a round %(number)s at this table.", number=number)
    raise InputError("no_such_round", problem)


def _history(table_id: str, patience: float | None = _PATIENCE_SECONDS) -> tuple[History, bool]:
    """The asker's history at that table, and whether it holds every finished round."""
    lobby = services().lobby
    own_seat(table_id)
    caught_up = lobby.indexer.catch_up(table_id, patience)
    # It may have been erased during the wait.
    _record, seat = own_seat(table_id)
    return History(lobby.store, lobby.indexer.index_of(table_id), seat), caught_up
