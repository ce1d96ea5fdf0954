"""Teachers, students and programs have their own queues and workers, so none waits behind another's work."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field

from gevent.lock import Semaphore

from webapp.jobs.index_lists import IndexLists
from webapp.jobs.odds import Odds
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import Worker
from webapp.lab.runs import Lab
from webapp.web import limits


@dataclass(frozen=True, slots=True)
class Lane:
    odds: Odds
    lab: Lab
    turnstile: Semaphore = field(default_factory=Semaphore)


@dataclass(frozen=True, slots=True)
class Lanes:
    teachers: Lane
    """Whoever runs a room, and the rooms themselves."""
    students: Lane
    """Every other browser."""
    programs: Lane
    """Callers without a cookie. They use the students' lab."""


@contextmanager
def open_lanes() -> Iterator[Lanes]:
    """On leaving, whatever waits for a worker fails."""
    with ExitStack() as opened:

        def odds(most_waiting: int, indices: IndexLists) -> Odds:
            worker = Worker(most_waiting)
            return opened.enter_context(closing(Odds(worker, worker, indices)))

        for_programs = opened.enter_context(closing(IndexLists()))
        for_people = opened.enter_context(closing(IndexLists(for_programs)))
        teachers_lab = Lab(opened.enter_context(closing(Simulator(for_people, "demonstrations"))))
        common_lab = Lab(opened.enter_context(closing(Simulator(for_people))))
        yield Lanes(
            teachers=Lane(odds(limits.MAX_WAITING_ODDS_OF_PAGES, for_people), teachers_lab),
            students=Lane(odds(limits.MAX_WAITING_ODDS_OF_PAGES, for_people), common_lab),
            programs=Lane(odds(limits.MAX_WAITING_ODDS, for_programs), common_lab),
        )
