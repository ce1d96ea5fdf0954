"""Gives the lessons their odds and simulations, and starts on the simulations before a step needs them."""

from collections import defaultdict
from contextlib import suppress
from functools import cache, partial

import gevent
from gevent.lock import Semaphore

from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import WorkerError
from webapp.sim.fan import Fan
from webapp.sim.model import Trips
from webapp.teach.course.lesson import Lesson, Materials
from webapp.web.services import lane, services

# A class that asks at once shares one run.
_turns: defaultdict[Trips, Semaphore] = defaultdict(Semaphore)


def materials() -> Materials:
    return Materials(lane().odds, partial(_simulate, _simulator()))


def start_simulations(lesson: Lesson) -> None:
    def work(simulator: Simulator) -> None:
        # The step that needs the answer will ask again, and report the failure.
        with suppress(WorkerError):
            for trips in lesson.simulations:
                _simulate(simulator, trips)

    gevent.spawn(work, _simulator())


def _simulator() -> Simulator:
    """There are only a few simulations, each run once, so they need no place in the lab's queue."""
    return services().lanes.teachers.lab.simulator


def _simulate(simulator: Simulator, trips: Trips) -> Fan:
    with _turns[trips]:
        return _last_fan(simulator, trips)


@cache
def _last_fan(simulator: Simulator, trips: Trips) -> Fan:
    return simulator.fan(trips)
