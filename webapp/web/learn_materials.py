"""Gives the lessons their odds and simulations, and starts on them before a step needs them."""

from collections import defaultdict
from contextlib import suppress
from functools import cache, partial

import gevent
from gevent.lock import Semaphore

from webapp.engine.rules import DEFAULT_RULES
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import WorkerError
from webapp.sim.fan import Fan
from webapp.sim.model import Trips
from webapp.teach.course.lesson import Lesson, Materials
from webapp.web.services import lane, services

# A class that asks at once shares one run.
_turns: defaultdict[Trips, Semaphore] = defaultdict(Semaphore)


def materials() -> Materials:
    """There are only a few simulations, each run once, so they need no place in the lab's queue."""
    return Materials(lane().odds, partial(_simulate, services().lanes.teachers.lab.simulator))


def warm_up(lesson: Lesson) -> None:
    def work(supplies: Materials) -> None:
        # The step that needs the answer will ask again, and report the failure.
        with suppress(WorkerError):
            supplies.odds.edge(DEFAULT_RULES)
            for trips in lesson.simulations:
                supplies.simulate(trips)

    gevent.spawn(work, materials())


def _simulate(simulator: Simulator, trips: Trips) -> Fan:
    with _turns[trips]:
        return _last_fan(simulator, trips)


@cache
def _last_fan(simulator: Simulator, trips: Trips) -> Fan:
    return simulator.fan(trips)
