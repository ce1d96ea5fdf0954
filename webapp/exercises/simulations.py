"""Gives the exercises their odds and simulations, and starts on the simulations before a step needs them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial

import gevent
from gevent.lock import Semaphore

from webapp.exercises.model import Materials
from webapp.jobs.odds import Odds
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import WorkerError
from webapp.sim.fan import Fan
from webapp.sim.model import Trips

# A class that asks at once shares one run.
_turns: defaultdict[Trips, Semaphore] = defaultdict(Semaphore)


def materials(odds: Odds, simulator: Simulator) -> Materials:
    return Materials(odds, partial(_simulate, simulator))


def start_simulations(wanted: Iterable[Trips], simulator: Simulator) -> None:
    def work() -> None:
        # The step that needs the answer will ask again, and report the failure.
        with suppress(WorkerError):
            for trips in wanted:
                _simulate(simulator, trips)

    gevent.spawn(work)


def _simulate(simulator: Simulator, trips: Trips) -> Fan:
    if trips.players == 1:
        # That is one learner's own luck, and there is no end to those.
        return simulator.fan(trips)
    with _turns[trips]:
        return _remembered_fan(simulator, trips)


@cache
def _remembered_fan(simulator: Simulator, trips: Trips) -> Fan:
    return simulator.fan(trips)
