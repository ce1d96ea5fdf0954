"""Simulations from workers of their own, a chunk at a time, so that runs take turns and can be cancelled."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple, cast

import gevent
from gevent.event import AsyncResult
from gevent.queue import Empty, Queue

from webapp.jobs.index_lists import IndexLists
from webapp.jobs.kinds import WorkerKind
from webapp.jobs.worker import Worker, WorkerError
from webapp.sim.fan import Fan, TripTally, chunks_of_players, fan_of
from webapp.sim.model import Run, Setup, Trips
from webapp.sim.report import RunReport, report_of
from webapp.sim.search import Search, SearchTally, ramp_report
from webapp.sim.tally import Chunk, RunTally, chunks_of

_MOST_WORKERS = 4
_IDLE_SECONDS = 120


class _Kind(NamedTuple):
    played_by: str
    """The workers' function for a chunk."""
    nothing: object
    """The tally before the first chunk."""
    summary: Callable[[Any, Any], RunReport | Fan]


_KINDS = {
    Run: _Kind("play_rounds", RunTally(), report_of),
    Search: _Kind("play_search", SearchTally(), ramp_report),
    Trips: _Kind("play_trips", TripTally(), fan_of),
}


class Simulator:
    """Any question may raise WorkerError."""

    def __init__(
        self,
        lists: IndexLists,
        kind: WorkerKind = "simulations",
        workers: int | None = None,
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        self.lists = lists
        count = workers or min(_MOST_WORKERS, os.cpu_count() or 1)
        self._workers = [Worker(kind=kind) for _ in range(count)]
        self._closed = False
        self._jobs: Queue[tuple[AsyncResult[Any], Run | Trips, Chunk] | None] = Queue()
        self._servers = [gevent.spawn(self._serve, worker, idle_seconds) for worker in self._workers]

    def together(self, questions: Sequence[Run | Trips]) -> Generator[tuple[RunReport | Fan, ...]]:
        """Yields whenever each that is unfinished has had another chunk.

        It first waits for any lists of index plays. Closing the generator cancels them all.
        """
        questions = [replace(each, setup=each.setup.with_list(self.lists.generated)) for each in questions]
        steps = list(zip_longest(*map(_chunks, questions)))
        jobs = (job for step in steps for job in zip(questions, step, strict=True) if job[1])
        totals: list[Any] = [_KINDS[type(each)].nothing for each in questions]
        latest: dict[int, RunReport | Fan] = {}
        with closing(self._parts(jobs)) as parts:
            for step in steps:
                for index, question in enumerate(questions):
                    if step[index]:
                        totals[index] += next(parts)
                        latest[index] = _KINDS[type(question)].summary(question, totals[index])
                yield tuple(latest.values())

    def making_lists(self, questions: Sequence[Run | Trips]) -> Iterator[float]:
        """Until `together` would not have to wait, the share of their lists that is made, now and then."""
        awaited = [each.setup for each in questions if each.setup.awaits_list]
        for made, setup in enumerate(awaited):
            while (share := self.lists.progress(setup.rules, setup.system)) < 1:
                yield (made + share) / len(awaited)

    def report(self, run: Run) -> RunReport:
        return cast(RunReport, self._final(run))

    def fan(self, trips: Trips) -> Fan:
        return cast(Fan, self._final(trips))

    def warm_up(self) -> None:
        """Compiles the kernels, unless an earlier start has."""
        self.report(Run(Setup(), rounds=1000, seed=0))
        self.fan(Trips(Setup(), rounds=10, seed=0, bankroll=10, players=2))

    def close(self) -> None:
        """Runs in progress, and any started later, fail."""
        self._closed = True
        for worker in self._workers:
            worker.close()
            self._jobs.put(None)
        gevent.joinall(self._servers)

    def _final(self, question: Run | Trips) -> RunReport | Fan:
        [(last,)] = deque(self.together([question]), maxlen=1)
        return last

    def _parts(self, jobs: Iterable[tuple[Run | Trips, Chunk]]) -> Generator[Any]:
        """In order. Every run keeps the same few chunks in the one queue, which makes the turns fair."""
        waiting: deque[AsyncResult[Any]] = deque()
        try:
            for question, chunk in jobs:
                if self._closed:
                    raise WorkerError
                waiting.append(AsyncResult())
                self._jobs.put((waiting[-1], question, chunk))
                if len(waiting) > len(self._workers):
                    yield _first_of(waiting)
            while waiting:
                yield _first_of(waiting)
        finally:
            for unwanted in waiting:
                unwanted.set(None)

    def _serve(self, worker: Worker, idle_seconds: float) -> None:
        """Only this greenlet talks to the worker, so a run that is killed leaves no answer half read."""
        while True:
            try:
                job = self._jobs.get(timeout=idle_seconds)
            except Empty:
                worker.rest()
                continue
            if job is None:
                return
            answer, question, chunk = job
            if answer.ready():
                continue
            try:
                answer.set(worker.run(_KINDS[type(question)].played_by, question, chunk))
            except WorkerError as error:
                answer.set_exception(error)


def _first_of(waiting: "deque[AsyncResult[Any]]") -> object:
    part = waiting[0].get()
    waiting.popleft()
    return part


def _chunks(question: Run | Trips) -> Iterator[Chunk]:
    return chunks_of(question.rounds) if isinstance(question, Run) else chunks_of_players(question)
