"""Lists of index plays. A worker of their own makes them one at a time, while somebody is waiting."""

import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import cast

import gevent
from gevent.event import AsyncResult

from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.jobs.worker import BusyError, Worker, WorkerError
from webapp.odds.generated_indices import STEPS, GeneratedList, rules_for_list
from webapp.odds.indices import IndexList
from webapp.odds.kept_lists import keep_list, kept_list
from webapp.odds.published_indices import published_list

MOST_WAITING_LISTS = 12
_MOST_IN_MEMORY = 32
_LOOK_SECONDS = 0.5
_FORGOTTEN_SECONDS = 2
_IDLE_SECONDS = 120

Key = tuple[Rules, SystemName]


@dataclass(slots=True)
class _Making:
    result: "AsyncResult[GeneratedList]" = field(default_factory=AsyncResult)
    steps: int = 0
    waiters: int = 0
    last_wanted: float = 0.0

    @property
    def is_wanted(self) -> bool:
        return self.waiters > 0 or time.monotonic() < self.last_wanted + _FORGOTTEN_SECONDS


class IndexLists:
    """A method that has to wait may raise WorkerError, which is a BusyError if too many lists are waiting."""

    def __init__(self, for_programs: "IndexLists | None" = None) -> None:
        self.for_programs = for_programs or self
        """It has a queue and a worker of its own, so that no program holds up a person."""
        self._worker = Worker(kind="indices")
        self._closed = False
        self._made: OrderedDict[Key, GeneratedList] = for_programs._made if for_programs else OrderedDict()
        self._queue: dict[Key, _Making] = {}
        self._working: gevent.Greenlet[..., None] | None = None
        self._resting: gevent.Greenlet[..., None] | None = None

    def in_force(self, rules: Rules, system: SystemName) -> IndexList:
        """The published list where it applies, and otherwise the generated plays that gain most. It waits."""
        return published_list(rules, system) or self.generated(rules, system).to_learn

    def if_ready(self, rules: Rules, system: SystemName) -> IndexList | None:
        """`in_force`, unless that would have to wait. It starts nothing."""
        if published := published_list(rules, system):
            return published
        made = self._find((rules_for_list(rules), system))
        return made.to_learn if made else None

    def generated(self, rules: Rules, system: SystemName) -> GeneratedList:
        """It waits."""
        key = (rules_for_list(rules), system)
        if made := self._find(key):
            return made
        return cast(GeneratedList, self._wait(key, None).result.get())

    def progress(self, rules: Rules, system: SystemName) -> float:
        """After a short wait, how much of the generated list is made: 1 once it is there.

        Asking starts it, and it is given up soon after the last caller has stopped asking.
        """
        if self._find(key := (rules_for_list(rules), system)):
            return 1.0
        making = self._wait(key, _LOOK_SECONDS)
        if not making.result.ready():
            return making.steps / (STEPS + 1)
        making.result.get()
        return 1.0

    def close(self) -> None:
        """Whoever is waiting, or asks later for a new list, gets WorkerError."""
        self._closed = True
        self._worker.close()
        if self._working:
            self._working.join()
        if self._resting:
            self._resting.kill()

    def _find(self, key: Key) -> GeneratedList | None:
        made = self._made.get(key) or (None if key in self._queue else kept_list(*key))
        if made:
            self._remember(key, made)
        return made

    def _remember(self, key: Key, made: GeneratedList) -> None:
        self._made[key] = made
        self._made.move_to_end(key)
        if len(self._made) > _MOST_IN_MEMORY:
            self._made.popitem(last=False)

    def _wait(self, key: Key, seconds: float | None) -> _Making:
        if self._closed:
            raise WorkerError
        if (
            key not in self._queue
            and sum(each.is_wanted for each in self._queue.values()) >= MOST_WAITING_LISTS
        ):
            raise BusyError
        making = self._queue.setdefault(key, _Making())
        self._working = self._working or gevent.spawn(self._work)
        making.waiters += 1
        try:
            making.result.wait(seconds)
        finally:
            making.waiters -= 1
            making.last_wanted = time.monotonic()
        return making

    def _work(self) -> None:
        """Only this greenlet asks the worker, so a caller that is killed leaves no answer half read."""
        while self._queue:
            key, making = next(iter(self._queue.items()))
            try:
                self._make(key, making)
            except Exception as error:
                making.result.set_exception(error)
            finally:
                del self._queue[key]
        if self._resting:
            self._resting.kill(block=False)
        self._resting = gevent.spawn_later(_IDLE_SECONDS, self._rest)

    def _make(self, key: Key, making: _Making) -> None:
        while making.is_wanted:
            if making.steps == STEPS:
                self._remember(key, made := self._worker.run("generate", *key))
                keep_list(key[0], made)
                making.result.set(made)
                return
            self._worker.run("take_step", *key, making.steps)
            making.steps += 1

    def _rest(self) -> None:
        if not self._working:
            self._worker.rest()
