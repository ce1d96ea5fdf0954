"""A table's websocket. The seat comes from the connection, never from a message."""

from contextlib import suppress

import gevent
from flask import Blueprint, g, request
from flask_sock import Sock
from msgspec import Struct
from simple_websocket import ConnectionClosed, Server

from webapp.engine.text import InputError, Text
from webapp.json_text import encoder
from webapp.live.messages import ActionId, Message, Refused, Request
from webapp.live.seats import Watcher
from webapp.web import limits
from webapp.web.identity import own_seat
from webapp.web.json_io import decode
from webapp.web.language import translator
from webapp.web.services import services
from webapp.web.transport.http_server import GUARD_KEY

blueprint = Blueprint("sockets", __name__)

_TOO_FAST = Text("Too many messages at once. Wait for each reply.")


class _OnlyId(Struct):
    id: ActionId | int


@blueprint.before_request
def take_seat() -> None:
    """Before the upgrade, while a refusal can still be an HTTP status."""
    record, g.seat = own_seat((request.view_args or {})["table_id"])
    g.table = services().lobby.running(record)


@Sock().route("/api/v1/tables/<table_id>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def table_socket(websocket: Server, table_id: str) -> None:
    guard = request.environ[GUARD_KEY]
    guard.attach(websocket)
    encode = encoder(translator()).encode

    def send(message: Message) -> None:
        guard.send_text(encode(message))

    def hang_up() -> None:
        with suppress(ConnectionClosed):
            websocket.close(message="This seat has been erased")
        websocket.event.set()

    watcher, table = Watcher(g.seat, send, hang_up), g.table
    limiter, seat = services().limiter, f"{table_id}/{g.seat}"
    table.watch(watcher)
    try:
        while True:
            data = websocket.receive()
            try:
                _keep_to_rate(limiter, seat, flooding=guard.unread_messages > 0)
                table.handle(watcher, decode(data, Request, "bad_message"))
            except InputError as error:
                send(Refused(_id_in(data), error.code, error.text))
            # A refusal waits for nothing, so without this one busy client would hold the event loop.
            if guard.unread_messages:
                gevent.sleep(limits.FLOOD_SPACING_SECONDS)
    finally:
        table.unwatch(watcher)


def _keep_to_rate(limiter: limits.RateLimiter, seat: str, flooding: bool) -> None:
    """A client that waits for each reply is only slowed down."""
    while wait := limiter.wait_for(limits.MESSAGES, seat):
        if flooding:
            raise InputError("rate_limited", _TOO_FAST)
        gevent.sleep(wait)


def _id_in(data: str | bytes) -> str | int | None:
    try:
        return decode(data, _OnlyId, "bad_message").id
    except InputError:
        return None
