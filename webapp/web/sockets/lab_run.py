"""The lab's websocket. It watches one run, and its address is the page's link."""

from contextlib import suppress

import gevent
from flask import Blueprint, copy_current_request_context, request
from flask_sock import Sock
from gevent.event import Event
from msgspec import Struct
from simple_websocket import ConnectionClosed, Server

from webapp.lab.runs import Failed, Report, SharedRun
from webapp.lab.studies import read_study
from webapp.text import InputError
from webapp.web.callers import cookie_token
from webapp.web.language import chosen
from webapp.web.services import lane, pace_call
from webapp.web.sockets.connection import Connection
from webapp.web.staging import link_arguments

blueprint = Blueprint("lab_sockets", __name__)
# Before the upgrade, while a refusal can still be an HTTP status.
blueprint.before_request(pace_call)

_UNWATCHED_SECONDS = 20


class _Shared(Struct, tag="shared"):
    """Before the last report of a run that others watched too."""


Message = Report | _Shared


@Sock().route("/api/page/lab/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def lab_socket(websocket: Server) -> None:
    connection = Connection(websocket)
    try:
        study = read_study(link_arguments())
    except InputError as error:
        connection.send(Failed(error.text))
        return
    with lane().lab.watching(study, cookie_token(request)) as run:
        _watch(connection, run)


def _watch(connection: Connection, run: SharedRun) -> None:
    """Until the run ends or the page goes."""
    shown = Event()

    @copy_current_request_context
    def listen() -> None:
        with suppress(ConnectionClosed):
            connection.serve(f"lab/{id(connection)}", lambda _: shown.set())

    both: list[gevent.Greenlet[..., None]] = [
        gevent.spawn(_stream, connection, run, chosen().code, shown),
        gevent.spawn(listen),
    ]
    try:
        gevent.wait(both, count=1)
    finally:
        gevent.killall(both)


def _stream(connection: Connection, run: SharedRun, language: str, shown: Event) -> None:
    """A report waits until the page says that it has shown the last, so a slow phone is never swamped."""
    for news in run.follow():
        if news.is_last and len(run.people) > 1:
            connection.send(_Shared())
        if language not in news.encoded:
            news.encoded[language] = connection.encode(news.message)
        shown.clear()
        connection.write(news.encoded[language])
        if not (news.is_last or shown.wait(_UNWATCHED_SECONDS)):
            return
