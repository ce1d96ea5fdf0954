"""Runs studies, each once for everyone who starts it together, and reports as often as is worth watching."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

import gevent
from gevent.event import Event
from msgspec import Struct

from webapp.jobs.places import Places
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import BusyError, WorkerError
from webapp.lab.experiment import Findings, RunResults, Study
from webapp.lab.studies import link_of
from webapp.sim.fan import Fan
from webapp.sim.model import Run
from webapp.sim.report import RunReport
from webapp.text import Text

_REPORT_SECONDS = 0.3
_NEW_POINT_GROWTH = 1.1
"""Rounds are plotted on a logarithmic scale, so later points may lie ever further apart."""
_SIMULATOR_FAILED = Text("The simulator stopped. The server’s window says why.")


class RunProgress(Struct, tag="progress"):
    done: int
    size: int
    link: dict[str, str]
    findings: Findings


class Waiting(Struct, tag="waiting"):
    place: int
    """In the queue, from 1."""


class MakingList(Struct, tag="making-list"):
    """Of index plays, before the first round."""

    share: float


class Failed(Struct, tag="failed"):
    message: Text


Report = RunProgress | Waiting | MakingList | Failed


class News:
    """A message for all of a run's watchers."""

    def __init__(self, message: Report) -> None:
        self.message = message
        self.done, self.is_last = 0, isinstance(message, Failed)
        if isinstance(message, RunProgress):
            self.done, self.is_last = message.done, message.done == message.size
        self.encoded: dict[str, bytes] = {}
        """By language, since a report is large and a class may be watching."""


class SharedRun:
    """It goes at the simulator's pace, and each watcher follows at their own."""

    def __init__(self, study: Study, lab: "Lab", starter: str | None) -> None:
        self.study = study
        self.watchers = 0
        self.people: list[str | None] = []
        """Everyone who has watched it."""
        self._doublings: list[News] = []
        self._latest: News | None = None
        self._changed = Event()
        self._running = gevent.spawn(self._run, lab, starter)

    @property
    def has_failed(self) -> bool:
        return self._latest is not None and isinstance(self._latest.message, Failed)

    def follow(self) -> Iterator[News]:
        """Every doubling of the rounds, so that anyone sees the band narrow, and otherwise the latest."""
        seen, done = None, 0
        while True:
            news = next((each for each in self._doublings if each.done > done), self._latest)
            if news is None or news is seen:
                self._changed.wait()
                continue
            yield news
            seen, done = news, news.done
            if news.is_last:
                return

    def cancel(self) -> None:
        self._running.kill(block=False)

    def _run(self, lab: "Lab", starter: str | None) -> None:
        try:
            for share in lab.simulator.making_lists(self.study.experiment.plan(self.study)):
                self._tell_if_new(MakingList(share))
            with (
                lab.places.one(starter, lambda place: self._tell_if_new(Waiting(place))),
                closing(_reports(self.study, lab.simulator)) as reports,
            ):
                for report in reports:
                    self._tell(report)
        except BusyError:
            self._tell(Failed(Text("Too many odds are being worked out. Try again in a moment.")))
        except WorkerError:
            self._tell(Failed(_SIMULATOR_FAILED))
        except Exception:
            self._tell(Failed(_SIMULATOR_FAILED))
            raise

    def _tell_if_new(self, message: Report) -> None:
        if not self._latest or self._latest.message != message:
            self._tell(message)

    def _tell(self, message: Report) -> None:
        news = self._latest = News(message)
        if news.done >= (2 * self._doublings[-1].done if self._doublings else 1):
            self._doublings.append(news)
        changed, self._changed = self._changed, Event()
        changed.set()


class Lab:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.places = Places()
        self._runs: list[SharedRun] = []

    def report_without_queueing(self, run: Run) -> RunReport:
        """Raises BusyError if every place is taken, or WorkerError."""
        if self.places.are_taken:
            raise BusyError
        with self.places.one():
            return self.simulator.report(run)

    @contextmanager
    def watching(self, study: Study, person: str | None) -> Iterator[SharedRun]:
        """A run is cancelled, and forgotten, when its last watcher leaves."""
        run = next((run for run in reversed(self._runs) if _serves(run, study, person)), None)
        if run is None:
            self._runs.append(run := SharedRun(study, self, person))
        run.watchers += 1
        run.people.append(person)
        try:
            yield run
        finally:
            run.watchers -= 1
            if not run.watchers:
                self._runs.remove(run)
                run.cancel()


def _serves(run: SharedRun, wanted: Study, person: str | None) -> bool:
    """Whoever presses Run again wants new cards, and so not a run that they have seen."""
    given = run.study
    is_alike = (given.name, given.size, given.choices) == (wanted.name, wanted.size, wanted.choices)
    if run.has_failed or not is_alike:
        return False
    if wanted.is_seed_given:
        return given.seed == wanted.seed
    return not given.is_seed_given and (person is None or person not in run.people)


def _reports(study: Study, simulator: Simulator) -> Generator[RunProgress]:
    """The last one depends only on the study, however fast the machine is."""
    history: list[RunResults] = []
    doubled, due = 0, 0.0
    with closing(simulator.together(study.experiment.plan(study))) as steps:
        for step in steps:
            latest = RunResults(
                [part for part in step if isinstance(part, RunReport)],
                [part for part in step if isinstance(part, Fan)],
            )
            trail = [*history, latest]
            if has_doubled := latest.done >= 2 * doubled:
                doubled = latest.done
            if latest.done < study.size and (has_doubled or time.monotonic() >= due):
                yield _progress(study, trail)
                due = time.monotonic() + _REPORT_SECONDS
            if not history or latest.done >= _NEW_POINT_GROWTH * history[-1].done:
                history = trail
    yield _progress(study, trail)


def _progress(study: Study, history: list[RunResults]) -> RunProgress:
    return RunProgress(history[-1].done, study.size, link_of(study), study.experiment.read(study, history))
