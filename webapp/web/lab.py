"""The lab's page and socket. A socket is one run: its address is the page's link, and closing it cancels."""

from contextlib import closing, suppress
from dataclasses import asdict

import gevent
from flask import Blueprint, render_template
from flask_sock import Sock
from gevent.event import Event
from simple_websocket import ConnectionClosed, Server

from webapp.engine.numbers import number
from webapp.engine.table import MAX_SEATS
from webapp.engine.text import InputError, Text
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import WorkerError
from webapp.live.lab import Failed, conduct
from webapp.sim.model import COUNTS, MOST_BANKROLL
from webapp.teach.lab.comparison import COMPARISON, SIDES, runs_of
from webapp.teach.lab.experiment import Study
from webapp.teach.lab.studies import EXPERIMENTS, read_study
from webapp.web import limits
from webapp.web.services import pace_call, services
from webapp.web.sockets import Line
from webapp.web.staging import link_arguments

blueprint = Blueprint("lab", __name__)
# Before the upgrade, while a refusal can still be an HTTP status.
blueprint.before_request(pace_call)

_UNWATCHED_SECONDS = 20
_SIMULATOR_FAILED = Failed(Text("The simulator stopped. The server’s window says why."))


@blueprint.get("/lab")
def page() -> str:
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
    line, seen = Line(websocket), Event()

    def stream(study: Study, simulator: Simulator) -> None:
        """A report waits until the page says that it has shown the last, so a slow phone is never swamped."""
        with closing(conduct(study, simulator)) as reports:
            try:
                for report in reports:
                    if not seen.wait(_UNWATCHED_SECONDS):
                        break
                    seen.clear()
                    line.send(report)
            except WorkerError:
                line.send(_SIMULATOR_FAILED)

    try:
        streaming = gevent.spawn(stream, read_study(link_arguments()), services().simulator)
    except InputError as error:
        line.send(Failed(error.text))
        return

    def listen() -> None:
        with suppress(ConnectionClosed):
            while True:
                seen.set()
                line.receive()
                gevent.sleep(limits.SUM_SPACING_SECONDS)

    both: list[gevent.Greenlet[..., None]] = [streaming, gevent.spawn(listen)]
    try:
        gevent.wait(both, count=1)
    finally:
        gevent.killall(both)
