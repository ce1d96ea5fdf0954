"""The history page and its routes. Each shows only the tables of the browser that asks."""

from typing import Annotated

import gevent
from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from webapp.engine.count import SYSTEMS
from webapp.engine.text import InputError, Text
from webapp.live.chronicler import PAUSE_SECONDS
from webapp.live.history import History
from webapp.store.owners import aliases_of
from webapp.store.tables import OwnSeat
from webapp.teach.history_csv import csv_chunks
from webapp.web.identity import asking_owner, forget_browser, own_seat
from webapp.web.json_io import json_response, read_body
from webapp.web.loopback import way_to_forget
from webapp.web.services import check_doors, lane, pace_call, services

blueprint = Blueprint("history", __name__)
blueprint.before_request(pace_call)

_TABLES_A_PAGE = 6
_PATIENCE_SECONDS = 0.5


class _TablesBody(Struct, forbid_unknown_fields=True):
    older_than: str | None = None


class _RoundsBody(Struct, forbid_unknown_fields=True):
    before: Annotated[int, Meta(ge=1)] | None = None
    mistakes: bool = False


class _ReplayBody(Struct, forbid_unknown_fields=True):
    mistakes: bool = False


class _EraseBody(Struct, forbid_unknown_fields=True):
    confirmed: bool = False


@blueprint.get("/history")
@blueprint.get("/history/<table_id>")
def page(table_id: str | None = None) -> str:
    store, owner = services().lobby.store, asking_owner()
    home = store.home_of(owner)
    if table_id:
        own_seat(table_id)
    elif lately := store.lately_played(owner):
        table_id = next((seat.table_id for seat in lately if seat.has_moved), home or lately[0].table_id)
    return render_template(
        "history.html", shown=table_id, home=home, several=len(store.seats_of(owner, 2)) > 1
    )


@blueprint.get("/history/<table_id>/rounds/<int:number>")
def round_page(table_id: str, number: int) -> str:
    own_seat(table_id)
    return render_template("history/replay.html", shown=table_id, number=number)


@blueprint.get("/history/<table_id>/rounds.csv")
def export(table_id: str) -> Response:
    history, _ = _history(table_id, patience=None)
    chunks = csv_chunks(history.every_round(), decimal_comma=request.args.get("decimal") == "comma")
    saved_as = {"Content-Disposition": f'attachment; filename="soft17-{table_id}.csv"'}
    return Response(chunks, mimetype="text/csv", headers=saved_as)


@blueprint.post("/api/page/history/tables")
def tables() -> Response:
    """The browser's own game, and then its other tables from the newest."""
    store, owner, older_than = services().lobby.store, asking_owner(), read_body(_TablesBody).older_than
    found, home = store.seats_of(owner, _TABLES_A_PAGE + 1, older_than), store.home_of(owner)
    listed = [seat for seat in found[:_TABLES_A_PAGE] if seat.table_id != home]
    if home and not older_than:
        listed.insert(0, OwnSeat(home, own_seat(home)[1], 0))
    older = found[-2].table_id if len(found) > _TABLES_A_PAGE else None
    return json_response({"tables": [_glance(seat) for seat in listed], "older": older})


@blueprint.post("/api/page/history/<table_id>")
def overview(table_id: str) -> Response:
    history, caught_up = _history(table_id)
    table = services().lobby.store.load(table_id).table
    return json_response(
        {
            "catching_up": None if caught_up else [history.last_round, table.rounds_finished],
            "rules": table.rules,
            "course": history.course(),
            "cells": history.cells(),
        }
    )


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
        return json_response({"replay": found, "system": SYSTEMS[found.round.system].title})
    if not caught_up and number > history.last_round:
        return json_response({"replay": None})
    problem = Text("You have not finished a round %(number)s at this table.", number=number)
    raise InputError("no_such_round", problem)


@blueprint.post("/api/page/history/erase")
def erase() -> Response:
    if not read_body(_EraseBody).confirmed:
        raise InputError("not_confirmed", Text("Nothing was erased, as it was not confirmed."))
    owner, rooms = asking_owner(), services().rooms
    taught, aliases = rooms.store.taught_by(owner), aliases_of(rooms.store.database, owner)
    rooms.erase(owner)
    services().lobby.erase(owner)
    for record in taught:
        check_doors(record.id)
    response = json_response({"page": way_to_forget([owner, *aliases])})
    forget_browser(response)
    return response


def _history(table_id: str, patience: float | None = _PATIENCE_SECONDS) -> tuple[History, bool]:
    """The asker's history at that table, and whether it holds every finished round."""
    lobby = services().lobby
    own_seat(table_id)
    caught_up = lobby.chronicler.catch_up(table_id, patience)
    # It may have been erased during the wait.
    _record, seat = own_seat(table_id)
    return History(lobby.store, lobby.chronicler.chronicle(table_id), seat), caught_up


def _glance(own: OwnSeat) -> dict[str, object]:
    gevent.sleep(PAUSE_SECONDS)
    # It may have been erased during the pause.
    own_seat(own.table_id)
    table = services().lobby.store.load(own.table_id).table
    return {
        "id": own.table_id,
        "taken_at": own.taken_at,
        "rules": table.rules,
        "rounds": table.rounds_finished,
        "result": table.seats[own.seat].result,
    }
