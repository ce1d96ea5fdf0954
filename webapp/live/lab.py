"""Runs a study, and reports on it as often as is worth watching."""

import time
from collections.abc import Generator
from contextlib import closing

import gevent
from msgspec import Struct

from webapp.engine.text import Text
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import BusyError
from webapp.sim.fan import Fan
from webapp.sim.report import Report
from webapp.teach.lab.experiment import Findings, Results, Study
from webapp.teach.lab.studies import link_of

_REPORT_SECONDS = 0.3
_RETRY_SECONDS = 0.5
_NEW_POINT_GROWTH = 1.1
"""Rounds are plotted on a logarithmic scale, so later points may lie ever further apart."""


class Progress(Struct, tag="progress"):
    done: int
    size: int
    link: dict[str, str]
    findings: Findings


class Waiting(Struct, tag="waiting"):
    """Every place in the simulator is taken."""


class Failed(Struct, tag="failed"):
    message: Text


def conduct(study: Study, simulator: Simulator) -> Generator[Progress | Waiting]:
    """Closing it cancels the run. Raises WorkerError."""
    while True:
        try:
            yield from _reports(study, simulator)
            return
        except BusyError:
            yield Waiting()
            gevent.sleep(_RETRY_SECONDS)


def _reports(study: Study, simulator: Simulator) -> Generator[Progress]:
    """The last one depends only on the study, however fast the machine is."""
    history: list[Results] = []
    shown, due = 0, 0.0
    with closing(simulator.together(study.experiment.plan(study))) as steps:
        for step in steps:
            latest = Results(
                [part for part in step if isinstance(part, Report)],
                [part for part in step if isinstance(part, Fan)],
            )
            trail = [*history, latest]
            if latest.done < study.size and (latest.done >= 2 * shown or time.monotonic() >= due):
                yield _progress(study, trail)
                shown, due = latest.done, time.monotonic() + _REPORT_SECONDS
            if not history or latest.done >= _NEW_POINT_GROWTH * history[-1].done:
                history = trail
    yield _progress(study, trail)


def _progress(study: Study, history: list[Results]) -> Progress:
    return Progress(history[-1].done, study.size, link_of(study), study.experiment.read(study, history))
