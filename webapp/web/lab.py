"""The lab's page and socket. A socket watches one run, and its address is the page's link."""

from contextlib import suppress
from dataclasses import asdict

import gevent
from flask import Blueprint, copy_current_request_context, render_template, request
from flask_sock import Sock
from gevent.event import Event
from msgspec import Struct
from simple_websocket import ConnectionClosed, Server

from webapp.engine.numbers import number
from webapp.engine.table import MAX_SEATS
from webapp.engine.text import InputError
from webapp.live.lab import Failed, SharedRun
from webapp.sim.model import COUNTS, MOST_BANKROLL
from webapp.teach.lab.comparison import COMPARISON, SIDES, runs_of
from webapp.teach.lab.studies import EXPERIMENTS, read_study
from webapp.web.callers import cookie_token
from webapp.web.identity import give_cookie
from webapp.web.language import chosen
from webapp.web.services import lane, pace_call
from webapp.web.sockets import Line
from webapp.web.staging import link_arguments

blueprint = Blueprint("lab", __name__)
# Before the upgrade, while a refusal can still be an HTTP status.
blueprint.before_request(pace_call)

_UNWATCHED_SECONDS = 20


class _Shared(Struct, tag="shared"):
    """Before the last report of a run that others watched too."""


@blueprint.get("/lab")
def page() -> str:
    # Limits and places in the queue are counted by cookie.
    give_cookie()
    if not (arguments := link_arguments()):
        return render_template("lab/index.html", experiments=EXPERIMENTS)
    study = read_study(arguments)
    runs = dict(zip(SIDES, runs_of(study), strict=True)) if study.experiment is COMPARISON else {}
    return render_template(
        "lab/experiment.html",
        experiments=EXPERIMENTS,
        study=study,
        sides=SIDES,
        runs=runs,
        asdict=asdict,
        number=number,
        most_seats=MAX_SEATS,
        most_bankroll=MOST_BANKROLL,
        counts=COUNTS,
    )


@Sock().route("/api/page/lab/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def lab_socket(websocket: Server) -> None:
    line, ready, language = Line(websocket), Event(), chosen().code

    def stream(run: SharedRun) -> None:
        """A report waits until the page says that it has shown the last, so a slow phone is never swamped."""
        for news in run.follow():
            if news.is_last and len(run.people) > 1:
                line.send(_Shared())
            if language not in news.encoded:
                news.encoded[language] = line.encode(news.message)
            ready.clear()
            line.write(news.encoded[language])
            if not (news.is_last or ready.wait(_UNWATCHED_SECONDS)):
                return

    def listen(sender: str) -> None:
        with suppress(ConnectionClosed):
            line.serve(sender, lambda _: ready.set())

    try:
        study = read_study(link_arguments())
    except InputError as error:
        line.send(Failed(error.text))
        return
    with lane().lab.watching(study, cookie_token(request)) as run:
        both: list[gevent.Greenlet[..., None]] = [
            gevent.spawn(stream, run),
            gevent.spawn(copy_current_request_context(listen), f"lab/{id(line)}"),
        ]
        try:
            gevent.wait(both, count=1)
        finally:
            gevent.killall(both)
