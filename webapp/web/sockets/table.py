"""A table's websocket. The seat comes from the connection, never from a message."""

from flask import Blueprint, g, request
from flask_sock import Sock
from simple_websocket import Server

from webapp.live.messages import Request
from webapp.live.seats import Watcher
from webapp.web.identity import own_seat
from webapp.web.json_io import decode
from webapp.web.services import services
from webapp.web.sockets.connection import Connection

blueprint = Blueprint("sockets", __name__)


@blueprint.before_request
def take_seat() -> None:
    """Before the upgrade, while a refusal can still be an HTTP status."""
    record, g.seat = own_seat((request.view_args or {})["table_id"])
    g.table = services().lobby.running(record)


@Sock().route("/api/v1/tables/<table_id>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def table_socket(websocket: Server, table_id: str) -> None:
    connection, table = Connection(websocket), g.table
    watcher = Watcher(g.seat, connection.send, connection.hang_up, is_a_page=not request.authorization)
    table.watch(watcher)
    try:
        connection.serve(
            f"{table_id}/{g.seat}", lambda data: table.handle(watcher, decode(data, Request, "bad_message"))
        )
    finally:
        table.unwatch(watcher)
